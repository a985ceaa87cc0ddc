import { statSync } from "node:fs";
import dotenv from "dotenv";
import { z } from "zod";
import { LIMITS, type Limits } from "../../shared/match/match.ts";
import { MAX_PLAYERS } from "../../shared/protocol/request.ts";
import { SetupError } from "./errors.ts";
import { wholeNumber } from "./validation.ts";

const integer = (usual: number, min = 1, max = 1_000_000) => z.preprocess(Number, wholeNumber(min, max)).default(usual);

export const Environment = z.object({
  PORT: integer(2567, 0, 65535),
  HOST: z.string().optional(),
  CLIENT_IP_HEADER: z
    .string()
    .regex(/^[a-z]+(-[a-z0-9]+)+$/i, "must be the name of a header, such as X-Forwarded-For")
    .toLowerCase()
    .optional(),
  /** Holds the SQLite file, which is used unless there is a DATABASE_URL. */
  DATA_DIR: z.string().default("data"),
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: "must look like postgres://user:password@host:5432/database" })
    .optional(),
  /** Overrides the URL's `sslmode`. */
  DATABASE_TLS: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["verify", "self-signed", "off"], "must be verify, self-signed or off"))
    .optional(),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: "must look like redis://:password@host:6379" }).optional(),
  REDIS_TLS: z.enum(["verify", "self-signed"], "must be verify or self-signed").default("verify"),
  /** It needs a path, since the page may open sockets only to its own host. */
  PUBLIC_ADDRESS: z
    .string()
    .regex(/^[\w.-]+(:\d+)?(\/[\w-]+)+$/, "must be the site's host and a path, such as snipes.example.com/p1")
    .optional(),
  /** Fly sets it. */
  FLY_MACHINE_ID: z.string().regex(/^\w+$/, "must be letters and digits").optional(),
  LOG_LEVEL: z.enum(["debug", "info", "warn", "error"], "must be debug, info, warn or error").default("info"),
  METRICS_TOKEN: z.string().min(16, "must be 16 characters or more").optional(),
  MAX_PLAYERS: integer(MAX_PLAYERS, 1, MAX_PLAYERS),
  MAX_SPECTATORS: integer(LIMITS.spectators, 0, 1000),
  MAX_ROOMS: integer(200),
  MAX_CONNECTIONS: integer(1000),
  JOIN_WINDOW_SECONDS: integer(LIMITS.joinWindowMs / 1000, 5, 600),
  ABANDONED_MINUTES: integer(LIMITS.abandonedMs / 60_000, 1, 1440),
  IDLE_EXIT_SECONDS: integer(0, 0),
  GAMES_PER_ADDRESS: integer(60),
  CONNECTIONS_PER_ADDRESS: integer(120),
  REQUESTS_PER_MINUTE: integer(3000),
  WRONG_IDS_PER_MINUTE: integer(100),
});

export type Config = z.infer<typeof Environment>;
export type ScoreSettings = Pick<Config, "DATA_DIR" | "DATABASE_URL" | "DATABASE_TLS">;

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

/** Each of these platforms sets its variable, and keeps only what is on a mounted volume. */
const WITH_VOLUMES = { RENDER: "Render", FLY_APP_NAME: "Fly", RAILWAY_PROJECT_ID: "Railway" };

function isOnVolume(folder: string): boolean {
  const device = statSync(folder, { throwIfNoEntry: false })?.dev;
  return device !== undefined && device !== statSync(".").dev;
}

/** A server that keeps its scores on a disk that gets wiped would seem to work, until the next restart. */
export function requirePersistentStorage({ DATABASE_URL, DATA_DIR }: Config, environment: NodeJS.ProcessEnv): void {
  if (DATABASE_URL) return;
  if (environment.DYNO) {
    throw new SetupError("DATABASE_URL: must be set on Heroku and Dokku, which wipe the disk and every score on it.");
  }
  const platform = Object.entries(WITH_VOLUMES).find(([variable]) => environment[variable])?.[1];
  if (platform && !isOnVolume(DATA_DIR)) {
    throw new SetupError(`DATA_DIR: must be a mounted volume, as ${platform} wipes all else. Or set DATABASE_URL.`);
  }
}
