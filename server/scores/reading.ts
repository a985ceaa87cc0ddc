import type { SelectQueryBuilder } from "kysely";
import type { Period, Ranks, Result, ScorePage, TableQuery } from "../../shared/protocol/scores.ts";
import { PERIODS } from "../../shared/protocol/scores.ts";
import type { Schema, ScoreRow, Sql } from "../database/database.ts";
import { boardOf, dayOf, mondayOf, resultOf } from "./rows.ts";

/** A page costs as much as the rows it skips, so a table ends here. Ranks go on. */
export const LAST_PLACE = 10_000;
const EXPORT_PAGE = 1000;

function scoresOf(sql: Sql, { board, day, week }: Pick<ScoreRow, "board" | "day" | "week">, period: Period) {
  const all = sql.selectFrom("scores").where("board", "=", board);
  if (period === "all") return all;
  return period === "week" ? all.where("week", "=", week) : all.where("day", "=", day);
}

/** Of equal scores, the earlier is placed higher. */
const inRankOrder = <Row>(rows: SelectQueryBuilder<Schema, "scores", Row>) =>
  rows.orderBy("score", "desc").orderBy("ended_at").orderBy("id");

/** A device's tries at one daily challenge, best first. */
export const triesOf = (sql: Sql, { device, day }: Pick<ScoreRow, "device" | "day">) =>
  sql.selectFrom("scores").where("device", "=", device).where("day", "=", day).$call(inRankOrder);

/** The replays of the first places of a board, in each period that a table shows. */
export async function leadingReplays(sql: Sql, board: string, places: number, now: number): Promise<string[]> {
  const day = dayOf(now);
  const replays: string[] = [];
  for (const period of PERIODS) {
    const rows = await scoresOf(sql, { board, day, week: mondayOf(day) }, period)
      .select("replay")
      .$call(inRankOrder)
      .limit(places)
      .execute();
    replays.push(...rows.flatMap(({ replay }) => replay ?? []));
  }
  return replays;
}

export async function readTable(sql: Sql, query: TableQuery, now: number): Promise<ScorePage> {
  const { game, table, start, party, period, page, limit } = query;
  const skipped = (page - 1) * limit;
  if (skipped >= LAST_PLACE) return { scores: [], page, hasMore: false };

  const day = dayOf(now);
  // Only IDs, so that the rows it skips are read from the index alone.
  const ids = scoresOf(sql, { board: boardOf(game, table, start, party), day, week: mondayOf(day) }, period)
    .select("id")
    .$call(inRankOrder)
    .offset(skipped)
    .limit(Math.min(limit + 1, LAST_PLACE - skipped));
  const rows = await sql
    .selectFrom("scores")
    .select(["id", "initials", "score", "level", "start_level as startLevel", "mode", "players", "seconds"])
    .select(["ended_at", "is_unfinished"])
    .select((eb) =>
      eb
        .selectFrom("replays")
        .select("replays.id")
        .whereRef("replays.id", "=", "scores.replay")
        .where("chunks", ">", 0)
        .as("replay"),
    )
    .where("id", "in", ids)
    .$call(inRankOrder)
    .execute();
  const scores = rows.slice(0, limit).map(({ ended_at, is_unfinished, replay, ...entry }, index) => ({
    rank: skipped + index + 1,
    ...entry,
    date: new Date(ended_at).toISOString(),
    ...(is_unfinished === 1 && { isUnfinished: true }),
    ...(replay && { replay }),
  }));
  return { scores, page, hasMore: rows.length > limit };
}

/**
 * The places of the result under this key, in its own day and week. Nothing, if it has been removed.
 * In the daily challenge they are those of its device's best.
 */
export async function readRanks(sql: Sql, key: string): Promise<Ranks | undefined> {
  const own = await sql.selectFrom("scores").selectAll().where("key", "=", key).executeTakeFirst();
  const row = own?.device ? await triesOf(sql, own).selectAll().executeTakeFirst() : own;
  if (!row) return undefined;
  const counted = (period: Period) => scoresOf(sql, row, period).select(sql.fn.countAll<number>().as("results"));
  const atLeastAsHigh = (period: Period) =>
    period === "all"
      ? sql
          .selectFrom("tallies")
          .select(sql.fn.sum<number>("results").as("results"))
          .where("board", "=", row.board)
          .where("score", ">=", row.score)
      : counted(period).where("score", ">=", row.score);
  // Thousands may have had this score before, but few can have had it since.
  const equalledSince = (period: Period) =>
    counted(period)
      .where("score", "=", row.score)
      .where("ended_at", ">=", row.ended_at)
      .where((eb) => eb("ended_at", ">", row.ended_at).or("id", ">", row.id));
  return sql
    .selectNoFrom((eb) => {
      const rank = (period: Period) => eb(atLeastAsHigh(period), "-", equalledSince(period)).$castTo<number>();
      return [rank("today").as("today"), rank("week").as("week"), rank("all").as("all")];
    })
    .executeTakeFirstOrThrow();
}

/** Every result, oldest entry first, a page at a time. */
export async function* readResults(sql: Sql): AsyncGenerator<Result[]> {
  for (let after = 0; ; ) {
    const rows = await sql
      .selectFrom("scores")
      .selectAll()
      .where("id", ">", after)
      .orderBy("id")
      .limit(EXPORT_PAGE)
      .execute();
    const last = rows.at(-1);
    if (!last) return;
    yield rows.map(resultOf);
    after = last.id;
  }
}
