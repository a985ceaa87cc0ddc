import { createHash } from "node:crypto";
import type { AddressInfo } from "node:net";
import type { Request, RequestHandler } from "express";
import * as v from "valibot";
import { isLocalName } from "../../shared/protocol/request.ts";
import type { Config } from "../common/config.ts";
import { RefusalError } from "../common/errors.ts";
import type { ClientLimiter } from "../limits/client-limiter.ts";
import type { JoinOptions } from "../rooms/game-room.ts";
import type { Reservations } from "../rooms/reservations.ts";
import { dayOf } from "../scores/rows.ts";
import { lanOrigins } from "./addresses.ts";
import { EntryRequest, hostedSettings, publicSettings } from "./entry-request.ts";

interface EnterOptions {
  release: string;
  limiter: ClientLimiter;
  reservations: Reservations;
  /** How often the client may dial its socket, if more than once. */
  dials?: number;
  listeningAt(): AddressInfo;
  config: Config;
}

/** Rooms are given digests, so that nothing which they store or pass on can be used to claim a seat. */
const digest = (secret: string): string => createHash("sha256").update(secret).digest("base64url");

async function reserve({ limiter, reservations, config }: EnterOptions, entry: EntryRequest, address: string) {
  const [token, device, initials] = [digest(entry.token), digest(entry.device), entry.initials];
  const joinOptions: JoinOptions = { role: entry.to === "watch" ? "spectator" : "player", token, device, initials };
  if ("id" in entry && (await reservations.isKnownIn(entry.id, joinOptions, () => limiter.allowsLookUp(address)))) {
    await limiter.admitReturning(address);
    return reservations.byId(entry.id, joinOptions, address, true);
  }

  await limiter.admitNewcomer(address);
  if (config.BLOCKED_INITIALS.includes(initials)) throw new RefusalError("initials");
  switch (entry.to) {
    case "quick":
      return reservations.dropIn(publicSettings(entry), joinOptions, address);
    case "host":
      return reservations.inNewRoom(hostedSettings(entry), joinOptions, address);
    case "daily": {
      const day = dayOf(Date.now());
      const settings = { game: "snipes", mode: "coop", level: 1, capacity: 1, access: "unlisted", day } as const;
      return reservations.inNewRoom(settings, joinOptions, address);
    }
    default:
      return limiter.guess(address, () => reservations.byId(entry.id, joinOptions, address));
  }
}

const isLoopback = (address: string): boolean => /^(::ffff:)?127\.|^::1$/.test(address);

/** A link to localhost is no use to a friend. Only someone at this very machine is told its network address. */
function lanOriginFor(request: Request, address: AddressInfo): string | undefined {
  const isDirect = isLoopback(request.socket.remoteAddress ?? "") && !request.get("X-Forwarded-For");
  return isLocalName(request.hostname) && isDirect ? lanOrigins(address)[0] : undefined;
}

/**
 * Answers with a seat reservation for the Colyseus SDK. It stands in for Colyseus's own matchmaking routes,
 * which take any body from any origin and pass it to the room unchecked.
 */
export function enter(options: EnterOptions): RequestHandler {
  const { release, limiter, dials, listeningAt } = options;
  return async (request, response) => {
    if (typeof request.body?.release === "string" && request.body.release !== release)
      throw new RefusalError("outdated");
    const reservation = await reserve(options, v.parse(EntryRequest, request.body ?? {}), limiter.addressOf(request));
    if (!reservation) throw new RefusalError("unknown");
    const lanOrigin = lanOriginFor(request, listeningAt());
    response.json({ reservation, dials, lanOrigin: lanOrigin && lanOrigin + options.config.BASE_PATH });
  };
}
