import type { Result, Start, Table } from "../../shared/protocol/scores.ts";
import type { ScoreRow } from "../database/database.ts";

const DAY_MS = 86_400_000;

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function mondayOf(day: string): string {
  const date = new Date(day);
  return dayOf(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY_MS);
}

/** Everyone starts a daily challenge on the same level, so it has one board. */
export const boardOf = (game: string, table: Table, start: Start): string =>
  table === "daily" ? `${game} daily` : `${game} ${table} ${start}`;

export function rowOf(result: Result): ScoreRow {
  const { table, day: challengeDay, startLevel, endedAt, ...rest } = result;
  const day = (table === "daily" && challengeDay) || dayOf(endedAt);
  return {
    ...rest,
    board: boardOf(result.game, table, startLevel === 1 ? "first" : "later"),
    day,
    week: mondayOf(day),
    table_name: table,
    start_level: startLevel,
    ended_at: endedAt,
  };
}

export function resultOf(row: ScoreRow): Result {
  const { key, game, table_name: table, day, mode, initials, score, level, players, seconds } = row;
  const { start_level: startLevel, ended_at: endedAt } = row;
  const challenge = table === "daily" && { day };
  return { key, game, table, ...challenge, mode, initials, score, level, startLevel, players, seconds, endedAt };
}
