import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { hasRedis, startRedis } from "../support/daemons.ts";
import { hasPostgres, Postgres } from "../support/postgres.ts";
import { Crowd, command } from "./crowd.ts";
import { MeasuredServer } from "./measured-server.ts";
import type { Report } from "./report.ts";
import { STANDARD } from "./server-cost.ts";

const GAMES = 60;
const SECONDS = 6;

/** Shares the games among the servers, and returns what they cost in all and on the busiest. */
async function play(servers: MeasuredServer[], afterwards?: (crowds: Crowd[]) => Promise<void>) {
  const crowds = servers.map(({ url }) => new Crowd(url));
  for (const crowd of crowds) await crowd.grow(GAMES / servers.length, () => crowd.openGame());
  for (const server of servers) await server.order("stage", STANDARD);
  await sleep(2000);
  const busy = (await Promise.all(servers.map((server) => server.measure(SECONDS)))).map((reading) => reading.busy);
  // Staging reads the list of rooms, which would count as traffic.
  for (const server of servers) await server.order("stage", undefined);
  await afterwards?.(crowds);
  for (const crowd of crowds) await crowd.leave();
  return { msPerRoom: (1000 * busy.reduce((sum, share) => sum + share)) / GAMES, busiest: 100 * Math.max(...busy) };
}

async function reportTraffic(report: Report, redis: Redis, kind: string): Promise<void> {
  await sleep(1000);
  await redis.config("RESETSTAT");
  await sleep(SECONDS * 1000);
  const stats = await redis.info("stats");
  const each = (name: string) => Number(new RegExp(`total_${name}:(\\d+)`).exec(stats)![1]) / GAMES / SECONDS;
  const bytes = each("net_input_bytes") + each("net_output_bytes");
  report.figure(`redis_${kind}_commands`, `Redis commands, each ${kind} room`, each("commands_processed"), "/s");
  report.figure(`redis_${kind}_bytes`, `Redis bytes, each ${kind} room`, bytes, "B/s");
}

export async function clusterCost(report: Report): Promise<void> {
  report.heading(`Two processes against one, with ${GAMES} games`);
  if (!hasRedis || !hasPostgres) return report.progress("skipped: it needs redis-server and PostgreSQL");
  const postgres = new Postgres();
  await postgres.create();
  const { redis: daemon, url } = await startRedis();
  const redis = new Redis(url, { tls: { rejectUnauthorized: false } });
  try {
    const alone = { DATABASE_URL: await postgres.newDatabase() };
    const shared = { ...alone, REDIS_URL: url, REDIS_TLS: "self-signed" };
    const measureTraffic = async (crowds: Crowd[]) => {
      await reportTraffic(report, redis, "private");
      for (const { rooms } of crowds) for (const room of rooms) command(room, "list", true);
      await reportTraffic(report, redis, "public");
    };
    const withSecond = (first: MeasuredServer) =>
      MeasuredServer.with("ours", (second) => play([first, second], measureTraffic), shared);
    const one = await MeasuredServer.with("ours", (server) => play([server]), alone);
    const two = await MeasuredServer.with("ours", withSecond, shared);
    for (const [name, { msPerRoom, busiest }] of Object.entries({ one, two })) {
      report.figure(`cluster_${name}_cpu`, `CPU for each room, in ${name}`, msPerRoom, "ms/s");
      report.figure(`cluster_${name}_busiest`, `The busiest process, of ${name}`, busiest, "%");
    }
  } finally {
    redis.disconnect();
    await Promise.all([daemon.stop(), postgres.destroy()]);
  }
}
