import dotenv from "dotenv";
import { z } from "zod";
import { LIMITS, type Limits } from "../shared/match/match.ts";
import { MOST_PLAYERS } from "../shared/protocol/request.ts";
import { CLUSTER_SETTINGS } from "./cluster/settings.ts";
import { SCORE_SETTINGS } from "./scores/settings.ts";
import { SetupError } from "./setup-error.ts";

function wholeNumber(usual: number, least = 1, most = 1_000_000) {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(error).int(error).min(least, error).max(most, error).default(usual);
}

export const Environment = z.object({
  PORT: wholeNumber(2567, 0, 65535),
  HOST: z.string().optional(),
  CLIENT_IP_HEADER: z
    .string()
    .regex(/^[a-z]+(-[a-z0-9]+)+$/i, "must be the name of a header, such as X-Forwarded-For")
    .toLowerCase()
    .optional(),
  ...SCORE_SETTINGS,
  ...CLUSTER_SETTINGS,
  LOG_LEVEL: z.enum(["debug", "info", "warn", "error"], "must be debug, info, warn or error").default("info"),
  METRICS_TOKEN: z.string().min(16, "must be 16 characters or more").optional(),
  MAX_PLAYERS: wholeNumber(MOST_PLAYERS, 1, MOST_PLAYERS),
  MAX_SPECTATORS: wholeNumber(LIMITS.spectators, 0, 1000),
  MAX_ROOMS: wholeNumber(200),
  MAX_CONNECTIONS: wholeNumber(1000),
  JOIN_WINDOW_SECONDS: wholeNumber(LIMITS.joinWindowMs / 1000, 5, 600),
  ABANDONED_MINUTES: wholeNumber(LIMITS.abandonedMs / 60_000, 1, 1440),
  IDLE_EXIT_SECONDS: wholeNumber(0, 0),
  GAMES_PER_ADDRESS: wholeNumber(60),
  CONNECTIONS_PER_ADDRESS: wholeNumber(120),
  REQUESTS_PER_MINUTE: wholeNumber(3000),
  WRONG_IDS_PER_MINUTE: wholeNumber(100),
});

export type Config = z.infer<typeof Environment>;

export function readConfig(environment: NodeJS.ProcessEnv): Config {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = Environment.safeParse(Object.fromEntries(given));
  if (parsed.data?.REDIS_URL && !parsed.data.DATABASE_URL) {
    throw new SetupError("DATABASE_URL: must be set with REDIS_URL, or each process would keep scores of its own.");
  }
  if (parsed.success) return parsed.data;
  throw new SetupError(parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("\n"));
}

/** This process's settings: its environment, and for what that leaves unset, `.env` in the working folder. */
export function loadConfig(): Config {
  dotenv.config({ quiet: true });
  return readConfig(process.env);
}

export const matchLimits = (config: Config): Limits => ({
  ...LIMITS,
  spectators: config.MAX_SPECTATORS,
  joinWindowMs: config.JOIN_WINDOW_SECONDS * 1000,
  abandonedMs: config.ABANDONED_MINUTES * 60_000,
});
