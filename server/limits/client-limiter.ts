import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Redis } from "ioredis";
import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterRedis } from "rate-limiter-flexible";
import type { Refusal } from "../../shared/protocol/refusal.ts";
import type { Config } from "../common/config.ts";
import { refusals } from "../common/counters.ts";
import { RefusalError } from "../common/errors.ts";
import { AddressCounter } from "./address-counter.ts";
import { clientAddress, subscriberOf } from "./client-address.ts";

/** A client that reconnects may still have a dead socket here, so sockets may pass their limits by this factor. */
const RECONNECTING_FACTOR = 2;
/** A browser keeps up to six HTTP connections beside its socket. */
const TCP_FACTOR = 8;

/** With Redis, all processes count together. While it is away, each counts alone. */
function perMinute(keyPrefix: string, points: number, redis: Redis | undefined): RateLimiterAbstract {
  const rate = { keyPrefix, points, duration: 60 };
  const alone = new RateLimiterMemory(rate);
  if (!redis) return alone;
  return new RateLimiterRedis({ ...rate, storeClient: redis, rejectIfRedisNotReady: true, insuranceLimiter: alone });
}

async function spend(limiter: RateLimiterAbstract, key: string, refusal: Refusal): Promise<void> {
  await limiter.consume(key).catch(() => Promise.reject(new RefusalError(refusal)));
}

/** Holds each address to its share of requests, guesses and connections. */
export class ClientLimiter {
  private readonly config: Config;
  private readonly requests: RateLimiterAbstract;
  private readonly lookUps: RateLimiterAbstract;
  private readonly guesses: RateLimiterAbstract;
  private readonly sockets = new AddressCounter();
  private readonly tcpConnections = new AddressCounter();

  constructor(config: Config, redis?: Redis) {
    this.config = config;
    this.requests = perMinute("requests", config.REQUESTS_PER_MINUTE, redis);
    this.lookUps = perMinute("look-ups", 2 * config.REQUESTS_PER_MINUTE, redis);
    this.guesses = perMinute("guesses", config.WRONG_IDS_PER_MINUTE, redis);
  }

  addressOf(request: IncomingMessage): string {
    return clientAddress(request, this.config.CLIENT_IP_HEADER);
  }

  admitRequest(address: string): Promise<void> {
    return spend(this.requests, address, "requests");
  }

  async admitNewcomer(address: string): Promise<void> {
    await this.admitRequest(address);
    if (this.sockets.of(address) >= this.config.CONNECTIONS_PER_ADDRESS) throw new RefusalError("connections");
    if (this.sockets.total >= this.config.MAX_CONNECTIONS) throw new RefusalError("busy");
  }

  /** Those with a place in a game have an allowance of their own, which a neighbour's other requests cannot spend. */
  admitReturning(address: string): Promise<void> {
    return spend(this.requests, `returning ${address}`, "requests");
  }

  /** Telling who is returning can take a query, before either allowance applies. So it has a limit as large as both. */
  allowsLookUp(address: string): Promise<boolean> {
    return this.lookUps.consume(address).then(Boolean, () => false);
  }

  /** Only misses count. Past the limit a right ID is refused too, or the refusal would tell them apart. */
  async guess<Found>(address: string, find: () => Promise<Found>): Promise<Found> {
    await spend(this.guesses, address, "guesses");
    const found = await find().catch(async (error) => {
      // Waiting for a game to come back is not guessing.
      await this.guesses.reward(address);
      throw error;
    });
    if (found) await this.guesses.reward(address);
    return found;
  }

  /** Reservations can be gathered first and used later, so sockets are counted again as they open. */
  admitSocket(request: IncomingMessage): boolean {
    const address = this.addressOf(request);
    if (this.sockets.of(address) >= this.config.CONNECTIONS_PER_ADDRESS * RECONNECTING_FACTOR) return false;
    if (this.sockets.total >= this.config.MAX_CONNECTIONS * RECONNECTING_FACTOR) return false;
    request.socket.once("close", this.sockets.take(address));
    return true;
  }

  /** Behind a proxy every TCP connection is the proxy's own, and none is counted. */
  watchConnection(connection: Socket): void {
    if (this.config.CLIENT_IP_HEADER) return;
    const address = subscriberOf(connection.remoteAddress);
    connection.once("close", this.tcpConnections.take(address));
    if (this.tcpConnections.of(address) <= this.config.CONNECTIONS_PER_ADDRESS * TCP_FACTOR) return;
    refusals.inc({ reason: "connections" });
    connection.destroy();
  }
}
