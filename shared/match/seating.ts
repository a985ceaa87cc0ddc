import type { Refusal } from "../protocol/refusal.ts";
import { gameOf, type Match, seatOf, takenSeats, type Visitor } from "./match.ts";

export function admitPlayer(match: Match, visitor: Visitor): Refusal | undefined {
  if (takenSeats(match).length >= match.settings.capacity) return "full";
  if (match.phase !== "waiting") return "started";

  let id = 0;
  while (match.seats.some((seat) => seat.id === id)) id++;
  match.seats.push({ ...visitor, id, presence: "here", ready: false, keysLapseAt: 0 });
  return undefined;
}

export function admitSpectator(match: Match, visitor: Visitor): Refusal | undefined {
  match.spectators.push(visitor);
  return undefined;
}

export function leave(match: Match, session: string): void {
  match.spectators = match.spectators.filter((spectator) => spectator.session !== session);
  const seat = seatOf(match, session);
  if (!seat) return;

  seat.presence = "left";
  if (match.world) gameOf(match).retire(match.world, seat.id);
  else match.seats = takenSeats(match);
  if (match.host === seat.id) match.host = takenSeats(match)[0]?.id ?? 0;
}

/** Spectators alone do not keep a match going. */
export const isDeserted = (match: Match): boolean => takenSeats(match).length === 0;
