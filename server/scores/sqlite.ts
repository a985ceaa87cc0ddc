import { resolve } from "node:path";
import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from "kysely";
import { codeOf } from "../errors.ts";
import type { Database, Schema } from "./database.ts";
import { ThreadDriver } from "./thread-driver.ts";

export function sqliteIn(folder: string): Database {
  const file = resolve(folder, "nsnipes.db");
  const sql = new Kysely<Schema>({
    dialect: {
      createDriver: () => new ThreadDriver(file),
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (database) => new SqliteIntrospector(database),
    },
  });
  return {
    engine: "sqlite",
    place: file,
    sql,
    write: (work) => sql.transaction().execute(work),
    isBusy: (error) => codeOf(error).startsWith("SQLITE_BUSY"),
    advice: (error) =>
      /NOTADB|CORRUPT/.test(codeOf(error))
        ? "Restore that file from a backup, or move it away to start afresh."
        : "Set DATA_DIR to a folder that this user can write to, or set DATABASE_URL.",
  };
}
