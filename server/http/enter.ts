import { type IRoomCache, matchMaker } from "@colyseus/core";
import type { RequestHandler } from "express";
import type { Patience } from "../../shared/match/match.ts";
import type { RoomOptions, Ticket } from "../rooms/game-room.ts";
import { EntryRequest } from "./entry-request.ts";
import { Refused } from "./refused.ts";

async function roomFor(entry: EntryRequest, patience: Patience): Promise<IRoomCache | undefined> {
  if (entry.to !== "host") return matchMaker.getRoomById(entry.id);
  const { game, mode, level, capacity } = entry;
  return matchMaker.createRoom(game, { settings: { game, mode, level, capacity }, patience } satisfies RoomOptions);
}

/**
 * Answers with a seat reservation for the Colyseus SDK. It stands in for Colyseus's own matchmaking routes,
 * which take any body from any origin and pass it to the room unchecked.
 */
export function enter(release: string, patience: Patience): RequestHandler {
  return async (request, response) => {
    if (typeof request.body?.release === "string" && request.body.release !== release) throw new Refused("outdated");
    const entry = EntryRequest.parse(request.body ?? {});
    const room = await roomFor(entry, patience);
    if (!room) throw new Refused("unknown");

    const role = entry.to === "watch" ? "spectator" : "player";
    const ticket: Ticket = { role, token: entry.token, initials: entry.initials };
    const reservation = await matchMaker.reserveSeatFor(room, ticket).catch(() => {
      // The room closed in the meantime.
      throw new Refused("unknown");
    });
    response.json({ reservation });
  };
}
