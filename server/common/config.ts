import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import dotenv from "dotenv";
import * as v from "valibot";
import { LIMITS, type Limits } from "../../shared/match/match.ts";
import { INITIALS, MAX_PLAYERS } from "../../shared/protocol/request.ts";
import { codeOf, SetupError } from "./errors.ts";
import { matching, wholeNumberText } from "./validation.ts";

const integer = (fallback: number, min = 1, max = 1_000_000) => wholeNumberText(fallback, min, max);

const url = (protocol: RegExp, example: string) =>
  v.optional(
    v.pipe(
      v.string(),
      v.check((text) => protocol.test(URL.parse(text)?.protocol ?? ""), `must look like ${example}`),
    ),
  );

const oneOf = <const Choice extends string>(...choices: [Choice, Choice, ...Choice[]]) =>
  v.pipe(
    v.string(),
    v.toLowerCase(),
    v.picklist(choices, `must be ${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`),
  );

/** Items with commas or spaces between them. */
const listOf = <Item extends v.GenericSchema<string, string>>(item: Item) =>
  v.optional(
    v.pipe(
      v.string(),
      v.transform((text) => text.split(/[\s,]+/).filter(Boolean)),
      v.array(item),
    ),
    "",
  );

const site = v.pipe(
  v.string(),
  v.transform((text) => URL.parse(text.includes("://") ? text : `https://${text}`)?.origin ?? ""),
  v.regex(/^https?:\/\/[\w.:[\]-]+$/, "must be a site, such as https://blog.example"),
);

/** A path that the game has itself would be ambiguous behind a proxy that strips it. */
const OWN_PATH = /^\/(api|assets)(\/|$)|^\/(join|watch|play|replay|healthz|metrics)$/i;

export const Environment = v.object({
  PORT: integer(2567, 0, 65535),
  HOST: v.optional(v.string()),
  BASE_PATH: v.optional(
    v.pipe(
      v.string(),
      v.transform((path) => `/${path}/`.replace(/\/+/g, "/").slice(0, -1)),
      v.regex(/^(\/[\w~-][\w.~-]*)*$/, "must be a path such as /games/snipes"),
      v.check((path) => !OWN_PATH.test(path), "must not be one of the game's own paths"),
    ),
    "",
  ),
  EMBED_ORIGINS: listOf(site),
  BLOCKED_INITIALS: listOf(v.pipe(v.string(), v.toUpperCase(), v.regex(INITIALS, "must be two letters or digits"))),
  CLIENT_IP_HEADER: v.optional(
    v.pipe(
      matching(/^[a-z]+(-[a-z0-9]+)+$/i, "must be the name of a header, such as X-Forwarded-For"),
      v.toLowerCase(),
    ),
  ),
  /** Holds the SQLite file, which is used unless there is a DATABASE_URL. */
  DATA_DIR: v.optional(
    v.pipe(
      v.string(),
      v.transform((path) => path.replace(/^~(?=$|[/\\])/, homedir)),
    ),
    "data",
  ),
  DATABASE_URL: url(/^postgres(ql)?:$/, "postgres://user:password@host:5432/database"),
  /** Overrides the URL's `sslmode`. */
  DATABASE_TLS: v.optional(oneOf("verify", "self-signed", "off")),
  REDIS_URL: url(/^rediss?:$/, "redis://:password@host:6379"),
  REDIS_TLS: v.optional(oneOf("verify", "self-signed"), "verify"),
  /** It needs a path, since the page may open sockets only to its own host. */
  PUBLIC_ADDRESS: v.optional(
    matching(/^[\w.-]+(:\d+)?(\/[\w-]+)+$/, "must be the site's host and a path, such as snipes.example.com/p1"),
  ),
  /** Fly sets it. */
  FLY_MACHINE_ID: v.optional(matching(/^\w+$/, "must be letters and digits")),
  LOG_LEVEL: v.optional(oneOf("debug", "info", "warn", "error"), "info"),
  METRICS_TOKEN: v.optional(matching(/^.{16,}$/s, "must be 16 characters or more")),
  MAX_PLAYERS: integer(MAX_PLAYERS, 1, MAX_PLAYERS),
  MAX_SPECTATORS: integer(LIMITS.spectators, 0, 1000),
  MAX_ROOMS: integer(200),
  MAX_CONNECTIONS: integer(1000),
  MAX_LOAD_PERCENT: integer(75, 10, 100),
  JOIN_WINDOW_SECONDS: integer(LIMITS.joinWindowMs / 1000, 5, 600),
  ABANDONED_MINUTES: integer(LIMITS.abandonedMs / 60_000, 1, 1440),
  REPLAYS_MB: integer(500, 0),
  IDLE_EXIT_SECONDS: integer(0, 0),
  GAMES_PER_ADDRESS: integer(60),
  CONNECTIONS_PER_ADDRESS: integer(120),
  REQUESTS_PER_MINUTE: integer(3000),
  WRONG_IDS_PER_MINUTE: integer(100),
});

export type Config = v.InferOutput<typeof Environment>;
export type ScoreSettings = Pick<Config, "DATA_DIR" | "DATABASE_URL" | "DATABASE_TLS">;

export function readConfig(environment: NodeJS.ProcessEnv): Config {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const { success, output, issues } = v.safeParse(Environment, Object.fromEntries(given), { abortPipeEarly: true });
  if (!success) throw new SetupError(issues.map((issue) => `${issue.path?.[0].key}: ${issue.message}`).join("\n"));
  if (output.REDIS_URL && !output.DATABASE_URL) {
    throw new SetupError("DATABASE_URL: must be set with REDIS_URL, or each process would keep scores of its own.");
  }
  return output;
}

function readDotEnv(path: string): Record<string, string> {
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    // A folder of that name is a Python environment.
    if (/ENOENT|EISDIR/.test(codeOf(error))) return {};
    throw new SetupError(`Cannot read ${path} (${codeOf(error)}). Let this user read it, or remove it.`);
  }
  if (text.includes("\0")) throw new SetupError(`Cannot read ${path}: it is in UTF-16. Save it as UTF-8.`);
  const isOurs = (name: string) => name.toUpperCase() in Environment.entries;
  const values = Object.fromEntries(
    Object.entries(dotenv.parse(text)).map(([name, value]) => [isOurs(name) ? name.toUpperCase() : name, value]),
  );
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const name = /^\s*(?:set\s+|\$env:)?(\w+)/i.exec(line)?.[1]?.toUpperCase();
    if (name && isOurs(name) && !(name in values))
      throw new SetupError(`Line ${index + 1} of ${path} must look like ${name}=value.`);
  }
  return values;
}

/** This process's settings: its environment, and for what that leaves unset, `.env` in the working folder. */
export function loadConfig(): Config {
  // Into the environment, since pg reads variables of its own there.
  dotenv.populate(process.env as Record<string, string>, readDotEnv(resolve(".env")));
  return readConfig(process.env);
}

export const matchLimits = (config: Config): Limits => ({
  ...LIMITS,
  seats: config.MAX_PLAYERS,
  blockedInitials: config.BLOCKED_INITIALS,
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
