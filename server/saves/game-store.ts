import type { ExpressionOrFactory, SqlBool } from "kysely";
import { keptMs } from "../../shared/match/match.ts";
import type { Summary } from "../../shared/match/summary.ts";
import { RefusalError } from "../common/errors.ts";
import { type Database, LARGEST_BATCH, type ProcessLock, type Schema, type Sql } from "../database/database.ts";
import { upsert } from "../database/upsert.ts";
import { summaryOfFormat1 } from "./format-1.ts";
import type { Save } from "./save.ts";
import { parseSummary } from "./save.ts";

/** Beyond this, those played for the shortest time are deleted, so a flood of new games displaces no long one. */
const MAX_STORED_GAMES = 10_000;

/** Release 0.1.0 looks for its saved games for this long. Until then, one of its processes may still want them. */
const FORMAT_1_KEPT_MS = 300_000;

/** The owner of a game that no process is running. */
const NOBODY = 0;

export interface Change {
  id: string;
  /** With none, the game is deleted. */
  save: Save | undefined;
  /** Whether this process goes on running it. */
  isRunning: boolean;
}

type GameRow = Schema["games"];

function rowOf(id: string, { summary, exact }: Save, owner: number): GameRow {
  return {
    id,
    owner,
    summary: JSON.stringify(summary),
    exact_release: exact?.release ?? null,
    exact: exact?.data ?? null,
    seconds: Math.round(Math.max(0, ...summary.seats.map(({ progress }) => progress?.seconds ?? 0))),
    expires_at: Date.now() + keptMs(summary.settings),
  };
}

/**
 * Every game, running or not, by its ID. A row names the process that runs it. Only that process may write the row,
 * and another may claim it only once that process has let go of its lock, as it does by dying.
 */
export class GameStore {
  private readonly database: Database;
  private readonly lock: ProcessLock;

  constructor(database: Database, lock: ProcessLock) {
    this.database = database;
    this.lock = lock;
  }

  async has(id: string): Promise<boolean> {
    return (await this.find(id)) !== undefined;
  }

  async summaryOf(id: string): Promise<Summary | undefined> {
    const row = await this.find(id);
    return row && parseSummary(row.summary);
  }

  /** Makes this process the game's owner. It refuses while a live process is, however slow that one may be. */
  async claim(id: string): Promise<Save | undefined> {
    const row = await this.find(id);
    if (!row) return undefined;
    // Before the claim, so that a game which cannot be read is not left with an owner.
    parseSummary(row.summary);
    const isUnattended = row.owner === this.lock.id || (await this.isGone(row.owner));
    if (isUnattended && row.expires_at < Date.now()) return undefined;
    const claimed =
      isUnattended &&
      (await this.database.write((sql) =>
        sql
          .updateTable("games")
          .set({ owner: this.lock.id })
          .where("id", "=", id)
          .where("owner", "=", row.owner)
          .returningAll()
          .executeTakeFirst(),
      ));
    if (!claimed) throw new RefusalError("unavailable");
    const { summary, exact_release: release, exact: data } = claimed;
    return { summary: parseSummary(summary), exact: release && data ? { release, data } : undefined };
  }

  /** Those of these games that another process has claimed, whether or not it still runs them. */
  async takenOver(ids: string[], sql = this.database.sql): Promise<string[]> {
    if (ids.length === 0) return [];
    const query = sql.selectFrom("games").select("id").where("id", "in", ids).where("owner", "!=", this.lock.id);
    return (await query.execute()).map(({ id }) => id);
  }

  /** Call it inside `Database.write`. Returns the IDs that it left alone, because they were taken over. */
  async apply(sql: Sql, changes: readonly Change[]): Promise<string[]> {
    const lost = await this.takenOver(
      changes.map(({ id }) => id),
      sql,
    );
    const rows = changes.flatMap(({ id, save, isRunning }) =>
      save && !lost.includes(id) ? [rowOf(id, save, isRunning ? this.lock.id : NOBODY)] : [],
    );
    const deleted = changes.filter(({ save }) => !save).map(({ id }) => id);
    if (deleted.length > 0)
      await sql.deleteFrom("games").where("id", "in", deleted).where("owner", "=", this.lock.id).execute();
    await upsert(sql, "games", "id", rows);
    return lost;
  }

  /** Deletes games that nobody runs and that have expired, or are too many. */
  async sweep(limit = MAX_STORED_GAMES): Promise<void> {
    const { sql } = this.database;
    await this.migrate((eb) => eb("saved_at", "<", Date.now() - FORMAT_1_KEPT_MS));
    const owners = (await sql.selectFrom("games").select("owner").distinct().execute()).map(({ owner }) => owner);
    const areGone = await Promise.all(owners.map((owner) => this.isGone(owner)));
    const unattended = owners.filter((_, index) => areGone[index]);
    if (unattended.length === 0) return;
    const stored = sql.selectFrom("games").select("id").where("owner", "in", unattended);
    const expired = await stored.where("expires_at", "<", Date.now()).limit(LARGEST_BATCH).execute();
    const surplus = await stored
      .where("expires_at", ">=", Date.now())
      .orderBy("seconds", "desc")
      .orderBy("expires_at", "desc")
      .limit(LARGEST_BATCH)
      .offset(limit)
      .execute();
    const ids = [...expired, ...surplus].map(({ id }) => id);
    if (ids.length === 0) return;
    await this.database.write((sql) =>
      sql.deleteFrom("games").where("id", "in", ids).where("owner", "in", unattended).execute(),
    );
    await this.sweep(limit);
  }

  private async isGone(owner: number): Promise<boolean> {
    return owner === NOBODY || (owner !== this.lock.id && !(await this.lock.isAlive(owner)));
  }

  private async find(id: string): Promise<GameRow | undefined> {
    const query = this.database.sql.selectFrom("games").selectAll().where("id", "=", id);
    const row = await query.executeTakeFirst();
    if (row) return row;
    await this.migrate((eb) => eb.and({ id, is_claimed: 0 }));
    return query.executeTakeFirst();
  }

  /** Converts games that release 0.1.0 saved. It is done on demand, since that may stop after this process starts. */
  private async migrate(wanted: ExpressionOrFactory<Schema, "saved_games", SqlBool>): Promise<void> {
    if (!(await this.database.sql.selectFrom("saved_games").select("id").where(wanted).executeTakeFirst())) return;
    await this.database.write(async (sql) => {
      const rows = await sql.deleteFrom("saved_games").where(wanted).returning(["id", "data"]).execute();
      for (const { id, data } of rows) {
        const summary = summaryOfFormat1(data);
        if (summary) await upsert(sql, "games", "id", [rowOf(id, { summary }, NOBODY)]);
      }
    });
  }
}
