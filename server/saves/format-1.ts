// The first format of saved games was a whole match, as V8 serializes it. These types describe it, and never change.
import { deserialize } from "node:v8";
import { inflateSync } from "node:zlib";
import type { PlayerRecord } from "../../shared/match/game.ts";
import type { MatchSettings } from "../../shared/match/match.ts";
import { dailySeed } from "../../shared/match/phases.ts";
import type { SeatSummary, Summary } from "../../shared/match/summary.ts";
import type { Strength } from "../../shared/protocol/request.ts";
import { causeOf } from "../common/errors.ts";
import { log } from "../common/log.ts";

type Figures = { seat: number } & Record<string, number>;

interface Format1 {
  settings: MatchSettings;
  phase: "waiting" | "playing" | "paused" | "results";
  round: number;
  interruption?: { resumesPlay: boolean };
  host: number;
  banned: string[];
  mostPlayers: number;
  seats: (Omit<SeatSummary, "bot" | "progress"> & {
    presence: string;
    stint: { key: string; since: number };
    mind?: { strength: Strength };
  })[];
  /** Snake's record is its count of fruit. */
  departed: { device: string; record?: PlayerRecord | number; key: string; ticksPlayed: number }[];
  random: { state: number };
  world?: { tick: number; level: number; clearedAt?: number; players?: Figures[]; snakes?: Figures[] };
}

const TICK_RATES: Record<string, number> = { snipes: 25, snake: 20, classic: 18.2 };
const RECORDED = ["lives", "score", "kills", "hives", "playersShot", "fruit"];

function convert(match: Format1): Summary {
  const { settings, phase, host, banned } = match;
  const world = phase === "playing" || phase === "paused" ? match.world : undefined;
  const secondsOf = (ticks: number) => ticks / (TICK_RATES[settings.game] ?? 1);
  const seats = match.seats
    .filter(({ presence }) => presence !== "left")
    .map(({ id, name, initials, token, device, stint, mind }) => {
      const player = (world?.players ?? world?.snakes)?.find(({ seat }) => seat === id);
      const record = { ...Object.fromEntries(RECORDED.map((name) => [name, player?.[name]])), level: world?.level };
      const progress = world && { key: stint.key, seconds: secondsOf(world.tick - stint.since), record };
      return { id, name, initials, token, device, bot: mind?.strength, progress };
    });
  const round = world && {
    number: match.round,
    seed: settings.day ? dailySeed(settings.day) : match.random.state >>> 0,
    level: world.level + (world.clearedAt ? 1 : 0),
    isPaused: phase === "paused" && !match.interruption?.resumesPlay,
    maxPlayers: match.mostPlayers,
    departed: match.departed.map(({ device, key, ticksPlayed, record = {} }) => ({
      device,
      key,
      seconds: secondsOf(ticksPlayed),
      record: typeof record === "number" ? { fruit: record } : record,
    })),
  };
  return {
    version: 1,
    settings,
    host,
    banned,
    seats,
    isFinished: settings.capacity === 1 && phase === "results",
    round,
  };
}

/** Nothing, if the data is damaged. */
export function summaryOfFormat1(data: string): Summary | undefined {
  try {
    return convert(deserialize(inflateSync(Buffer.from(data, "base64"))));
  } catch (error) {
    log.warn({ cause: causeOf(error) }, "A saved game cannot be read.");
    return undefined;
  }
}
