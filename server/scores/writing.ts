import type { Result } from "../../shared/protocol/scores.ts";
import { LARGEST_BATCH, type Schema, type ScoreRow, type Sql } from "../database/database.ts";
import { upsert } from "../database/upsert.ts";
import { removeReplay } from "../replays/tables.ts";
import { triesOf } from "./reading.ts";
import { dailyBoard, rowOf } from "./rows.ts";

/** Gathered for a whole transaction, since PostgreSQL slows down with each update of the same row in one. */
class TallyChanges {
  private readonly changes = new Map<string, Schema["tallies"]>();

  add({ board, score }: Pick<ScoreRow, "board" | "score">, change: number): this {
    const name = `${board} ${score}`;
    this.changes.set(name, { board, score, results: (this.changes.get(name)?.results ?? 0) + change });
    return this;
  }

  async apply(sql: Sql): Promise<void> {
    const changes = [...this.changes.values()];
    while (changes.length > 0) {
      await sql
        .insertInto("tallies")
        .values(changes.splice(-LARGEST_BATCH))
        .onConflict((conflict) =>
          conflict
            .columns(["board", "score"])
            .doUpdateSet((eb) => ({ results: eb("tallies.results", "+", eb.ref("excluded.results")) })),
        )
        .execute();
    }
  }
}

type Progress = Pick<ScoreRow, "seconds" | "ended_at">;

/** Time played comes first, since a clock can be set back and two processes' clocks differ. */
const isLater = (row: Progress, other: Progress): boolean =>
  (row.seconds - other.seconds || row.ended_at - other.ended_at) > 0;

/** Leaves only a device's best of the day on the daily table. */
async function keepBestOfDay(sql: Sql, { game, device, day }: ScoreRow, tally: TallyChanges): Promise<void> {
  const tries = await triesOf(sql, { device, day }).select(["id", "board", "score"]).execute();
  for (const [place, row] of tries.entries()) {
    const board = dailyBoard(game, place === 0);
    if (board === row.board) continue;
    await sql.updateTable("scores").set({ board }).where("id", "=", row.id).execute();
    tally.add(row, -1).add({ ...row, board }, 1);
  }
}

async function saveBatch(sql: Sql, results: Result[], tally: TallyChanges): Promise<number> {
  const keys = results.map(({ key }) => key);
  const stored = await sql
    .selectFrom("scores")
    .select(["key", "board", "score", "seconds", "ended_at"])
    .where("key", "in", keys)
    .execute();

  const latest = new Map<string, Progress>(stored.map((row) => [row.key, row]));
  const news = new Map<string, ScoreRow>();
  for (const row of results.map(rowOf)) {
    const known = latest.get(row.key);
    if (known && !isLater(row, known)) continue;
    latest.set(row.key, row);
    news.set(row.key, row);
  }
  const rows = [...news.values()];
  await upsert(sql, "scores", "key", rows);
  for (const row of rows) tally.add(row, 1);
  for (const row of stored) if (news.has(row.key)) tally.add(row, -1);
  for (const row of rows) if (row.device) await keepBestOfDay(sql, row, tally);
  return rows.length;
}

/** Keeps the latest result under each key, and returns how many were news. Call it inside `Database.write`. */
export async function saveResults(sql: Sql, results: Result[]): Promise<number> {
  const tally = new TallyChanges();
  let saved = 0;
  for (let first = 0; first < results.length; first += LARGEST_BATCH) {
    saved += await saveBatch(sql, results.slice(first, first + LARGEST_BATCH), tally);
  }
  await tally.apply(sql);
  return saved;
}

/** Its replay goes with it. Returns the entry, if there was one. Call it inside `Database.write`. */
export async function removeEntry(sql: Sql, id: number): Promise<ScoreRow | undefined> {
  const row = await sql.deleteFrom("scores").where("id", "=", id).returningAll().executeTakeFirst();
  if (!row) return undefined;
  const tally = new TallyChanges().add(row, -1);
  if (row.device) await keepBestOfDay(sql, row, tally);
  await tally.apply(sql);
  if (row.replay) await removeReplay(sql, row.replay);
  return row;
}
