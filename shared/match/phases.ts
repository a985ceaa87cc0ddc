import type { GameEvent } from "../protocol/packing.ts";
import { nextSeed, seeded } from "../random.ts";
import { isOwedLife } from "./absence.ts";
import { freeUnusedSeats, seatThoseWaiting } from "./admission.ts";
import { refreshKeys } from "./inputs.ts";
import { isWaitingToResume } from "./interruption.ts";
import {
  isBot,
  isDropIn,
  isOpen,
  isUnderway,
  lobbyOf,
  type Match,
  NEVER,
  newParticipation,
  people,
  standingAt,
  takenSeats,
} from "./match.ts";
import { endRound } from "./results.ts";
import { fillWithBots } from "./seats.ts";

export const dailySeed = (day: string): number => nextSeed(seeded(Number(day.replaceAll("-", ""))));

/** Every round has a new world, so nothing carries over from the last. */
export function startRound(match: Match, now: number): void {
  match.phase = "waiting";
  match.seats = takenSeats(match);
  match.departed = [];
  seatThoseWaiting(match, now);
  fillWithBots(match, now);

  const game = match.game;
  const seats = match.seats.map((seat) => seat.id);
  const { day } = match.settings;
  match.seed = day ? dailySeed(day) : nextSeed(match.random);
  const world = game.rules.create(match.settings, seats, match.seed);
  for (const seat of match.seats) {
    Object.assign(seat, {
      ready: false,
      participation: newParticipation(match, 0),
      keysLapseAt: NEVER,
      activeAt: now,
      heardAt: undefined,
    });
    if (seat.presence === "away") game.rules.setAway(world, seat.id, true);
  }
  Object.assign(match, { world, round: match.round + 1, phase: "playing", maxPlayers: seats.length, deadline: NEVER });
}

/** Does whatever has fallen due. Call it after every change, and at least once a second. */
export function advancePhase(match: Match, now: number): void {
  freeUnusedSeats(match, now);
  if (isWaitingToResume(match, now)) return;
  if (match.phase === "playing" || match.deadline !== NEVER) match.lastActiveAt = now;
  // A player who is away holds nobody up, and still has a seat in the next round.
  const present = people(match).filter((seat) => seat.presence === "here");
  if (present.length === 0) return;

  const isFull = takenSeats(match).length >= match.settings.capacity;
  const isReady = present.every((seat) => seat.ready);
  const hasGathered = isDropIn(match) || (isFull && (isReady || !lobbyOf(match).needsReady));
  if (isUnderway(match)) {
    if (isOpen(match)) fillWithBots(match, now);
  } else if ((match.phase === "waiting" ? hasGathered : isReady) || now >= match.deadline) {
    startRound(match, now);
  }
}

/** Waking a room and writing to its sockets cost more than its rules, so ticks run in pairs where the game allows. */
export const ticksPerPatch = (match: Match): number =>
  match.world && match.game.rules.canBatchTicks?.(match.world) ? 2 : 1;

export function playTick(match: Match, now: number): GameEvent[] {
  const { world } = match;
  if (!world || match.phase !== "playing") return [];
  refreshKeys(match);
  const events = match.game.rules.step(world);
  const isOver = match.game.rules.isOver(world) || onlyBotsPlayOn(match);
  // A last life may have been lost to a dead connection, so wait until the player is heard from or drops out.
  if (isOver && !match.seats.some((seat) => seat.presence === "here" && isOwedLife(match, seat))) {
    endRound(match);
    if (isDropIn(match)) match.deadline = now + match.limits.intervalMs;
  }
  return events;
}

/** Nobody should have to sit through a game that only bots are left in. */
function onlyBotsPlayOn(match: Match): boolean {
  if (!match.seats.some(isBot) || match.seats.every(isBot)) return false;
  return people(match).every((seat) => standingAt(match, seat)?.out);
}
