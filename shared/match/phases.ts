import type { GameEvent } from "../protocol/event.ts";
import { HOLD_TICKS, IDLE, type Input } from "../protocol/input.ts";
import { nextSeed } from "../random.ts";
import { gameOf, type Match, type Seat, takenSeats } from "./match.ts";

const NEVER = Number.MAX_SAFE_INTEGER;

/** Every round has a new world, so nothing carries over from the last. */
export function startRound(match: Match): void {
  match.seats = takenSeats(match);
  for (const seat of match.seats) Object.assign(seat, { ready: false, keysLapseAt: NEVER });
  const seats = match.seats.map((seat) => seat.id);
  match.world = gameOf(match).create(match.settings, seats, nextSeed(match.random));
  match.round++;
  match.phase = "playing";
}

/** Moves on to the next phase if its time has come. */
export function settle(match: Match, now: number): void {
  const seats = takenSeats(match);
  if (seats.length === 0) return;
  if (match.phase === "waiting" && (seats.length === match.settings.capacity || now >= match.deadline))
    startRound(match);
  else if (match.phase === "results" && seats.every((seat) => seat.ready)) startRound(match);
}

export function takeInput(match: Match, seat: Seat, input: Input): void {
  if (!match.world) return;
  gameOf(match).apply(match.world, seat.id, input);
  seat.keysLapseAt = match.world.tick + HOLD_TICKS;
}

export function releaseKeys(match: Match, seat: Seat): void {
  if (match.world) takeInput(match, seat, { ...IDLE, tick: match.world.tick + 1, behind: 0 });
  seat.keysLapseAt = NEVER;
}

export function playTick(match: Match): GameEvent[] {
  const { world } = match;
  if (!world || match.phase !== "playing") return [];
  for (const seat of match.seats) if (world.tick >= seat.keysLapseAt) releaseKeys(match, seat);
  const game = gameOf(match);
  const events = game.advance(world);
  if (game.isOver(world)) match.phase = "results";
  return events;
}
