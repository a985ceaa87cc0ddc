import { type Request, Router } from "express";
import { REPLAY_ID } from "../../shared/replay/format.ts";
import { causeOf, RefusalError } from "../common/errors.ts";
import { log } from "../common/log.ts";
import type { Database, Sql } from "../database/database.ts";
import { findReplay } from "../replays/tables.ts";
import { dayOf, unpacked } from "../scores/rows.ts";

const FEATURED = { considered: 200, perBoard: 3, minSeconds: 20 };
const CHUNK_KEPT_SECONDS = 3600;

/** The ID in an address, in any case. One that cannot be an ID finds nothing. */
const replayIdOf = ({ params }: Request): string => REPLAY_ID.exec(String(params.id).trim().toLowerCase())?.[0] ?? "";

/** From then on it is kept until the operator removes it. Returns its row, as it is afterwards. */
async function open(database: Database, id: string) {
  const row = await findReplay(database.sql, id);
  if (row?.status !== "unopened") return row;
  return database.write(async (sql) => {
    await sql
      .updateTable("replays")
      .set({ status: "opened" })
      .where("id", "=", id)
      .where("status", "=", "unopened")
      .execute();
    return findReplay(sql, id);
  });
}

/** The best few of each of today's tables, with the leaders first. */
async function bestOfToday(sql: Sql): Promise<string[]> {
  const rows = await sql
    .selectFrom("replays")
    .innerJoin("scores", "scores.replay", "replays.id")
    .select(["replays.id", "board"])
    .where("day", "=", dayOf(Date.now()))
    .where("chunks", ">", 0)
    .where("seconds", ">=", FEATURED.minSeconds)
    .where("is_unfinished", "=", 0)
    .orderBy("score", "desc")
    .limit(FEATURED.considered)
    .execute();
  const placed = rows.map(({ id, board }, index) => ({
    id,
    place: rows.slice(0, index).filter((row) => row.board === board).length,
  }));
  return [
    ...new Set(
      placed
        .filter(({ place }) => place < FEATURED.perBoard)
        .sort((a, b) => a.place - b.place)
        .map(({ id }) => id),
    ),
  ];
}

export function replayRoutes(database: Database): Router {
  const { sql } = database;
  const reachable = <Value>(query: Promise<Value>): Promise<Value> =>
    query.catch((error) => {
      log.warn({ cause: causeOf(error) }, "A replay could not be read.");
      throw new RefusalError("replaysAway");
    });
  return Router()
    .get("/api/replays", async (_request, response) => {
      response.set("Cache-Control", "no-cache").json({ replays: await reachable(bestOfToday(sql)) });
    })
    .get("/api/replays/:id", async (request, response) => {
      const id = replayIdOf(request);
      const row = await reachable("peek" in request.query ? findReplay(sql, id) : open(database, id));
      if (!row?.chunks) throw new RefusalError(row?.status === "refused" ? "replaysFull" : "noReplay");
      const chunks = await reachable(
        sql.selectFrom("replay_chunks").select("summary").where("replay", "=", id).orderBy("place").execute(),
      );
      // The stored JSON is passed on as it is, for the client to check.
      const parts = [
        `"version":${row.version}`,
        `"date":"${new Date(row.recorded_at).toISOString()}"`,
        `"round":${row.round}`,
        `"chunks":[${chunks.map(({ summary }) => summary)}]`,
      ];
      response.set("Cache-Control", "no-cache").type("json").send(`{${parts}}`);
    })
    .get("/api/replays/:id/:place", async (request, response) => {
      const place = /^\d{1,4}$/.test(request.params.place) ? Number(request.params.place) : -1;
      const query = sql
        .selectFrom("replay_chunks")
        .select("data")
        .where("replay", "=", replayIdOf(request))
        .where("place", "=", place);
      const chunk = await reachable(query.executeTakeFirst());
      if (!chunk) throw new RefusalError("noReplay");
      response
        .set("Cache-Control", `private, max-age=${CHUNK_KEPT_SECONDS}`)
        .type("application/gzip")
        .send(Buffer.from(chunk.data));
    })
    .get("/replay/:id", async (request, response, next) => {
      // A link that has only been pasted somewhere must not die either.
      const row = await open(database, replayIdOf(request)).catch(() => undefined);
      if (row?.chunks) response.locals.title = await titleOf(sql, row).catch(() => undefined);
      next();
    });
}

/** For the link's preview card. */
async function titleOf(sql: Sql, { id }: { id: string }): Promise<string | undefined> {
  const best = await sql
    .selectFrom("scores")
    .select(["game", "initials", "score"])
    .where("replay", "=", id)
    .orderBy("score", "desc")
    .executeTakeFirst();
  return best && `Watch ${best.initials} score ${unpacked(best.game, best).score} in NSnipes`;
}
