import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Party, Result, ScoreEntry, Start, Table } from "../../shared/protocol/scores.ts";
import type { ScoreRow } from "../database/database.ts";

const DAY_MS = 86_400_000;

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function mondayOf(day: string): string {
  const date = new Date(day);
  return dayOf(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY_MS);
}

/** Names everything that a result is ranked against. */
export function boardOf(game: string, table: Table, start: Start, party: Party): string {
  // Everyone starts a daily challenge on the same level.
  if (table === "daily") return dailyBoard(game, true);
  const isApart = party === "group" && GAMES[game as GameName].highScores.ranksGroupsApart;
  return `${game} ${table} ${start}${isApart ? " group" : ""}`;
}

/** A device's other tries at a daily challenge are kept on a board that no table shows. */
export const dailyBoard = (game: string, isBest: boolean): string => `${game} daily${isBest ? "" : " retry"}`;

export function rowOf(result: Result): ScoreRow {
  const { table, day: challengeDay, startLevel, endedAt, isUnfinished, device = null, replay = null, ...rest } = result;
  const day = (table === "daily" && challengeDay) || dayOf(endedAt);
  return {
    ...rest,
    board: boardOf(result.game, table, startLevel === 1 ? "first" : "later", result.players === 1 ? "solo" : "group"),
    day,
    week: mondayOf(day),
    table_name: table,
    start_level: startLevel,
    ended_at: endedAt,
    is_unfinished: isUnfinished ? 1 : 0,
    device,
    replay,
  };
}

export function resultOf(row: ScoreRow): Result {
  const { key, game, table_name: table, day, mode, initials, score, level, players, seconds } = row;
  const { start_level: startLevel, ended_at: endedAt } = row;
  const challenge = table === "daily" && { day };
  const result = {
    key,
    game,
    table,
    ...challenge,
    mode,
    initials,
    score,
    level,
    startLevel,
    players,
    seconds,
    endedAt,
  };
  const { is_unfinished, device, replay } = row;
  return {
    ...result,
    ...(is_unfinished === 1 && { isUnfinished: true }),
    ...(device && { device }),
    ...(replay && { replay }),
  };
}

/** A stored score as people read it. Some games pack more than points into it. */
export function unpacked<Entry extends Pick<ScoreEntry, "score" | "isUnfinished">>(game: string, entry: Entry) {
  const { hasWon, ...figures } = GAMES[game as GameName]?.highScores.unpackScore?.(entry.score) ?? {};
  return { ...entry, ...figures, ...(hasWon !== undefined && !entry.isUnfinished && { hasWon }) };
}
