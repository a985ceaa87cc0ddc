// Loaded into the soaked server. It notes each room's truth whenever that may have changed, and hands it over when asked.
import { subscribe } from "node:diagnostics_channel";
import { writeFileSync } from "node:fs";
import type { Server } from "node:http";
import { getHeapCodeStatistics } from "node:v8";
import { matchMaker } from "@colyseus/core";
import { GAMES } from "../../../shared/games/index.ts";
import type { Limits, Match } from "../../../shared/match/match.ts";
import { people } from "../../../shared/match/match.ts";
import { orders } from "../probe.ts";
import { type Fingerprint, fingerprint } from "./fingerprint.ts";
import { type Observation, Observer } from "./ledger.ts";

/** Shorter than the usual waits, so that they run out many times in a soak. */
const HURRIED: Partial<Limits> = { heldSeatMs: 12_000, heldSoloMs: 12_000, idleMs: 15_000, intervalMs: 3000 };

const RESTART_MS = 20_000;
const SILENCE_SECONDS = 1.5;

const prints: Fingerprint[] = [];
const observations: Observation[] = [];
const faults: string[] = [];
const silences = { noticed: 0, recovered: 0 };
/** By game ID, when its room opened. */
const open = new Map<string, number>();
const everOpened = new Set<WeakRef<object>>();

/** Goes by the bytes that each player's TCP socket has read, and not by the server's own count of silence. */
function linkChecker(room: any): () => void {
  const links = new WeakMap<object, { bytes: number; heardAt: number; isAway: boolean }>();
  const match: Match = room.match;
  return () => {
    const tick = match.world?.tick ?? 0;
    for (const { session, presence } of people(match)) {
      const socket = room.clients.get(session)?.ref._socket;
      if (!socket) continue;
      const before = links.get(socket);
      const isSilent = match.phase === "playing" && before?.bytes === socket.bytesRead;
      const link = { bytes: socket.bytesRead, heardAt: isSilent ? before!.heardAt : tick, isAway: presence === "away" };
      links.set(socket, link);
      if (before && link.isAway !== before.isAway) silences[link.isAway ? "noticed" : "recovered"]++;
      if (!link.isAway && tick - link.heardAt > SILENCE_SECONDS * match.game.tickRate)
        faults.push(`A silent player of game ${room.roomId} was still playing.`);
    }
  };
}

function watch(room: any): void {
  const match: Match = room.match;
  const observer = new Observer(room.roomId, match);
  const checkLinks = linkChecker(room);
  const observe = () => observations.push(...observer.changes(match));
  observations.push(...observer.changes(match).map((observation) => ({ ...observation, isRestored: true })));
  match.limits = { ...match.limits, ...HURRIED };
  for (const seat of people(match)) seat.heldUntil = Math.min(seat.heldUntil, performance.now() + RESTART_MS);
  for (const step of ["tick", "sync"]) {
    const take = room[step].bind(room);
    room[step] = (ticks?: number) => {
      take(ticks);
      const { round, phase, host, seats, spectators, world } = match;
      const gathering = { round, phase, host, seats, spectators: spectators.length, events: [...room.state.events] };
      prints.push(fingerprint(room.roomId, gathering, world));
      observe();
      checkLinks();
    };
  }
  // An update may free a seat in the very tick that earned it something.
  const update = room.runner.update.bind(room.runner);
  room.runner.update = (now: number) => {
    observe();
    update(now);
  };
  if (open.has(room.roomId)) faults.push(`Game ${room.roomId} was open twice at once.`);
  open.set(room.roomId, Date.now());
  const end = room.end.bind(room);
  room.end = (...how: unknown[]) => {
    open.delete(room.roomId);
    end(...how);
  };
  everOpened.add(new WeakRef(room));
}

function handOver() {
  const counts = { ...silences };
  Object.assign(silences, { noticed: 0, recovered: 0 });
  return {
    at: Date.now(),
    prints: prints.splice(0),
    observations: observations.splice(0),
    faults: faults.splice(0),
    silences: counts,
    open: [...open],
  };
}
export type HandOver = ReturnType<typeof handOver>;

/** To a file, since a message might not be sent in time. */
const handOverLast = () => writeFileSync(process.env.SOAK_LAST_HAND_OVER!, JSON.stringify(handOver()));
process.on("exit", handOverLast);

// Players of the last process may come back before any order could arrive.
let http: Server | undefined;
subscribe("http.server.request.start", ({ server }: any) => {
  if (!http) for (const name of Object.keys(GAMES)) matchMaker.getHandler(name).on("create", watch);
  http = server;
  server.keepAliveTimeout = 5000;
});

export const soakOrders = Object.assign(orders, {
  handOver,

  kill() {
    handOverLast();
    process.kill(process.pid, "SIGKILL");
  },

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
    const sockets = await new Promise<number>((count) => http!.getConnections((_, open) => count(open)));
    return { rooms: Math.max(everOpened.size, (await matchMaker.query()).length), sockets };
  },
});
