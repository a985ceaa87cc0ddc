import type { Database } from "../database/database.ts";
import { RETRIED_CHUNKS } from "../replays/tables.ts";
import { leadingReplays } from "../scores/reading.ts";

const KEPT_PLACES = 10;
/** A new game's row, and a round's scores, are written within this time. */
const GRACE_MS = 60_000;

/** Deletes the replays whose game is gone, unless they have been opened or are in a top ten. */
export async function sweepReplays(database: Database, now = Date.now()): Promise<void> {
  const { sql } = database;
  const orphans = sql
    .selectFrom("replays")
    .select("replays.id")
    .where("status", "in", ["unopened", "refused", "removed"])
    .where("recorded_at", "<", now - GRACE_MS)
    .where("game_id", "not in", sql.selectFrom("games").select("games.id"));
  const ids = (await orphans.execute()).map(({ id }) => id);
  const boards = await sql
    .selectFrom("scores")
    .select("board")
    .distinct()
    .where("replay", "in", orphans)
    .where("board", "not like", "% retry")
    .execute();
  const leading = new Set<string>();
  for (const { board } of boards) for (const id of await leadingReplays(sql, board, KEPT_PLACES, now)) leading.add(id);
  const unwanted = ids.filter((id) => !leading.has(id));
  while (unwanted.length > 0) {
    const batch = unwanted.splice(-RETRIED_CHUNKS);
    await database.write(async (sql) => {
      // One may have been opened since it was chosen.
      const gone = sql.selectFrom("replays").select("id").where("id", "in", batch).where("status", "!=", "opened");
      await sql.deleteFrom("replay_chunks").where("replay", "in", gone).execute();
      await sql.deleteFrom("replays").where("id", "in", gone).execute();
    });
  }
}
