import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { format } from "node:util";
import { matchMaker } from "@colyseus/core";
import { expect } from "chai";
import { Session } from "../../client/net/session.ts";
import type { Platform } from "../../client/platform/platform.ts";
import { matchLimits, readConfig } from "../../server/common/config.ts";
import type { GameRoom } from "../../server/rooms/game-room.ts";
import type { GameStore } from "../../server/saves/game-store.ts";
import type { Scores } from "../../server/scores/scores.ts";
import { type RunningServer, type ServerOptions, startServer } from "../../server/server.ts";
import { GAMES } from "../../shared/games/index.ts";
import type { World } from "../../shared/games/snipes/rules/world.ts";
import type { Limits } from "../../shared/match/match.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import { seeded } from "../../shared/random.ts";
import { LOOPBACK, temporaryFolder } from "./environment.ts";
import { until } from "./eventually.ts";
import { calm } from "./play.ts";
import { reservePort } from "./ports.ts";
import { type Conditions, Relay } from "./relay.ts";
import { afterThisTest, tidyUp } from "./tidy.ts";

export { afterThisTest };

/** The production bundle's, so that a browser can join too. */
export const RELEASE = /release: "(\w+)"/.exec(readFileSync("dist/server.js", "utf8"))![1]!;

export const newToken = (): string => randomBytes(16).toString("hex");

export const hosting = (choices: object = {}): Destination => ({
  to: "host",
  game: "snipes",
  mode: "versus",
  level: 1,
  capacity: 2,
  ...choices,
});

export const QUICK: Destination = { to: "quick", game: "snipes" };

/** A host with no screen or keys, whose saved settings live in memory. */
export function barePlatform(server: string, saved: object = {}): Platform {
  let settings = saved;
  return {
    server,
    release: RELEASE,
    token: newToken(),
    device: newToken(),
    showAddress() {},
    showTitle() {},
    copy: () => true,
    reload() {},
    beep() {},
    applyAppearance() {},
    reportsReleases: true,
    changesText: () => true,
    prefersCalm: false,
    now: () => performance.now(),
    loadSettings: () => settings,
    saveSettings: (changed) => {
      settings = changed;
    },
  };
}

interface Arrangement {
  limits?: Partial<Limits>;
  environment?: Record<string, string>;
}

/** A real server in this process, so that a test can also arrange a room's world. */
export class TestServer {
  url = "";
  private running!: RunningServer;
  private options!: ServerOptions;

  /** Starts one for each test of the enclosing suite. */
  static forEachTest({ limits, environment }: Arrangement = {}): TestServer {
    const server = new TestServer();
    const { warn, error } = console;
    let complaints: string[];
    beforeEach(async () => {
      // A state that outgrows its buffer, or a client out of step, shows only as a line on the console.
      complaints = [];
      console.warn = console.error = (...parts) => complaints.push(format(...parts));
      const PORT = String(await reservePort());
      const config = readConfig({ ...LOOPBACK, PORT, DATA_DIR: temporaryFolder(), ...environment });
      server.options = {
        config,
        release: RELEASE,
        publicFolder: "dist/public",
        limits: { ...matchLimits(config), ...limits },
      };
      await server.startAgain();
      server.url = `http://127.0.0.1:${server.running.address.port}`;
    });
    afterEach(async () => {
      await tidyUp();
      await server.running.stop();
      Object.assign(console, { warn, error });
      expect(complaints.filter((line) => /refId|overflow|mismatch/.test(line))).to.deep.equal([]);
    });
    return server;
  }

  get store(): GameStore {
    return this.running.store;
  }

  get scores(): Scores {
    return this.running.scores;
  }

  stop(): Promise<void> {
    return this.running.stop();
  }

  /** After `stop`, on the same port and database. */
  async startAgain(changes: Partial<ServerOptions> = {}): Promise<void> {
    this.running = await startServer({ ...this.options, ...changes });
    // The rooms would draw their own seeds, and a test could then pass or fail by its maze.
    let rooms = 0;
    for (const game of Object.keys(GAMES)) {
      matchMaker.getHandler(game).on("create", ({ match }: GameRoom) => {
        if (match.round === 0) match.random = seeded(++rooms);
      });
    }
  }

  checkpoint(): Promise<void> {
    return this.running.checkpointer.checkpoint();
  }

  async open(destination: Destination, initials = "AA", platform = barePlatform(this.url)): Promise<Session> {
    const session = await Session.open(platform, destination, initials);
    afterThisTest(() => session.leave());
    return session;
  }

  async relay(conditions?: Conditions): Promise<Relay> {
    const relay = await Relay.to(this.url, conditions);
    afterThisTest(() => relay.close());
    return relay;
  }

  room(id: string): GameRoom {
    return matchMaker.getLocalRoomById(id) as GameRoom;
  }

  world(id: string): World {
    return this.room(id).match.world as World;
  }

  calm(id: string): World {
    return calm(this.world(id));
  }

  /** A screen in another process may be slow to show that the round has started. */
  async calmFromStart(id: string, round = 1): Promise<World> {
    await until(() => this.room(id).match.round === round);
    return this.calm(id);
  }

  /** Takes every life, as a bad run would. */
  endGame(id: string): void {
    for (const player of this.world(id).players) Object.assign(player, { lives: 0, onMaze: false });
  }

  async post(path: string, body: unknown, headers: object = {}): Promise<{ status: number; body: any }> {
    const response = await fetch(this.url + path, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }
}

/** The sentence with which a promise is rejected. */
export const refusalOf = (attempt: Promise<unknown>): Promise<string> =>
  attempt.then(
    () => "It was not refused.",
    (error: Error) => error.message,
  );

/** The sentence with which a visit ends. */
export const endOf = (session: Session): Promise<string> =>
  new Promise((resolve) => (session.onEnd = ({ message }) => resolve(message)));
