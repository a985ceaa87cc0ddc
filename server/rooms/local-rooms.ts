import { matchMaker } from "@colyseus/core";
import { type Match, people } from "../../shared/match/match.ts";
import type { GameRoom, Ticket } from "./game-room.ts";

export const localRoom = (id: string) => matchMaker.getLocalRoomById(id) as GameRoom | undefined;

export const localMatches = async (): Promise<Match[]> =>
  (await matchMaker.query()).flatMap(({ roomId }) => localRoom(roomId)?.match ?? []);

/** Whether this is someone coming back to a place that the game still keeps for them. */
export function isKnownIn(id: string, { role, token, device }: Ticket): boolean {
  const match = localRoom(id)?.match;
  if (!match) return false;
  if (role === "spectator") return match.spectators.some((spectator) => spectator.token === token);
  return people(match).some((seat) => seat.token === token || (seat.presence === "away" && seat.device === device));
}
