import { randomInt, randomUUID } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { deflateSync, inflateSync } from "node:zlib";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import { reopen } from "../../shared/match/interruption.ts";
import {
  createMatch,
  isDropIn,
  isSolo,
  isUnderway,
  type Limits,
  type Match,
  type MatchSettings,
  people,
} from "../../shared/match/match.ts";
import { applySummary, type Summary, summarize } from "../../shared/match/summary.ts";
import { causeOf, RefusalError } from "../common/errors.ts";
import { log } from "../common/log.ts";

/** A game as it is stored: a summary that every release reads, and perhaps the exact match, which only its own does. */
export interface Save {
  summary: Summary;
  exact?: { release: string; data: string };
}

export const newMatch = (settings: MatchSettings, limits: Limits, now: number): Match =>
  createMatch(GAMES, settings, limits, randomInt(2 ** 32), now, randomUUID());

export function exactSave(match: Match, release: string, now: number): Save {
  const bytes = serialize({ match: { ...match, games: undefined, game: undefined }, savedAt: now });
  return { summary: summarize(match), exact: { release, data: deflateSync(bytes, { level: 1 }).toString("base64") } };
}

function unreadable(error: unknown): RefusalError {
  log.warn({ cause: causeOf(error) }, "A saved game cannot be read.");
  return new RefusalError("unreadable");
}

export function parseSummary(json: string): Summary {
  try {
    const summary: Summary = JSON.parse(json);
    const { game, mode } = summary.settings;
    if (summary.version !== 1 || !GAMES[game as GameName]?.setup.modes[mode])
      throw new Error("It is from a later release.");
    return summary;
  } catch (error) {
    throw unreadable(error);
  }
}

function readExact(data: string): { match: Match; savedAt: number } | undefined {
  try {
    return deserialize(inflateSync(Buffer.from(data, "base64")));
  } catch (error) {
    // An older Node cannot read what a newer one wrote.
    log.warn({ cause: causeOf(error) }, "A saved game goes on from its summary.");
    return undefined;
  }
}

/** Rebuilds a stored game, which then waits for its players. */
export function loadMatch({ summary, exact }: Save, release: string, limits: Limits, now: number): Match {
  try {
    const match = newMatch(summary.settings, limits, now);
    const saved = exact?.release === release ? readExact(exact.data) : undefined;
    if (saved)
      Object.assign(match, saved.match, { games: GAMES, game: match.games[saved.match.settings.game], key: match.key });
    else applySummary(match, summary, now);
    reopen(match, limits, saved?.savedAt ?? now, now);
    return match;
  } catch (error) {
    throw unreadable(error);
  }
}

/** What is kept of a game that everyone has left: a solo game whole, and a hosted game's empty waiting screen. */
export function dormantSave(match: Match, release: string, now: number): Save | undefined {
  if (isDropIn(match)) return undefined;
  if (!isSolo(match)) return { summary: { ...summarize(match), seats: [], round: undefined } };
  return isUnderway(match) && people(match).length > 0 ? exactSave(match, release, now) : undefined;
}
