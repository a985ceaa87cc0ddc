import { setTimeout as sleep } from "node:timers/promises";
import type { ScoreSettings } from "../common/config.ts";
import { causeOf, SetupError } from "../common/errors.ts";
import type { Database } from "./database.ts";
import { migrate } from "./migrations.ts";
import { postgresAt } from "./postgres.ts";
import { sqliteIn } from "./sqlite.ts";

/** How long another process may go on migrating or importing. Heroku allows 60 s for a start. */
const TIMEOUT_MS = 40_000;

export async function openDatabase({ DATA_DIR, DATABASE_URL, DATABASE_TLS }: ScoreSettings): Promise<Database> {
  const database = DATABASE_URL ? postgresAt(DATABASE_URL, DATABASE_TLS) : sqliteIn(DATA_DIR);
  const giveUpAt = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      await migrate(database);
      return database;
    } catch (error) {
      const isBusy = database.isBusy(error);
      if (!isBusy || Date.now() > giveUpAt) {
        await database.sql.destroy();
        if (error instanceof SetupError) throw error;
        const advice = isBusy ? "Another process is writing to it. Try again later." : database.advice(error);
        throw new SetupError(`Cannot open the database at ${database.place} (${causeOf(error)}). ${advice}`);
      }
      await sleep(50);
    }
  }
}
