import { matchMaker } from "@colyseus/core";
import { type Match, people } from "../../shared/match/match.ts";
import type { GameRoom, Ticket } from "./game-room.ts";

export const localRoom = (id: string) => matchMaker.getLocalRoomById(id) as GameRoom | undefined;

/** Colyseus keeps its own list to itself. */
export const openRooms = new Set<GameRoom>();

export const localRooms = (): GameRoom[] => [...openRooms];

export const localMatches = (): Match[] => localRooms().map((room) => room.match);

/** Whether this is someone coming back to a place that the game still keeps for them. */
export function isKnownIn(id: string, { role, token, device }: Ticket): boolean {
  const match = localRoom(id)?.match;
  if (!match) return false;
  if (role === "spectator") return match.spectators.some((spectator) => spectator.token === token);
  return people(match).some((seat) => seat.token === token || (seat.presence === "away" && seat.device === device));
}
