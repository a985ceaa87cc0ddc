import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { Refusal } from "../../shared/protocol/refusal.ts";
import type { Config } from "../config.ts";
import { refusals } from "../counters.ts";
import { Refused } from "../refused.ts";
import { clientAddress, subscriberOf } from "./client-address.ts";
import { Tally } from "./tally.ts";

/** One who reconnects may still have a dead socket here, so the hard limits are this far above those for newcomers. */
const RECONNECTING_FACTOR = 2;
/** A browser keeps up to six HTTP connections beside its socket. */
const TCP_FACTOR = 8;

async function spend(limiter: RateLimiterMemory, key: string, refusal: Refusal): Promise<void> {
  await limiter.consume(key).catch(() => Promise.reject(new Refused(refusal)));
}

/** Holds each address to its share of requests, guesses and connections. */
export class Gate {
  private readonly config: Config;
  private readonly requests: RateLimiterMemory;
  private readonly guesses: RateLimiterMemory;
  private readonly sockets = new Tally();
  private readonly tcpConnections = new Tally();

  constructor(config: Config) {
    this.config = config;
    this.requests = new RateLimiterMemory({ points: config.REQUESTS_PER_MINUTE, duration: 60 });
    this.guesses = new RateLimiterMemory({ points: config.WRONG_IDS_PER_MINUTE, duration: 60 });
  }

  addressOf(request: IncomingMessage): string {
    return clientAddress(request, this.config.CLIENT_IP_HEADER);
  }

  admitRequest(address: string): Promise<void> {
    return spend(this.requests, address, "requests");
  }

  async admitNewcomer(address: string): Promise<void> {
    await this.admitRequest(address);
    if (this.sockets.of(address) >= this.config.CONNECTIONS_PER_ADDRESS) throw new Refused("connections");
    if (this.sockets.total >= this.config.MAX_CONNECTIONS) throw new Refused("busy");
  }

  /** Those with a place in a game have an allowance of their own, which a neighbour's other requests cannot spend. */
  admitReturning(address: string): Promise<void> {
    return spend(this.requests, `returning ${address}`, "requests");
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
