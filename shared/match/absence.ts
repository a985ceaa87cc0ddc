// Players whose connection drops or falls silent, and who come back.

import { releaseKeys } from "./inputs.ts";
import { isSolo, isUnderway, type Match, NEVER, type Seat } from "./match.ts";

/** A connection, as far as silence is concerned. */
export interface Link {
  /** Whether anything has arrived since the last call. */
  poll(): boolean;
  ping(): void;
}

/** A player who presses nothing sends nothing, so a quiet connection is pinged this often. */
const PING_MS = 400;

/** Once a level, and never where players fight each other. */
export const canRefundLife = ({ game, world }: Match, { participation }: Seat): boolean =>
  !!world && game.rules.refunds?.isAllowed(world) === true && participation.refundedLevel !== world.level;

/** Whether the player has died since their last message, and would get that life back on dropping out. */
export function isOwedLife(match: Match, seat: Seat): boolean {
  const diedAt = (match.world && match.game.rules.refunds?.diedAt(match.world, seat.id)) ?? -1;
  return diedAt > (seat.heardAt ?? NEVER) && canRefundLife(match, seat);
}

export function markAway(match: Match, seat: Seat, now: number): void {
  const { game, world, limits } = match;
  const pauses = isSolo(match) && isUnderway(match);
  seat.presence = "away";
  seat.heldUntil = now + (pauses ? limits.heldSoloMs : limits.heldSeatMs);
  if (!world) return;
  releaseKeys(match, seat);
  if (isUnderway(match) && isOwedLife(match, seat)) {
    game.rules.refunds?.giveBackLife(world, seat.id);
    seat.participation.refundedLevel = world.level;
  }
  if (pauses) match.phase = "paused";
  else game.rules.setAway(world, seat.id, true);
}

export function markPresent(match: Match, seat: Seat, now: number): void {
  if (match.world && seat.presence === "away") match.game.rules.setAway(match.world, seat.id, false);
  Object.assign(seat, { presence: "here", heldUntil: NEVER, activeAt: now, heardAt: match.world?.tick, silentMs: 0 });
  releaseKeys(match, seat);
}

/**
 * Returns whether the seat's presence changed. Silence is measured in the game's own time, `playedMs` since the last
 * call, so a stall of the server is not taken for one of every player.
 */
export function checkLink(match: Match, seat: Seat, link: Link, playedMs: number, now: number): boolean {
  const { presence, silentMs } = seat;
  if (link.poll()) {
    if (presence === "away") markPresent(match, seat, now);
    seat.heardAt = match.world?.tick;
    seat.silentMs = 0;
  } else if (presence === "here" && playedMs > 0) {
    seat.heardAt ??= match.world?.tick;
    seat.silentMs += playedMs;
    const isPingDue = Math.floor(seat.silentMs / PING_MS) > Math.floor(silentMs / PING_MS);
    if (seat.silentMs >= match.limits.silenceMs) markAway(match, seat, now);
    else if (isPingDue || isOwedLife(match, seat)) link.ping();
  }
  return seat.presence !== presence;
}
