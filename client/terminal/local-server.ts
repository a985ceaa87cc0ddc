import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { StartError } from "./exit-handler.ts";
import { DATA_FOLDER } from "./user-files.ts";

const HOST = "127.0.0.1";
const START_WITHIN_MS = 30_000;
const ANSWER_WITHIN_MS = 3000;
const VISIT_EVERY_MS = 15_000;

/** The server on this machine, whoever started it. */
export class LocalServer {
  readonly url: URL;
  private readonly port: string;
  private opening: Promise<string> | undefined;

  constructor() {
    this.port = process.env.PORT?.trim() || "2567";
    if (!/^\d+$/.test(this.port) || Number(this.port) < 1 || Number(this.port) > 65535) {
      throw new StartError("PORT must be a whole number from 1 to 65535.");
    }
    this.url = new URL(`http://${HOST}:${this.port}`);
  }

  /** Of two servers that start together only one gets the port, and both clients then find that one. */
  async findOrStart(): Promise<void> {
    if (await this.answers()) return;
    const server = this.spawn();
    let complaint = "";
    let hasEnded = false;
    server.stderr?.setEncoding("utf8").on("data", (text) => (complaint += text));
    server.on("close", () => (hasEnded = true));
    const giveUpAt = performance.now() + START_WITHIN_MS;
    for (let isLastTry = false; !(await this.answers()); await sleep(50)) {
      if (isLastTry) throw new StartError(`Cannot start a server on this machine. ${complaint}`.trim());
      isLastTry = hasEnded || performance.now() > giveUpAt;
    }
    server.stderr?.destroy();
    server.unref();
  }

  /** Passes connections on from this machine's network address, for as long as this process runs. Returns that address. */
  openToNetwork(): Promise<string> {
    this.opening ??= this.relay().catch((error) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  private async relay(): Promise<string> {
    const link = Object.values(networkInterfaces())
      .flat()
      .find((link) => link?.family === "IPv4" && !link.internal);
    if (!link) throw new Error("This machine is on no network.");
    const relay = createServer({ noDelay: true }, (outer) => {
      const inner = connect({ host: HOST, port: Number(this.port), noDelay: true });
      pipeline(outer, inner, outer, () => {});
    });
    // Another terminal may have the server's own port there.
    const listen = (port: number) => once(relay.listen(port, link.address), "listening");
    await listen(Number(this.port)).catch(() => listen(0));
    return `http://${link.address}:${(relay.address() as AddressInfo).port}`;
  }

  /** A player in the menus has no socket, and the server would think that everyone had left. */
  keepAwake(): void {
    setInterval(() => this.answers(), VISIT_EVERY_MS).unref();
  }

  private answers(): Promise<boolean> {
    return fetch(new URL("/api/games", this.url), { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) })
      .then(async (response) => Array.isArray(((await response.json()) as { games?: unknown }).games))
      .catch(() => false);
  }

  /** It inherits neither the environment nor the folder: a DATABASE_URL or .env there is some other project's. */
  private spawn() {
    const IDLE_EXIT_SECONDS = process.env.IDLE_EXIT_SECONDS || "60";
    return spawn(process.execPath, [fileURLToPath(new URL("server.js", import.meta.url))], {
      cwd: DATA_FOLDER,
      env: { HOST, PORT: this.port, DATA_DIR: DATA_FOLDER, DATABASE_URL: "", IDLE_EXIT_SECONDS },
      detached: true,
      stdio: ["ignore", openLog(), "pipe"],
    });
  }
}

function openLog(): number {
  try {
    mkdirSync(DATA_FOLDER, { recursive: true });
    return openSync(join(DATA_FOLDER, "server.log"), "a");
  } catch (error) {
    throw new StartError(
      `Cannot start a server on this machine: its scores cannot be kept in ${DATA_FOLDER} (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
}
