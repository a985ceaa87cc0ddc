import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { matchMaker } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import express from "express";
import { GAMES } from "../shared/games.ts";
import type { Limits } from "../shared/match/match.ts";
import type { Config } from "./config.ts";
import { enter } from "./http/enter.ts";
import { listGames } from "./http/games.ts";
import { pageRoutes } from "./http/page.ts";
import { answerError } from "./http/refused.ts";
import { GameRoom } from "./rooms/game-room.ts";
import { GuardedSocket, LONGEST_FRAME_BYTES } from "./rooms/guarded-socket.ts";
import { Reservations } from "./rooms/reservations.ts";
import { SetupError } from "./setup-error.ts";

export interface ServerOptions {
  config: Config;
  release: string;
  /** Holds the built page. */
  publicFolder: string;
  limits: Limits;
}

export interface RunningServer {
  address: AddressInfo;
  stop(): Promise<void>;
}

/** Room for the whole state of level 50 with every snipe out. */
const STATE_BUFFER_BYTES = 32 * 1024;

export async function startServer({ config, release, publicFolder, limits }: ServerOptions): Promise<RunningServer> {
  Encoder.BUFFER_SIZE = STATE_BUFFER_BYTES;
  await matchMaker.setup();
  for (const name of Object.keys(GAMES)) matchMaker.defineRoomType(name, GameRoom);

  const address = (): AddressInfo => http.address() as AddressInfo;
  const app = express()
    .disable("x-powered-by")
    .get("/healthz", (_request, response) => void response.type("text").send("ok\n"))
    .post("/api/enter", express.json({ limit: "2kb" }), enter(release, new Reservations(limits), address))
    .get("/api/games", listGames)
    .use(await pageRoutes(publicFolder))
    .use((_request, response) => void response.status(404).json({ error: "There is nothing at that address." }))
    .use(answerError);

  const http = createServer(app).listen(config.PORT, config.HOST);
  await once(http, "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "another program is using it" : error.message;
    throw new SetupError(`Cannot listen on port ${config.PORT}: ${cause}. Set PORT or HOST to listen elsewhere.`);
  });
  const transport = new WebSocketTransport({
    noServer: true,
    WebSocket: GuardedSocket,
    maxPayload: LONGEST_FRAME_BYTES,
  }).attachToServer(http);
  await matchMaker.accept();

  return {
    address: address(),
    async stop() {
      await matchMaker.gracefullyShutdown();
      transport.shutdown();
      http.close().closeAllConnections();
    },
  };
}
