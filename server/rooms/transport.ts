import type { IncomingMessage, Server } from "node:http";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Cluster } from "../cluster/cluster.ts";
import { isMisdirected, redirectSockets } from "../cluster/socket-routing.ts";
import { refusals } from "../common/counters.ts";
import type { ClientLimiter } from "../limits/client-limiter.ts";
import { GuardedSocket, LONGEST_FRAME_BYTES } from "./guarded-socket.ts";
import { localRoom } from "./local-rooms.ts";

const SEAT_ADDRESS = /^\/[\w-]+\/(?<id>[A-Z0-9]+)\?sessionId=(?<session>[\w-]+)$/;
/** How long a peer has to answer a close. Until then it can go on sending, and it delays a shutdown. */
const CLOSE_WITHIN_MS = 2000;

export function hasReservation({ url = "" }: IncomingMessage): boolean {
  const { id, session } = SEAT_ADDRESS.exec(url)?.groups ?? {};
  return Boolean(id && session && localRoom(id)?.hasReservedSeat(session));
}

/** Colyseus would open a socket for anyone. Here that takes a reservation, and every wrong one gets the same answer. */
export function attachTransport(
  http: Server,
  limiter: ClientLimiter,
  cluster: Cluster | undefined,
): WebSocketTransport {
  const options = {
    noServer: true,
    WebSocket: GuardedSocket,
    maxPayload: LONGEST_FRAME_BYTES,
    closeTimeout: CLOSE_WITHIN_MS,
    // It would ping every socket at once. Each room sees to its own.
    pingInterval: 0,
    verifyClient({ req }: { req: IncomingMessage }): boolean {
      const isAdmitted = hasReservation(req) && limiter.admitSocket(req);
      if (!isAdmitted) refusals.inc({ reason: "socket" });
      return isAdmitted;
    },
  };
  if (cluster) redirectSockets(http, cluster, limiter, options);
  const filter = (request: IncomingMessage) => !cluster || !isMisdirected(request);
  return new WebSocketTransport(options).attachToServer(http, { filter });
}
