import type { IncomingMessage, Server } from "node:http";
import { matchMaker } from "@colyseus/core";
import { type ServerOptions, WebSocketServer } from "ws";
import { ELSEWHERE } from "../../shared/protocol/refusal.ts";
import type { ClientLimiter } from "../limits/client-limiter.ts";
import type { Cluster } from "./cluster.ts";

const processOf = ({ url = "" }: IncomingMessage): string =>
  /^\/([\w-]{1,40})\/[A-Z0-9]+\?/.exec(url)?.[1] ?? matchMaker.processId;

export const isMisdirected = (request: IncomingMessage): boolean => processOf(request) !== matchMaker.processId;

/**
 * A socket for another process is replayed there by Fly, and anywhere else is told to dial again.
 * It is opened to be told so, because browsers slow down after handshakes that fail.
 */
export function redirectSockets(http: Server, cluster: Cluster, limiter: ClientLimiter, options: ServerOptions): void {
  const sockets = new WebSocketServer({
    ...options,
    verifyClient({ req }, answer) {
      if (!limiter.admitSocket(req)) return answer(false);
      if (req.headers["fly-replay-src"]) return answer(true);
      void cluster.machineOf(processOf(req)).then((machine) => {
        if (machine) answer(false, 307, undefined, { "fly-replay": `instance=${machine}` });
        else answer(true);
      });
    },
  });
  http.on("upgrade", (request, socket, head) => {
    if (isMisdirected(request)) sockets.handleUpgrade(request, socket, head, (opened) => opened.close(ELSEWHERE));
  });
}
