import { type GameEvent, packEvent } from "../protocol/event.ts";
import { PERIODS } from "../protocol/scores.ts";
import { type MatchState, SeatState } from "../protocol/state.ts";
import { syncMap } from "../protocol/sync.ts";
import { freeSeats, gameOf, isBot, isOpen, lobbyOf, type Match, NEVER } from "./match.ts";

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
  state.upNext = match.spectators.flatMap(({ session, wantsSeat }) => (wantsSeat ? [session] : [])).join(" ");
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
      entry.ranks = seat.participation.ranks
        ? PERIODS.map((period) => seat.participation.ranks?.[period]).join(" ")
        : "";
    },
  );
  publishWorld(match, state);
}

export function publishWorld(match: Match, state: MatchState): void {
  if (match.world) gameOf(match).publish(match.world, state);
}

export function publishEvents(events: readonly GameEvent[], state: MatchState): void {
  if (state.events.length > 0) state.events.clear();
  for (const event of events) state.events.push(packEvent(event));
}
