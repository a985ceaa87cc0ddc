import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Summary } from "../../shared/match/summary.ts";
import { causeOf, RefusalError } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { type Database, LARGEST_BATCH, type ProcessLock, type Schema, type Sql } from "../database/database.ts";
import { summaryOfFormat1 } from "./format-1.ts";
import type { Save } from "./save.ts";

const HOUR_MS = 3_600_000;
const KEPT_MS = { solo: 7 * 24 * HOUR_MS, hosted: 12 * HOUR_MS, dropIn: HOUR_MS };

/** Beyond this, the games that were played for the shortest time are deleted, so a flood of new ones displaces nobody. */
export const MAX_STORED_GAMES = 10_000;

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
  const { access, capacity } = summary.settings;
  return {
    id,
    owner,
    summary: JSON.stringify(summary),
    exact_release: exact?.release ?? null,
    exact: exact?.data ?? null,
    seconds: Math.round(Math.max(0, ...summary.seats.map(({ progress }) => progress?.seconds ?? 0))),
    expires_at: Date.now() + KEPT_MS[access === "dropIn" ? "dropIn" : capacity === 1 ? "solo" : "hosted"],
  };
}

function readSummary(json: string): Summary {
  try {
    const summary: Summary = JSON.parse(json);
    if (summary.version === 1 && summary.settings.mode in GAMES[summary.settings.game as GameName].setup.modes)
      return summary;
  } catch (error) {
    log.warn({ cause: causeOf(error) }, "A saved game cannot be read.");
  }
  throw new RefusalError("unreadable");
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
    return row && readSummary(row.summary);
  }

  /** Makes this process the game's owner. It refuses while a live process is, however slow that one may be. */
  async claim(id: string): Promise<Save | undefined> {
    const row = await this.find(id);
    if (!row) return undefined;
    const isUnattended = row.owner === NOBODY || row.owner === this.lock.id || !(await this.lock.isAlive(row.owner));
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
    return { summary: readSummary(summary), exact: release && data ? { release, data } : undefined };
  }

  /** Undoes a claim. */
  async release(id: string): Promise<void> {
    await this.database.write((sql) =>
      sql.updateTable("games").set({ owner: NOBODY }).where("id", "=", id).where("owner", "=", this.lock.id).execute(),
    );
  }

  /** Call it inside `Database.write`. Returns the IDs that it left alone, because another process has taken them over. */
  async apply(sql: Sql, changes: readonly Change[]): Promise<string[]> {
    const ids = changes.map(({ id }) => id);
    const others = await sql
      .selectFrom("games")
      .select("id")
      .where("id", "in", ids)
      .where("owner", "!=", this.lock.id)
      .execute();
    const lost = others.map(({ id }) => id);
    const rows = changes.flatMap(({ id, save, isRunning }) =>
      save && !lost.includes(id) ? [rowOf(id, save, isRunning ? this.lock.id : NOBODY)] : [],
    );
    const deleted = changes.filter(({ save }) => !save).map(({ id }) => id);
    if (deleted.length > 0)
      await sql.deleteFrom("games").where("id", "in", deleted).where("owner", "=", this.lock.id).execute();
    await upsert(sql, rows);
    return lost;
  }

  /** Deletes games that nobody runs and that have expired, or are too many. */
  async sweep(limit = MAX_STORED_GAMES): Promise<void> {
    await this.migrate();
    const { sql } = this.database;
    const owners = await sql.selectFrom("games").select("owner").distinct().execute();
    const unattended = [NOBODY];
    for (const { owner } of owners) {
      if (owner !== NOBODY && owner !== this.lock.id && !(await this.lock.isAlive(owner))) unattended.push(owner);
    }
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

  private async find(id: string): Promise<GameRow | undefined> {
    const query = this.database.sql.selectFrom("games").selectAll().where("id", "=", id);
    const row = await query.executeTakeFirst();
    if (row) return row;
    await this.migrate();
    return query.executeTakeFirst();
  }

  /** Not done once at the start, since in a deploy the old process saves its games after the new one has started. */
  private async migrate(): Promise<void> {
    if (!(await this.database.sql.selectFrom("saved_games").select("id").limit(1).executeTakeFirst())) return;
    await this.database.write(async (sql) => {
      for (const { id, data } of await sql.deleteFrom("saved_games").returning(["id", "data"]).execute()) {
        const summary = summaryOfFormat1(data);
        if (summary) await upsert(sql, [rowOf(id, { summary }, NOBODY)]);
      }
    });
  }
}

async function upsert(sql: Sql, rows: GameRow[]): Promise<void> {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0]) as (keyof GameRow)[];
  await sql
    .insertInto("games")
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column("id")
        .doUpdateSet((eb) => Object.fromEntries(columns.map((column) => [column, eb.ref(`excluded.${column}`)]))),
    )
    .execute();
}
