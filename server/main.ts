import type { Server } from "node:http";
import { fileURLToPath } from "node:url";
import { format } from "node:util";
import { setLogger } from "@colyseus/core/Logger";
import { loadConfig, matchLimits, requirePersistentStorage } from "./common/config.ts";
import { SetupError } from "./common/errors.ts";
import { log } from "./common/log.ts";
import { lanOrigins } from "./http/addresses.ts";
import { type RunningServer, startServer } from "./server.ts";

declare const RELEASE: string;

/** Docker and Dokku kill 10 s after their signal. */
const STOP_WITHIN_MS = 9000;

function logColyseus(): void {
  const at =
    (level: "debug" | "warn") =>
    (...parts: unknown[]) =>
      log[level](format(...parts));
  // A client can provoke its errors with a bad message. Faults in rooms and requests are logged where they occur.
  setLogger({ trace: at("debug"), debug: at("debug"), info: at("debug"), warn: at("warn"), error: at("warn") });
}

function announce({ address, basePath }: RunningServer): void {
  const local = `http://localhost:${address.port}${basePath}`;
  const network = lanOrigins(address).map((origin) => origin + basePath);
  if (process.stdout.isTTY) {
    console.log(`NSnipes is running.\n  On this machine: ${local}`);
    for (const origin of network) console.log(`  On your network: ${origin}`);
  } else log.info({ local, network, release: RELEASE }, "NSnipes is running.");
}

/** Calls `onIdle` once nobody has been connected for that long. */
function whenIdle(http: Server, idleMs: number, onIdle: () => void): void {
  const timer = setTimeout(() => http.getConnections((_, count) => (count > 0 ? timer.refresh() : onIdle())), idleMs);
  http.on("connection", (connection) => connection.once("close", () => timer.refresh()));
}

async function start(): Promise<RunningServer> {
  const config = loadConfig();
  requirePersistentStorage(config, process.env);
  log.level = config.LOG_LEVEL;
  logColyseus();
  const publicFolder = fileURLToPath(new URL("public", import.meta.url));
  const server = await startServer({ config, release: RELEASE, publicFolder, limits: matchLimits(config) });
  if (config.IDLE_EXIT_SECONDS > 0) whenIdle(server.http, config.IDLE_EXIT_SECONDS * 1000, () => stop());
  return server;
}

const starting = start();

async function stop(signal?: NodeJS.Signals): Promise<void> {
  log.info({ signal }, "Shutting down.");
  setTimeout(() => {
    log.error("Shutting down took too long.");
    process.exit(1);
  }, STOP_WITHIN_MS);
  await (await starting).stop();
  process.exit(0);
}

// The listeners stay, so a repeated signal waits for the same shutdown.
process.on("SIGTERM", stop).on("SIGINT", stop);

try {
  announce(await starting);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exit(1);
}

// Left alone, one stray error would end the process and with it every game.
process.on("uncaughtException", (error) => log.error({ err: error }, "An error was not caught."));
