import type { RequestHandler } from "express";
import type { Config } from "../common/config.ts";
import { log } from "../common/log.ts";
import { forwardedAddress } from "../limits/client-address.ts";
import { hasReservation } from "../rooms/transport.ts";

const FORWARDING_HEADERS = ["x-forwarded-for", "x-real-ip", "forwarded"];

/** Says once, for each, what a proxy in front is doing wrong. */
export function warnOfProxies({ CLIENT_IP_HEADER }: Config): RequestHandler {
  const told = new Set<string>();
  const warn = (sentence: string) => {
    if (!told.has(sentence)) log.warn(sentence);
    told.add(sentence);
  };
  return (request, _response, next) => {
    const isForwarded = FORWARDING_HEADERS.some((header) => header in request.headers);
    if (isForwarded && request.path === "/api/enter" && !forwardedAddress(request, CLIENT_IP_HEADER)) {
      const advice = CLIENT_IP_HEADER
        ? `Its ${CLIENT_IP_HEADER} header holds no address: check CLIENT_IP_HEADER.`
        : "Set CLIENT_IP_HEADER.";
      warn(`Requests come through a proxy, so all players share one address's limits. ${advice}`);
    }
    if (hasReservation(request))
      warn(
        "A WebSocket arrived as a plain request, so nobody can play. Make the proxy pass the Upgrade and Connection headers.",
      );
    next();
  };
}
