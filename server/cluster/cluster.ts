import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { RedisPresence } from "@colyseus/redis-presence";
import type { Redis } from "ioredis";
import type { Config } from "../common/config.ts";
import { RefusalError } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { connectToRedis, RECONNECT_MS } from "./redis.ts";
import { RoomDirectory } from "./room-directory.ts";

const HEALTH_CHECK_MS = 3000;
/** After Redis returns, the other processes need this long to list their rooms again. */
const RELISTING_MS = 4 * RECONNECT_MS;
/** A process that was taken for dead may, on waking, remove the listing of a game that has since moved here. */
const RELIST_EVERY_MS = 15_000;
const MACHINE_KEPT_SECONDS = 60;
const LOCK = { longestMs: 5000, askEveryMs: 20 };
/** With 4 processes, the chance that this many tries all miss is one in a million. */
const RANDOM_DIALS = 48;
const RELEASE_OWN_LOCK = "if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('del', KEYS[1]) end";

/** This process's link to the others that share its Redis. */
export class Cluster {
  readonly redis: Redis;
  private readonly settings: Config;
  private readonly presence: RedisPresence;
  private readonly directory: RoomDirectory;
  private timers: NodeJS.Timeout[] = [];
  private availableAt = 0;

  /** Sets up Colyseus's matchmaker, with Redis or without. Without it there is no cluster. */
  static async setUp(settings: Config): Promise<Cluster | undefined> {
    const { REDIS_URL, REDIS_TLS, PUBLIC_ADDRESS } = settings;
    const cluster = REDIS_URL ? new Cluster(await connectToRedis(REDIS_URL, REDIS_TLS), settings) : undefined;
    // A room opens where it was asked for: a slow request to another process could open it twice.
    await matchMaker.setup(cluster?.presence, cluster?.directory, PUBLIC_ADDRESS, async () => matchMaker.processId);
    return cluster;
  }

  private constructor(redis: Redis, settings: Config) {
    this.redis = redis;
    this.settings = settings;
    this.presence = new RedisPresence(redis);
    this.directory = new RoomDirectory(redis);
    // The presence would log every failed attempt.
    redis.removeAllListeners("error").on("error", (error) => log.debug({ cause: error.message }, "Redis failed."));
    redis.on("reconnecting", () => {
      if (this.availableAt !== Number.POSITIVE_INFINITY) log.warn("Redis is away. Running games go on.");
      this.availableAt = Number.POSITIVE_INFINITY;
    });
    redis.on("ready", () => {
      log.info("Redis is back.");
      this.availableAt = performance.now() + RELISTING_MS;
      void Promise.all([this.directory.relist(), matchMaker.stats.persist(true), this.registerMachine()]);
    });
  }

  /** Whether Redis can be asked where the games are. */
  get isAvailable(): boolean {
    return performance.now() >= this.availableAt;
  }

  /** How often a client may have to open its socket before the router happens on the right process. */
  get dials(): number {
    return this.settings.PUBLIC_ADDRESS ? 1 : RANDOM_DIALS;
  }

  requireAvailable(): void {
    if (!this.isAvailable) throw new RefusalError("unavailable");
  }

  /** From now on, the rooms of a process that dies are taken off the list. */
  async start(): Promise<void> {
    await this.registerMachine();
    const every = (ms: number, work: () => Promise<unknown>) => setInterval(() => this.isAvailable && work(), ms);
    this.timers = [
      every(HEALTH_CHECK_MS, () => Promise.all([this.registerMachine(), matchMaker.healthCheckAllProcesses()])),
      every(RELIST_EVERY_MS, () => this.directory.relist()),
    ];
  }

  /** Runs `work` under a lock that all processes share. */
  async withLock<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
    const [key, holder] = [`turn:${name}`, randomUUID()];
    while (!(await this.redis.set(key, holder, "PX", LOCK.longestMs, "NX"))) await sleep(LOCK.askEveryMs);
    try {
      return await work();
    } finally {
      void this.redis.eval(RELEASE_OWN_LOCK, 1, key, holder);
    }
  }

  /** The Fly machine that runs a process, if this is Fly. */
  async machineOf(processId: string): Promise<string | null> {
    return this.settings.FLY_MACHINE_ID && this.isAvailable ? this.redis.get(`machine:${processId}`) : null;
  }

  stop(): void {
    for (const timer of this.timers) clearInterval(timer);
    this.presence.shutdown();
  }

  private async registerMachine(): Promise<void> {
    const machine = this.settings.FLY_MACHINE_ID;
    if (machine) await this.redis.setex(`machine:${matchMaker.processId}`, MACHINE_KEPT_SECONDS, machine);
  }
}
