import type { Insertable } from "kysely";
import type { AnyTables, Schema, Sql } from "./database.ts";

/** Inserts rows, each in place of any that has the same `key`. */
export async function upsert<Table extends keyof Schema>(
  sql: Sql,
  table: Table,
  key: keyof Schema[Table] & string,
  rows: Insertable<Schema[Table]>[],
): Promise<void> {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0]);
  await (sql as unknown as AnyTables)
    .insertInto<string>(table)
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column(key)
        .doUpdateSet((eb) => Object.fromEntries(columns.map((column) => [column, eb.ref(`excluded.${column}`)]))),
    )
    .execute();
}
