// A match that is put away when its server stops, and taken up by the next.
import { releaseKeys } from "./inputs.ts";
import { type Limits, type Match, NEVER, people } from "./match.ts";

/** How long those who are back wait for the rest. */
const GATHER_MS = 10_000;
const COUNTDOWN_MS = 3000;

/** Everyone is away, nothing moves until they are back, and the time since `savedAt` counts against nobody. */
export function reopen(match: Match, limits: Limits, savedAt: number, now: number): void {
  const gap = now - savedAt;
  const resumesPlay = match.phase === "playing" || match.interruption?.resumesPlay === true;
  Object.assign(match, { limits, spectators: [], dismissed: [], results: [] });
  match.interruption = { until: now + GATHER_MS, resumesPlay };
  match.openedAt += gap;
  match.lastActiveAt += gap;
  if (match.deadline !== NEVER) match.deadline += gap;
  if (resumesPlay) match.phase = "paused";
  for (const seat of people(match)) {
    Object.assign(seat, { presence: "away", heldUntil: now + limits.restartMs, activeAt: now });
    releaseKeys(match, seat);
  }
}

/** Whether the match must go on waiting after a restart. Once it need not, this lets it go on. */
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
