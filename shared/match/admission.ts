import type { Refusal } from "../protocol/refusal.ts";
import { markAway, markPresent } from "./absence.ts";
import {
  freeSeats,
  type Identity,
  isOpen,
  isSolo,
  isUnderway,
  type Match,
  people,
  type Seat,
  seatOf,
  standingAt,
} from "./match.ts";
import { seatPerson, vacate } from "./seats.ts";

const takesPlayersNow = (match: Match): boolean =>
  match.phase === "waiting" || (isOpen(match) && match.phase !== "results");

type Secrets = Pick<Identity, "token" | "device">;

/** A closed tab loses its token, so the same browser may also claim a seat that is standing empty. */
const claimedBy = (match: Match, { token, device }: Secrets): Seat | undefined =>
  people(match).find((seat) => seat.token === token) ??
  people(match).find((seat) => seat.presence === "away" && seat.device === device);

export function admitPlayer(match: Match, identity: Identity, now: number): Refusal | undefined {
  const own = claimedBy(match, identity);
  if (own) reclaim(match, own, identity, now);
  else if (match.banned.includes(identity.device)) return "removed";
  else if (freeSeats(match) <= 0) return "full";
  else if (!takesPlayersNow(match)) return "started";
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
  Object.assign(seat, { session, token });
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
  match.spectators.push({ ...identity, wantsSeat: false });
  return undefined;
}

/** Seats a spectator at once where that can be done, and otherwise keeps a seat for the next round. */
export function askForSeat(match: Match, session: string, now: number): void {
  const spectator = match.spectators.find((spectator) => spectator.session === session);
  if (!spectator) return;
  // A tab gets one seat at most, whatever its earlier sockets asked for.
  for (const other of match.spectators) if (other.token === spectator.token) other.wantsSeat = false;
  const own = people(match).find((seat) => seat.token === spectator.token);
  if (own) {
    stopWatching(match, session);
    reclaim(match, own, spectator, now);
    return;
  }
  if (freeSeats(match) <= 0 || match.banned.includes(spectator.device)) return;
  spectator.wantsSeat = true;
  if (takesPlayersNow(match)) seatThoseWaiting(match, now);
}

export function seatThoseWaiting(match: Match, now: number): void {
  const waiting = match.spectators.filter(({ wantsSeat }) => wantsSeat);
  match.spectators = match.spectators.filter(({ wantsSeat }) => !wantsSeat);
  for (const spectator of waiting) seatPerson(match, spectator, now);
}

function stopWatching(match: Match, session: string): void {
  match.spectators = match.spectators.filter((spectator) => spectator.session !== session);
}

/** Someone chose to go. */
export function leave(match: Match, session: string): void {
  stopWatching(match, session);
  const seat = seatOf(match, session);
  if (seat) vacate(match, seat);
}

/** A connection ended without a goodbye, so its seat is kept for a while. */
export function drop(match: Match, session: string, now: number): void {
  stopWatching(match, session);
  const seat = seatOf(match, session);
  if (seat?.presence === "here") markAway(match, seat, now);
}

/** Frees the seats of those who did not come back, and in a public game, of those who do nothing. */
export function freeUnusedSeats(match: Match, now: number): void {
  const canIdle = match.settings.access !== "unlisted" && match.phase === "playing";
  for (const seat of people(match)) {
    if (!canIdle || seat.presence === "away" || standingAt(match, seat)?.out) seat.activeAt = now;
    const isIdle = now - seat.activeAt >= match.limits.idleMs;
    // A solo game is stored with its player's seat.
    if (isIdle || (now >= seat.heldUntil && !(isSolo(match) && isUnderway(match)))) vacate(match, seat);
    const { session, token, device, initials } = seat;
    if (isIdle) match.spectators.push({ session, token, device, initials, wantsSeat: false });
  }
}

/** Whether the room should close. Spectators, bots and a forgotten tab do not keep it open. */
export const isDeserted = (match: Match, now: number): boolean =>
  (people(match).every(({ heldUntil }) => now >= heldUntil) &&
    (match.hasHadPlayers || now >= match.openedAt + match.limits.joinWindowMs)) ||
  now - match.lastActiveAt >= match.limits.abandonedMs;
