// The two tables that hold replays. Whatever writes to them runs inside `Database.write`.

import { type ChunkSummary, MAX_CHUNKS, REPLAY_VERSION, type RecordedRound } from "../../shared/replay/format.ts";
import type { Sql } from "../database/database.ts";

export interface NewChunk {
  replay: string;
  gameId: string;
  round: RecordedRound;
  key: string;
  summary: ChunkSummary;
  data: Uint8Array;
}

export const findReplay = (sql: Sql, id: string) =>
  sql.selectFrom("replays").selectAll().where("id", "=", id).executeTakeFirst();

async function storedBytes(sql: Sql): Promise<number> {
  const { bytes } = await sql.selectFrom("replays").select(sql.fn.sum("bytes").as("bytes")).executeTakeFirstOrThrow();
  return Number(bytes);
}

/** Past `maxBytes` no replay is begun, but one that has begun is finished. */
export async function addChunk(
  sql: Sql,
  { replay, gameId, round, key, summary, data }: NewChunk,
  maxBytes: number,
): Promise<void> {
  const stored =
    (await findReplay(sql, replay)) ??
    (await sql
      .insertInto("replays")
      .values({
        id: replay,
        game_id: gameId,
        status: (await storedBytes(sql)) < maxBytes ? "unopened" : "refused",
        version: REPLAY_VERSION,
        round: JSON.stringify(round),
        chunks: 0,
        bytes: 0,
        recorded_at: Date.now(),
      })
      .returningAll()
      .executeTakeFirstOrThrow());
  if (stored.status === "refused" || stored.status === "removed" || stored.chunks >= MAX_CHUNKS) return;
  if (
    await sql
      .selectFrom("replay_chunks")
      .select("place")
      .where("replay", "=", replay)
      .where("place", ">=", stored.chunks - RETRIED_CHUNKS)
      .where("key", "=", key)
      .executeTakeFirst()
  )
    return;
  await sql
    .insertInto("replay_chunks")
    .values({ replay, place: stored.chunks, key, summary: JSON.stringify(summary), data })
    .execute();
  await sql
    .updateTable("replays")
    .set({ chunks: stored.chunks + 1, bytes: stored.bytes + data.length })
    .where("id", "=", replay)
    .execute();
}

/** The most chunks in one transaction, which may be tried again although it was committed. */
export const RETRIED_CHUNKS = 20;

/** Its row stays until its game is gone, so that a round which is still under way adds no more. Returns whether it had chunks. */
export async function removeReplay(sql: Sql, id: string): Promise<boolean> {
  const { chunks = 0 } = (await findReplay(sql, id)) ?? {};
  await sql.deleteFrom("replay_chunks").where("replay", "=", id).execute();
  await sql.updateTable("replays").set({ status: "removed", chunks: 0, bytes: 0 }).where("id", "=", id).execute();
  return chunks > 0;
}
