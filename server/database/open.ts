import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ScoreSettings } from "../common/config.ts";
import { causeOf, SetupError } from "../common/errors.ts";
import type { Database } from "./database.ts";
import { migrate, readFormat } from "./migrations.ts";
import { postgresAt } from "./postgres.ts";
import { sqliteIn } from "./sqlite.ts";

/** How long another process may go on migrating. Heroku allows 60 s for a start. */
const TIMEOUT_MS = 40_000;

/** Tries again for as long as the only trouble is that another process is writing. */
export async function retryWhileBusy<Value>(database: Database, work: () => Promise<Value>): Promise<Value> {
  const giveUpAt = performance.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!database.isBusy(error) || performance.now() > giveUpAt) throw error;
      await sleep(50);
    }
  }
}

const databaseOf = ({ DATA_DIR, DATABASE_URL, DATABASE_TLS }: ScoreSettings, isReadOnly: boolean): Database =>
  DATABASE_URL ? postgresAt(DATABASE_URL, DATABASE_TLS) : sqliteIn(DATA_DIR, isReadOnly);

/** Creates or migrates it as needed. */
export const openDatabase = (settings: ScoreSettings): Promise<Database> =>
  prepare(databaseOf(settings, false), migrate);

/** Only for reading: it must exist, and is left in the format that it has. */
export const openReadOnly = (settings: ScoreSettings): Promise<Database> =>
  prepare(databaseOf(settings, true), async (database) => {
    const { engine, place } = database;
    if ((engine === "postgres" || existsSync(place)) && (await readFormat(database)) > 0) return;
    const setting = engine === "sqlite" ? "DATA_DIR" : "DATABASE_URL";
    throw new SetupError(`There is no database of NSnipes at ${place}. Check ${setting}.`);
  });

async function prepare(database: Database, step: (database: Database) => Promise<void>): Promise<Database> {
  try {
    await retryWhileBusy(database, () => step(database));
    return database;
  } catch (error) {
    await database.sql.destroy();
    if (error instanceof SetupError) throw error;
    const advice = database.isBusy(error)
      ? "Another process is writing to it. Try again later."
      : database.advice(error);
    throw new SetupError(`Cannot open the database at ${database.place} (${causeOf(error)}). ${advice}`);
  }
}
