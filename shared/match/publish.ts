import { type MatchState, RanksState, SeatState } from "../protocol/state.ts";
import { syncList, syncMap } from "../protocol/sync.ts";
import { canRefundLife } from "./absence.ts";
import { freeSeats, isBot, isOpen, lobbyOf, type Match, NEVER } from "./match.ts";

export function publishMatch(match: Match, state: MatchState, now: number): void {
  state.phase = match.phase;
  state.round = match.round;
  state.mode = match.settings.mode;
  state.isOpen = isOpen(match);
  state.needsReady = lobbyOf(match).needsReady ?? false;
  for (const [name, value] of Object.entries(match.settings.options ?? {})) state.options.set(name, value);
  state.isDaily = match.settings.day !== undefined;
  state.startLevel = match.settings.level;
  state.capacity = match.settings.capacity;
  state.host = match.host;
  state.secondsLeft = match.deadline === NEVER ? 0 : Math.max(0, Math.ceil((match.deadline - now) / 1000));
  state.resumesIn = match.interruption?.resumesPlay ? Math.ceil((match.interruption.until - now) / 1000) : 0;
  state.access = match.settings.access;
  state.spectators = match.spectators.length;
  state.freeSeats = freeSeats(match);
  syncList(
    state.upNext,
    match.spectators.flatMap(({ session, wantsSeat }) => (wantsSeat ? [session] : [])),
  );
  syncMap(
    state.seats,
    match.seats,
    (seat) => seat.id,
    SeatState,
    (entry, seat) => {
      entry.id = seat.id;
      entry.name = seat.name;
      entry.bot = isBot(seat);
      entry.session = seat.session;
      entry.presence = seat.presence;
      entry.ready = seat.ready;
      entry.keepsLives = canRefundLife(match, seat);
      const { ranks } = seat.participation;
      entry.ranks = ranks && Object.assign(entry.ranks ?? new RanksState(), ranks);
    },
  );
}
