// Loaded into a measured server before its own code. It stages the load and reads the meters, on the bench's orders.

import { monitorEventLoopDelay } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { removeSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import type { Snipe } from "../../shared/games/snipes/rules/world.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { holdClassicSteady, holdSteady, type Staging } from "./staging.ts";

const RESOLUTION_MS = 5;
const delay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
let staging: Staging | undefined;

const rooms = async (): Promise<any[]> =>
  (await matchMaker.query()).map(({ roomId }) => matchMaker.getLocalRoomById(roomId)).filter(Boolean);

const worlds = async () => (await rooms()).map((room) => room.match.world).filter(Boolean);

async function stageAll(): Promise<void> {
  for (const [index, world] of (staging ? await worlds() : []).entries()) {
    if (staging) ("skill" in world ? holdClassicSteady : holdSteady)(world, staging);
    // Staging every room at once would be a stall of the benchmark's own making.
    if (index % 8 === 7) await setImmediate();
  }
}
setInterval(stageAll, 1000).unref();

export const orders = {
  async stage(wanted: Staging | undefined) {
    staging = wanted;
    await stageAll();
  },

  async meters() {
    const all = await rooms();
    const sockets = all.flatMap((room) => room.clients.map((client: any) => client.ref._socket));
    const { user, system } = process.cpuUsage();
    return {
      at: performance.now(),
      cpuMs: (user + system) / 1000,
      bytes: sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
      rooms: all.length,
      clients: sockets.length,
      ticks: all.map((room) => room.match.world?.tick ?? 0) as number[],
    };
  },

  /** The monitor wakes the process by itself, so it is on only while its figure is wanted. */
  watchDelay() {
    delay.reset();
    delay.enable();
  },

  delayMs() {
    delay.disable();
    return { p99: delay.percentile(99) / 1e6 - RESOLUTION_MS, max: delay.max / 1e6 - RESOLUTION_MS };
  },

  async memory() {
    for (let pass = 0; pass < 2; pass++) await new Promise((done) => done(globalThis.gc!()));
    const { heapUsed, external, rss } = process.memoryUsage();
    return { liveBytes: heapUsed + external, rss };
  },

  async endGames() {
    staging = undefined;
    for (const { players } of await worlds())
      for (const player of players) Object.assign(player, { lives: 0, onMaze: false });
  },

  async clearLevels() {
    staging = undefined;
    for (const world of await worlds()) Object.assign(world, { hives: [], snipes: [], snipesLeft: 0 });
  },

  async stopRecording() {
    for (const room of await rooms()) room.recorder.onTick = () => {};
  },

  async clearSnipes() {
    for (const world of await worlds()) for (const { slot } of filled<Snipe>(world.snipes)) removeSnipe(world, slot);
  },
  async clearBullets() {
    for (const world of await worlds()) world.bullets.fill(undefined);
  },
};

process.on("message", async ({ name, argument }: any) => process.send!((await (orders as any)[name](argument)) ?? {}));
process.on("disconnect", () => process.exit());
