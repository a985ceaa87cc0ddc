import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { matchMaker } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import cors from "cors";
import express from "express";
import { GAME_NAMES } from "../shared/games/index.ts";
import type { Limits } from "../shared/match/match.ts";
import { Cluster } from "./cluster/cluster.ts";
import type { Config } from "./common/config.ts";
import { RefusalError, SetupError } from "./common/errors.ts";
import { withTimeout } from "./common/timeout.ts";
import { answerError } from "./http/answer-error.ts";
import { stripBasePath } from "./http/base-path.ts";
import { enter } from "./http/enter.ts";
import { listGames } from "./http/games.ts";
import { securityHeaders } from "./http/headers.ts";
import { metricsRoutes } from "./http/metrics.ts";
import { pageRoutes } from "./http/page.ts";
import { warnOfProxies } from "./http/proxy-warnings.ts";
import { replayRoutes } from "./http/replays.ts";
import { scoreRoutes } from "./http/scores.ts";
import { ClientLimiter } from "./limits/client-limiter.ts";
import { Load } from "./limits/load.ts";
import { RoomQuota } from "./limits/room-quota.ts";
import { ReplayWriter } from "./replays/replay-writer.ts";
import { GameRoom, type RoomOptions, type RoomServices } from "./rooms/game-room.ts";
import { emptyRooms, openRooms, suspendRooms } from "./rooms/local-rooms.ts";
import { Reservations } from "./rooms/reservations.ts";
import { attachTransport } from "./rooms/transport.ts";
import { Checkpointer } from "./saves/checkpointer.ts";
import { GameStore } from "./saves/game-store.ts";
import { Scores } from "./scores/scores.ts";

export interface ServerOptions {
  config: Config;
  release: string;
  /** Holds the built page. */
  publicFolder: string;
  limits: Limits;
}

export interface RunningServer {
  address: AddressInfo;
  basePath: string;
  http: Server;
  scores: Scores;
  store: GameStore;
  checkpointer: Checkpointer;
  /** Saves every game and its scores. It may be called again. */
  stop(): Promise<void>;
}

/** Room for the whole state of level 50 with every snipe out. */
const STATE_BUFFER_BYTES = 32 * 1024;
const RESTORE_WITHIN_MS = 500;
const SAVE_GAMES_WITHIN_MS = 3000;
/** For the games and their scores together. */
const SAVE_WITHIN_MS = 6000;
/** Colyseus would wait for every reservation that nobody took up. */
const DISPOSE_WITHIN_MS = 500;

const HTTP_TIMEOUTS = {
  headersTimeout: 10_000,
  requestTimeout: 10_000,
  connectionsCheckingInterval: 2000,
  // Heroku's router keeps an idle connection for 90 s, and must be the one to close it.
  keepAliveTimeout: 95_000,
};

async function listen(http: Server, { PORT, HOST }: Config): Promise<void> {
  await once(http.listen(PORT, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "another program is using it" : error.message;
    throw new SetupError(`Cannot listen on port ${PORT}: ${cause}. Set PORT or HOST to listen elsewhere.`);
  });
}

export async function startServer({ config, release, publicFolder, limits }: ServerOptions): Promise<RunningServer> {
  const scores = await Scores.open(config);
  const cluster = await Cluster.setUp(config);
  const limiter = new ClientLimiter(config, cluster?.redis);
  const { database } = scores;
  const lock = await database.lockProcess();
  const store = new GameStore(database, lock);
  const checkpointer = new Checkpointer(database, store);
  lock.onRegained = () => void checkpointer.checkpoint();
  const replays = new ReplayWriter(database, config.REPLAYS_MB * 1_000_000);
  const load = new Load(config.MAX_LOAD_PERCENT / 100);
  const quota = new RoomQuota(config, load, emptyRooms);
  const reservations = new Reservations({
    release,
    limits,
    quota,
    store,
    checkpointer,
    cluster,
  });
  let stopped: Promise<void> | undefined;

  Encoder.BUFFER_SIZE = STATE_BUFFER_BYTES;
  const services: RoomServices = {
    release,
    store,
    checkpointer,
    replays,
    load,
    record: (result) => scores.record(result),
  };
  for (const name of GAME_NAMES) {
    // Colyseus merges this with the options of each new room, though its types ask for both here.
    const handler = matchMaker.defineRoomType(name, GameRoom, { services } as RoomOptions & { services: RoomServices });
    handler.on("create", (room) => openRooms.add(room));
    handler.on("dispose", (room) => {
      openRooms.delete(room);
      quota.closed(room.roomId);
    });
  }

  const listeningAt = (): AddressInfo => http.address() as AddressInfo;
  const app = express()
    .use(securityHeaders(config.EMBED_ORIGINS))
    .use(warnOfProxies(config))
    .get("/api/*path", cors({ origin: config.EMBED_ORIGINS }))
    .use((_request, _response, next) => next(stopped && new RefusalError("stopping")))
    .get("/healthz", (_request, response) => void response.type("text").send("ok\n"))
    .post(
      "/api/enter",
      express.json({ limit: "2kb", inflate: false }),
      enter({ release, limiter, reservations, dials: cluster?.dials, listeningAt, config }),
    )
    .use(["/api", "/metrics", "/replay"], (request, _response, next) =>
      limiter.admitRequest(limiter.addressOf(request)).then(next),
    )
    .get("/api/games", listGames(cluster))
    .use(scoreRoutes(scores))
    .use(replayRoutes(database))
    .use(metricsRoutes(config.METRICS_TOKEN, scores))
    .use(await pageRoutes(publicFolder, config.BASE_PATH))
    .use((_request, response) => void response.status(404).json({ error: "There is nothing at that address." }))
    .use(answerError);

  const http = createServer(HTTP_TIMEOUTS, app).on("connection", (connection) => limiter.watchConnection(connection));
  await matchMaker.accept();
  await cluster?.start();
  await listen(http, config);
  const transport = attachTransport(http, limiter, cluster);
  stripBasePath(http, config);

  async function shutDown(): Promise<void> {
    const saveBy = performance.now() + SAVE_WITHIN_MS;
    await withTimeout(RESTORE_WITHIN_MS, reservations.stop());
    await suspendRooms(checkpointer, replays, SAVE_GAMES_WITHIN_MS);
    await withTimeout(DISPOSE_WITHIN_MS, matchMaker.gracefullyShutdown());
    openRooms.clear();
    transport.shutdown();
    await scores.close(Math.max(0, saveBy - performance.now()));
    await withTimeout(DISPOSE_WITHIN_MS, lock.release());
    // This waits for the sockets too, and so for each player to have been told.
    const closed = once(http, "close");
    http.close().closeAllConnections();
    await closed;
    cluster?.stop();
    load.stop();
  }

  return {
    address: listeningAt(),
    basePath: config.BASE_PATH,
    http,
    scores,
    store,
    checkpointer,
    stop: () => (stopped ??= shutDown()),
  };
}
