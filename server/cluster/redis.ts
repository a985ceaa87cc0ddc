import { once } from "node:events";
import { Redis } from "ioredis";
import type { Config } from "../common/config.ts";
import { causeOf, SetupError } from "../common/errors.ts";

export const RECONNECT_MS = 500;

export async function connectToRedis(address: string, tls: Config["REDIS_TLS"]): Promise<Redis> {
  const url = new URL(address);
  const redis = new Redis(address, {
    tls: url.protocol === "rediss:" ? { rejectUnauthorized: tls === "verify" } : undefined,
    // Colyseus leaves most failures unhandled, so a command waits for Redis to return instead of failing.
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    // A Redis that vanishes says nothing.
    socketTimeout: 5000,
    keepAlive: 10_000,
  });
  try {
    await once(redis, "ready");
    return redis;
  } catch (error) {
    redis.disconnect();
    const cause = causeOf(error);
    const advice = /certificate/i.test(cause)
      ? "If its certificate is self-signed, set REDIS_TLS=self-signed."
      : "Check REDIS_URL, and that Redis is running.";
    throw new SetupError(`Cannot reach Redis at ${url.host} (${cause}). ${advice}`);
  }
}
