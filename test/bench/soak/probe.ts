// Loaded into the soaked server. It notes each room's truth whenever that may have changed, and hands it over when asked.
import { subscribe } from "node:diagnostics_channel";
import { getHeapCodeStatistics } from "node:v8";
import { matchMaker } from "@colyseus/core";
import { GAMES } from "../../../shared/games/index.ts";
import type { Limits, Match } from "../../../shared/match/match.ts";
import { orders } from "../probe.ts";
import { type Fingerprint, fingerprint } from "./fingerprint.ts";
import { Ledger } from "./ledger.ts";

/** Shorter than the usual waits, so that they run out many times in a soak. */
const HURRIED: Partial<Limits> = { heldSeatMs: 12_000, heldSoloMs: 12_000, idleMs: 15_000, intervalMs: 3000 };
subscribe("http.server.request.start", ({ server }: any) => (server.keepAliveTimeout = 5000));

const prints: Fingerprint[] = [];
const owed: string[] = [];
const everOpened = new Set<WeakRef<object>>();

function watch(room: any): void {
  const match: Match = room.match;
  const ledger = new Ledger();
  match.limits = { ...match.limits, ...HURRIED };
  for (const step of ["tick", "sync"]) {
    const take = room[step].bind(room);
    room[step] = (ticks?: number) => {
      take(ticks);
      const { round, phase, host, seats, spectators, world } = match;
      const gathering = { round, phase, host, seats, spectators: spectators.length, events: [...room.state.events] };
      prints.push(fingerprint(room.roomId, gathering, world));
      ledger.watch(match);
    };
  }
  // An update may free a seat in the very tick that earned it something.
  const update = room.runner.update.bind(room.runner);
  room.runner.update = (now: number) => {
    ledger.watch(match);
    update(now);
  };
  room._events.once("disconnect", () => owed.push(...ledger.entries));
  everOpened.add(new WeakRef(room));
}

export const soakOrders = Object.assign(orders, {
  watchRooms() {
    for (const name of Object.keys(GAMES)) matchMaker.getHandler(name).on("create", watch);
  },

  handOver: () => ({ prints: prints.splice(0), owed: owed.splice(0) }),

  /** V8 goes on compiling for many minutes, and a megabyte or two of code would hide a small leak. */
  async dataMemory() {
    const { liveBytes, rss } = await orders.memory();
    const code = getHeapCodeStatistics();
    return { liveBytes: liveBytes - code.code_and_metadata_size - code.bytecode_and_metadata_size, rss };
  },

  /** A room counts for as long as anything keeps it in memory. */
  async leftovers() {
    await orders.memory();
    for (const room of everOpened) if (!room.deref()) everOpened.delete(room);
    const sockets = process.getActiveResourcesInfo().filter((resource) => resource === "TCPSocketWrap").length;
    return { rooms: Math.max(everOpened.size, (await matchMaker.query()).length), sockets };
  },
});
