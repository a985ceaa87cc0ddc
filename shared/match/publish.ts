import { type MatchState, RanksState, SeatState, type SettingsState, WinsState } from "../protocol/state.ts";
import { type Fields, syncMap } from "../protocol/sync.ts";
import { canRefundLife } from "./absence.ts";
import type { GameSettings } from "./game.ts";
import { colourOf, comingSettings, freeSeats, isBot, isOpen, lobbyOf, type Match, NEVER, type Seat } from "./match.ts";
import { awaitsHost } from "./phases.ts";
import { tableOf } from "./results.ts";
import { nextPlayers } from "./seats.ts";

const secondsUntil = (time: number, now: number): number =>
  time === NEVER ? 0 : Math.max(0, Math.ceil((time - now) / 1000));

function publishSettings(
  { game, mode, level, options = {} }: GameSettings & { game: string },
  state: SettingsState,
): void {
  state.game = game;
  state.mode = mode;
  state.startLevel = level;
  for (const name of state.options.keys()) if (!(name in options)) state.options.delete(name);
  for (const [name, value] of Object.entries(options)) state.options.set(name, value);
}

function seatFields(match: Match, seat: Seat, entry: SeatState, now: number): Fields<SeatState> {
  const { ranks } = seat.participation;
  return {
    id: seat.id,
    name: seat.name,
    colour: colourOf(match, seat),
    bot: isBot(seat),
    strength: seat.bot?.strength,
    session: seat.session,
    presence: seat.presence,
    secondsHeld: seat.presence === "away" ? secondsUntil(seat.heldUntil, now) : 0,
    ready: seat.ready,
    keepsLives: canRefundLife(match, seat),
    hasWon: seat.hasWon,
    isNameRefused: seat.participation.isNameRefused === true,
    playsNext: nextPlayers(match).includes(seat),
    phrase: seat.chat.phrase,
    phrasesSaid: seat.chat.count,
    ranks: ranks && Object.assign(entry.ranks ?? new RanksState(), ranks),
  };
}

export function publishMatch(match: Match, state: MatchState, now: number): void {
  const settings = comingSettings(match);
  publishSettings(settings, state);
  // Each round has a state of its own, since it may be another game's.
  if (!match.world) state.world = undefined;
  else if (!state.world || state.round !== match.round) {
    state.world = new match.game.wire.State();
    publishSettings(match.settings, state.world);
  }
  state.phase = match.phase;
  state.round = match.round;
  state.isOpen = isOpen(match);
  state.isLocked = match.isLocked;
  state.needsReady = lobbyOf(match).needsReady ?? false;
  state.day = settings.day ?? "";
  state.ghost = settings.race?.replay ?? "";
  state.table = tableOf(match) ?? "";
  state.isGroup = match.maxPlayers > 1;
  state.replay = match.replay?.status === "stored" ? match.replay.id : "";
  state.isReplayRefused = match.replay?.status === "refused";
  state.capacity = settings.capacity;
  state.maxCapacity = match.limits.seats;
  state.host = match.host;
  state.secondsLeft = secondsUntil(match.deadline, now);
  state.isHeldBack = match.isHeldBack === true && now >= match.deadline;
  state.awaitsHost = awaitsHost(match);
  state.resumesIn = match.interruption?.resumesPlay ? secondsUntil(match.interruption.until, now) : 0;
  state.access = settings.access;
  state.spectators = match.spectators.length;
  state.freeSeats = freeSeats(match);
  state.removed = match.removed;
  syncMap(
    state.seats,
    match.seats,
    ({ id }) => id,
    SeatState,
    (seat, entry) => seatFields(match, seat, entry, now),
  );
  const winners = match.guests.filter(({ wins }) => wins > 0);
  syncMap(
    state.tally,
    winners,
    (guest) => winners.indexOf(guest),
    WinsState,
    ({ name, colour, wins }) => ({ name, colour, wins }),
  );
}
