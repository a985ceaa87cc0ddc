import { fileURLToPath } from "node:url";
import { LIMITS } from "../shared/match/match.ts";
import { lanOrigins } from "./addresses.ts";
import { readConfig } from "./config.ts";
import { log } from "./log.ts";
import { startServer } from "./server.ts";
import { SetupError } from "./setup-error.ts";

declare const RELEASE: string;

try {
  const config = readConfig(process.env);
  const publicFolder = fileURLToPath(new URL("public", import.meta.url));
  const { address } = await startServer({ config, release: RELEASE, publicFolder, limits: LIMITS });
  console.log(`NSnipes is running.\n  On this machine: http://localhost:${address.port}`);
  for (const origin of lanOrigins(address)) console.log(`  On your network: ${origin}`);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exit(1);
}

// Left alone, one stray error would end the process and with it every game.
process.on("uncaughtException", (error) => log.error({ err: error }, "An error was not caught."));
