// A saved match waits for its players before it goes on.
import { releaseKeys } from "./inputs.ts";
import { type Limits, type Match, NEVER, people } from "./match.ts";

/** How long those who are back wait for the rest. */
const GATHER_MS = 10_000;
const COUNTDOWN_MS = 3000;

/** Marks everyone away and holds the game for them. Deadlines move from the old clock's `savedAt` to this one's `now`. */
export function reopen(match: Match, limits: Limits, savedAt: number, now: number): void {
  const gap = now - savedAt;
  const resumesPlay = match.phase === "playing" || match.interruption?.resumesPlay === true;
  Object.assign(match, { limits, spectators: [], toDisconnect: [], results: [] });
  match.interruption = { until: now + GATHER_MS, resumesPlay };
  match.openedAt = now;
  match.advancedAt = now;
  match.lastActiveAt = now;
  if (match.deadline !== NEVER) match.deadline += gap;
  if (resumesPlay) match.phase = "paused";
  for (const seat of people(match)) {
    Object.assign(seat, { presence: "away", heldUntil: now + limits.restartMs, activeAt: now });
    releaseKeys(match, seat);
  }
}

/** Returns true while a reopened match is waiting for players or counting down. After that, it resumes the match. */
export function isWaitingToResume(match: Match, now: number): boolean {
  const { interruption, world } = match;
  if (!interruption) return false;
  const away = people(match).filter((seat) => seat.presence === "away");
  if (away.length === 0) {
    interruption.until = Math.min(interruption.until, now + (interruption.resumesPlay ? COUNTDOWN_MS : 0));
  } else if (away.length === people(match).length) interruption.until = now + GATHER_MS;
  // A host may start a waiting game without the rest.
  if (now < interruption.until && match.phase !== "playing") return true;

  match.interruption = undefined;
  if (interruption.resumesPlay) match.phase = "playing";
  if (world) for (const seat of away) match.game.rules.setAway(world, seat.id, true);
  return false;
}
