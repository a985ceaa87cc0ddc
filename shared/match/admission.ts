import type { Refusal } from "../protocol/refusal.ts";
import { markAway, markPresent } from "./absence.ts";
import {
  freeSeats,
  type Identity,
  isSolo,
  isUnderway,
  lobbyOf,
  type Match,
  people,
  type Seat,
  seatOf,
  standingAt,
} from "./match.ts";
import { passOnHost, seatPerson, vacate } from "./seats.ts";

type Secrets = Pick<Identity, "token" | "device">;

/** A closed tab loses its token, so the same browser may also claim a seat that is standing empty. */
const claimedBy = (match: Match, { token, device }: Secrets): Seat | undefined =>
  people(match).find((seat) => seat.token === token) ??
  people(match).find((seat) => seat.presence === "away" && seat.device === device);

/** One who cannot play in this round is given a seat in the next. */
export function admitPlayer(match: Match, identity: Identity, now: number): Refusal | undefined {
  const own = claimedBy(match, identity);
  if (own) reclaim(match, own, identity, now);
  else if (match.banned.includes(identity.device)) return "removed";
  else if (freeSeats(match) <= 0) return "full";
  else if (match.isLocked && !match.guests.some(({ device }) => device === identity.device)) return "locked";
  else seatPerson(match, identity, now);
  return undefined;
}

/** Whether this is someone coming back to a place that the match still keeps for them. */
export function isKnown(match: Match, isSpectator: boolean, identity: Secrets): boolean {
  if (isSpectator) return match.spectators.some(({ token }) => token === identity.token);
  return claimedBy(match, identity) !== undefined;
}

function reclaim(match: Match, seat: Seat, { session, token }: Identity, now: number): void {
  // The old socket may be half open, with the server still unaware that it is dead.
  match.toDisconnect.push({ session: seat.session, reason: "replaced" });
  Object.assign(seat, { session, token, isHidden: false });
  markPresent(match, seat, now);
}

export function admitSpectator(match: Match, identity: Identity): Refusal | undefined {
  if (match.spectators.length >= match.limits.spectators) {
    // A spectator who reconnects must not be kept out by their own dead socket.
    const earlier = match.spectators.find(({ token }) => token === identity.token);
    if (!earlier) return "crowded";
    stopWatching(match, earlier.session);
    match.toDisconnect.push({ session: earlier.session, reason: "replaced" });
  }
  match.spectators.push(identity);
  return undefined;
}

export function askForSeat(match: Match, session: string, now: number): void {
  const spectator = match.spectators.find((spectator) => spectator.session === session);
  if (spectator && !admitPlayer(match, spectator, now)) stopWatching(match, session);
}

function stopWatching(match: Match, session: string): void {
  match.spectators = match.spectators.filter((spectator) => spectator.session !== session);
}

/** Someone chose to go. Where that would end the round or decide it, the seat is kept as for one who dropped. */
export function leave(match: Match, session: string, now: number): void {
  stopWatching(match, session);
  const seat = seatOf(match, session);
  if (!seat) return;
  const isInPlay = (other: Seat) => isUnderway(match) && standingAt(match, other)?.out === false;
  const isNeeded = lobbyOf(match).needsReady || !people(match).some((other) => other !== seat && isInPlay(other));
  if (!isInPlay(seat) || !isNeeded) {
    vacate(match, seat);
    return;
  }
  // The goodbye was a message, so no life is owed.
  seat.heardAt = match.world?.tick;
  if (seat.presence === "here") markAway(match, seat, now);
  if (isSolo(match)) seat.heldUntil = now;
  passOnHost(match, seat);
}

/** A connection ended without a goodbye, so its seat is kept for a while. */
export function drop(match: Match, session: string, now: number): void {
  stopWatching(match, session);
  const seat = seatOf(match, session);
  if (seat?.presence === "here") markAway(match, seat, now);
}

/** Frees the seats of those who did not come back and, in a public game, of those who do nothing while others play. */
export function freeUnusedSeats(match: Match, now: number): void {
  const canIdle = match.settings.access !== "unlisted" && match.phase === "playing";
  for (const seat of people(match)) {
    if (!canIdle || seat.presence === "away" || (standingAt(match, seat)?.out ?? true)) seat.activeAt = now;
    const isIdle = now - seat.activeAt >= match.limits.idleMs;
    if (isIdle && people(match).every((other) => other === seat || other.presence === "away")) {
      match.phase = "paused";
    } else if (isIdle) {
      const { session, token, device, initials } = seat;
      vacate(match, seat);
      match.spectators.push({ session, token, device, initials });
    } else if (now >= seat.heldUntil && !(isSolo(match) && isUnderway(match))) {
      // A solo game is stored with its player's seat instead.
      vacate(match, seat);
    }
  }
}

/** Whether the room should close. Spectators, bots and a forgotten tab do not keep it open. */
export const isDeserted = (match: Match, now: number): boolean =>
  (people(match).every(({ heldUntil }) => now >= heldUntil) &&
    (match.hasHadPlayers || now >= match.openedAt + match.limits.joinWindowMs)) ||
  now - match.lastActiveAt >= match.limits.abandonedMs;
