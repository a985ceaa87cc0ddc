// A backup is gzipped JSON, one value a line: a header, batches of rows, and an end. It holds the tables of any format.

import { sql as raw } from "kysely";
import * as v from "valibot";
import { SetupError } from "../common/errors.ts";
import type { AnyTables } from "./database.ts";
import { type Database, LARGEST_BATCH, type Schema, type Sql } from "./database.ts";
import { applyMigrations, FORMAT, readFormat } from "./migrations.ts";

type Row = Record<string, unknown>;

/** Each table's primary key, the format that added it, and how many rows make a batch. */
const TABLES = {
  scores: { key: ["id"], since: 1, batch: LARGEST_BATCH },
  tallies: { key: ["board", "score"], since: 1, batch: LARGEST_BATCH },
  saved_games: { key: ["id"], since: 2, batch: 20 },
  games: { key: ["id"], since: 3, batch: 20 },
  replays: { key: ["id"], since: 4, batch: LARGEST_BATCH },
  replay_chunks: { key: ["replay", "place"], since: 4, batch: 50 },
} satisfies Record<Exclude<keyof Schema, "format">, unknown>;
type Table = keyof typeof TABLES;
const NAMES = Object.keys(TABLES) as Table[];

const Header = v.object({
  nsnipes: v.literal("backup"),
  format: v.pipe(v.number(), v.integer(), v.minValue(1)),
  lastScoreId: v.number(),
});
const Line = v.union([
  v.object({ table: v.picklist(NAMES), rows: v.array(v.custom<Row>((row) => typeof row === "object")) }),
  v.literal("end"),
]);

export type Counts = Record<Table, number>;
const noRows = () => Object.fromEntries(NAMES.map((table) => [table, 0])) as Counts;

/** What goes in the file. No process runs a game that is restored. */
function exported(table: Table, row: Row): Row {
  if (table === "games") return { ...row, owner: 0 };
  return table === "replay_chunks" ? { ...row, data: Buffer.from(row.data as Uint8Array).toString("base64") } : row;
}

const imported = (table: Table, row: Row): Row =>
  table === "replay_chunks" ? { ...row, data: Buffer.from(row.data as string, "base64") } : row;

/** A removed entry's ID is never given out again, so the last one is kept too. */
async function lastScoreId(sql: AnyTables, engine: Database["engine"]): Promise<number> {
  const query =
    engine === "sqlite"
      ? sql.selectFrom("sqlite_sequence").select("seq as id").where("name", "=", "scores")
      : sql.selectFrom("scores_id_seq").select("last_value as id");
  return Number((await query.executeTakeFirst())?.id ?? 0);
}

async function setLastScoreId(sql: AnyTables, engine: Database["engine"], id: number): Promise<void> {
  if (engine === "postgres") await raw`select setval('scores_id_seq', ${Math.max(1, id)})`.execute(sql);
  else {
    await sql.deleteFrom("sqlite_sequence").where("name", "=", "scores").execute();
    await sql.insertInto("sqlite_sequence").values({ name: "scores", seq: id }).execute();
  }
}

/** Hands `write` the lines of a backup, as the database was at one moment. */
export function backUp(database: Database, write: (lines: AsyncIterable<string>) => Promise<void>): Promise<Counts> {
  const counts = noRows();
  async function* lines(typed: Sql): AsyncGenerator<string> {
    const sql = typed as unknown as AnyTables;
    const format = await readFormat({ ...database, sql: typed });
    yield `${JSON.stringify({ nsnipes: "backup", format, lastScoreId: await lastScoreId(sql, database.engine) })}\n`;
    for (const table of NAMES.filter((table) => TABLES[table].since <= format)) {
      const { key, batch } = TABLES[table];
      const columns = raw.join(key.map((column) => raw.ref(column)));
      const first = sql.selectFrom(table).selectAll().orderBy(columns).limit(batch);
      for (let rows = await first.execute(); rows.length > 0; ) {
        const last = rows.at(-1) as Row;
        counts[table] += rows.length;
        yield `${JSON.stringify({ table, rows: rows.map((row) => exported(table, row)) })}\n`;
        rows = await first
          .where(raw<boolean>`(${columns}) > (${raw.join(key.map((column) => last[column]))})`)
          .execute();
      }
    }
    yield '"end"\n';
  }
  return database.read((sql) => write(lines(sql)).then(() => counts));
}

/** All in one transaction, so a bad file changes nothing. A backup of an older format is migrated. */
export function restore(database: Database, lines: () => AsyncIterable<string>, replaces: boolean): Promise<Counts> {
  const { engine, place } = database;
  const damaged = () => new SetupError("That is not a whole backup of NSnipes. Nothing was restored.");
  const parse = <Schema extends v.GenericSchema>(schema: Schema, line: string) => {
    const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), line);
    if (!success) throw damaged();
    return output as v.InferOutput<Schema>;
  };
  return database.write(async (typed) => {
    const sql = typed as unknown as AnyTables;
    for (const table of replaces ? [] : NAMES) {
      if (await sql.selectFrom(table).select(raw.lit(1).as("found")).limit(1).executeTakeFirst())
        throw new SetupError(`The database at ${place} is not empty. To replace all that it holds, add --replace.`);
    }
    const counts = noRows();
    let header: v.InferOutput<typeof Header> | undefined;
    let hasEnded = false;
    for await (const text of lines()) {
      if (header) {
        const line = parse(Line, text);
        hasEnded = line === "end";
        if (line === "end") continue;
        await sql
          .insertInto(line.table)
          .values(line.rows.map((row) => imported(line.table, row)))
          .execute();
        counts[line.table] += line.rows.length;
        continue;
      }
      header = parse(Header, text);
      if (header.format > FORMAT)
        throw new SetupError("That backup is from a newer release of NSnipes. Nothing was restored.");
      for (const table of NAMES) await sql.schema.dropTable(table).execute();
      await applyMigrations(typed, engine, 0, header.format);
    }
    if (!header || !hasEnded) throw damaged();
    await setLastScoreId(sql, engine, header.lastScoreId);
    await applyMigrations(typed, engine, header.format, FORMAT);
    return counts;
  });
}
