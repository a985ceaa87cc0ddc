import type { Result } from "../../shared/protocol/scores.ts";
import type { Schema, ScoreRow, Sql } from "./database.ts";
import { rowOf } from "./rows.ts";

/** Well within what either database allows in the way of parameters. */
export const LARGEST_BATCH = 500;

type Scored = Pick<ScoreRow, "board" | "score">;

async function retally(sql: Sql, added: Scored[], removed: Scored[]): Promise<void> {
  const changes = new Map<string, Schema["tallies"]>();
  const count = ({ board, score }: Scored, change: number) => {
    const name = `${board} ${score}`;
    changes.set(name, { board, score, results: (changes.get(name)?.results ?? 0) + change });
  };
  for (const row of added) count(row, 1);
  for (const row of removed) count(row, -1);
  await sql
    .insertInto("tallies")
    .values([...changes.values()])
    .onConflict((conflict) =>
      conflict
        .columns(["board", "score"])
        .doUpdateSet((eb) => ({ results: eb("tallies.results", "+", eb.ref("excluded.results")) })),
    )
    .execute();
}

/** Keeps the latest result under each key, and returns how many were news. Call it inside `Database.write`. */
export async function saveResults(sql: Sql, results: Result[]): Promise<number> {
  if (results.length === 0) return 0;
  const keys = results.map(({ key }) => key);
  const stored = await sql
    .selectFrom("scores")
    .select(["key", "board", "score", "ended_at"])
    .where("key", "in", keys)
    .execute();

  const latest = new Map(stored.map((row) => [row.key, row.ended_at]));
  const news = new Map<string, ScoreRow>();
  for (const result of results) {
    if (result.endedAt <= (latest.get(result.key) ?? 0)) continue;
    latest.set(result.key, result.endedAt);
    news.set(result.key, rowOf(result));
  }
  const rows = [...news.values()];
  if (!rows[0]) return 0;

  const columns = Object.keys(rows[0]) as (keyof ScoreRow)[];
  await sql
    .insertInto("scores")
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column("key")
        .doUpdateSet((eb) => Object.fromEntries(columns.map((column) => [column, eb.ref(`excluded.${column}`)]))),
    )
    .execute();
  const replaced = stored.filter(({ key }) => news.has(key));
  await retally(sql, rows, replaced);
  return rows.length;
}

/** Returns the entry, if there was one. Call it inside `Database.write`. */
export async function removeEntry(sql: Sql, id: number): Promise<ScoreRow | undefined> {
  const row = await sql.deleteFrom("scores").where("id", "=", id).returningAll().executeTakeFirst();
  if (row) await retally(sql, [], [row]);
  return row;
}
