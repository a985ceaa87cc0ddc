import { type GameEvent, packEvent } from "../protocol/event.ts";
import { mirror } from "../protocol/mirror.ts";
import { type MatchState, SeatState } from "../protocol/state.ts";
import { gameOf, type Match } from "./match.ts";

export function publishMatch(match: Match, state: MatchState, now: number): void {
  state.phase = match.phase;
  state.round = match.round;
  state.mode = match.settings.mode;
  state.startLevel = match.settings.level;
  state.capacity = match.settings.capacity;
  state.host = match.host;
  state.secondsLeft = match.phase === "waiting" ? Math.max(0, Math.ceil((match.deadline - now) / 1000)) : 0;
  state.spectators = match.spectators.length;
  mirror(
    state.seats,
    match.seats,
    (seat) => seat.id,
    SeatState,
    (entry, seat) => {
      entry.id = seat.id;
      entry.initials = seat.initials;
      entry.session = seat.session;
      entry.presence = seat.presence;
      entry.ready = seat.ready;
    },
  );
  if (match.world) gameOf(match).publish(match.world, state);
}

export function publishEvents(events: readonly GameEvent[], state: MatchState): void {
  if (state.events.length > 0) state.events.clear();
  for (const event of events) state.events.push(packEvent(event));
}
