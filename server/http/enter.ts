import type { AddressInfo } from "node:net";
import type { Request, RequestHandler } from "express";
import { isLoopback, lanOrigins } from "../addresses.ts";
import type { Ticket } from "../rooms/game-room.ts";
import type { Reservations } from "../rooms/reservations.ts";
import { EntryRequest } from "./entry-request.ts";
import { Refused } from "./refused.ts";

function reserve(reservations: Reservations, entry: EntryRequest) {
  const { token, device, initials } = entry;
  const ticket: Ticket = { role: entry.to === "watch" ? "spectator" : "player", token, device, initials };
  if (entry.to === "quick") return reservations.dropIn(entry.game, ticket);
  if (entry.to !== "host") return reservations.byId(entry.id, ticket);
  const { game, mode, level, capacity } = entry;
  return reservations.inNewRoom({ game, mode, level, capacity, access: "unlisted" }, ticket);
}

/** A link to localhost is no use to a friend. Only someone at this very machine is told its network address. */
function lanOriginFor(request: Request, address: AddressInfo): string | undefined {
  const isLocalName = /^(localhost|127\.[\d.]+|\[::1\])$/.test(request.hostname);
  const isDirect = isLoopback(request.socket.remoteAddress ?? "") && !request.get("X-Forwarded-For");
  return isLocalName && isDirect ? lanOrigins(address)[0] : undefined;
}

/**
 * Answers with a seat reservation for the Colyseus SDK. It stands in for Colyseus's own matchmaking routes,
 * which take any body from any origin and pass it to the room unchecked.
 */
export function enter(release: string, reservations: Reservations, address: () => AddressInfo): RequestHandler {
  return async (request, response) => {
    if (typeof request.body?.release === "string" && request.body.release !== release) throw new Refused("outdated");
    const reservation = await reserve(reservations, EntryRequest.parse(request.body ?? {}));
    if (!reservation) throw new Refused("unknown");
    response.json({ reservation, lanOrigin: lanOriginFor(request, address()) });
  };
}
