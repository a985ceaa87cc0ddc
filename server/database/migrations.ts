import { sql as raw } from "kysely";
import { SetupError } from "../common/errors.ts";
import type { Database, Sql } from "./database.ts";

type Migration = (sql: Sql, engine: Database["engine"]) => Promise<void>;

const createScores: Migration = async (sql, engine) => {
  // Neither form gives out a removed entry's ID again.
  const id = engine === "sqlite" ? "integer primary key autoincrement" : "bigserial primary key";
  const statements = [
    `create table scores (
      id ${id},
      key text not null unique,
      board text not null,
      day text not null,
      week text not null,
      game text not null,
      table_name text not null,
      mode text not null,
      initials text not null,
      score integer not null,
      level integer not null,
      start_level integer not null,
      players integer not null,
      seconds integer not null,
      ended_at bigint not null
    )`,
    "create index scores_of_all_time on scores (board, score desc, ended_at, id)",
    "create index scores_of_a_week on scores (week, board, score desc, ended_at, id)",
    "create index scores_of_a_day on scores (day, board, score desc, ended_at, id)",
    `create table tallies (
      board text not null,
      score integer not null,
      results integer not null,
      primary key (board, score)
    ) ${engine === "sqlite" ? "without rowid" : ""}`,
  ];
  for (const statement of statements) await raw.raw(statement).execute(sql);
};

const createSavedGames: Migration = async (sql) => {
  await raw`create table saved_games (
    id text primary key,
    shape text not null,
    data text not null,
    saved_at bigint not null,
    is_claimed integer not null
  )`.execute(sql);
};

const toFormat3: Migration = async (sql) => {
  const statements = [
    `create table games (
      id text primary key,
      owner bigint not null,
      seconds integer not null,
      expires_at bigint not null,
      summary text not null,
      exact_release text,
      exact text
    )`,
    "create index games_by_owner on games (owner, seconds, expires_at, id)",
    "alter table scores add column is_unfinished integer not null default 0",
    // Classic's groups move to boards of their own.
    "update scores set board = board || ' group' where game = 'classic' and players > 1",
    "delete from tallies where board like 'classic %'",
    "insert into tallies select board, score, count(*) from scores where game = 'classic' group by board, score",
  ];
  for (const statement of statements) await raw.raw(statement).execute(sql);
};

const createReplays: Migration = async (sql, engine) => {
  const statements = [
    `create table replays (
      id text primary key, game_id text not null, status text not null, version integer not null, round text not null,
      chunks integer not null, bytes bigint not null, recorded_at bigint not null
    )`,
    "create index replays_by_status on replays (status, bytes)",
    `create table replay_chunks (
      replay text not null, place integer not null, key text not null, summary text not null,
      data ${engine === "sqlite" ? "blob" : "bytea"} not null, primary key (replay, place)
    )`,
    "alter table scores add column device text",
    "alter table scores add column replay text",
    "create index scores_by_device on scores (device, day) where device is not null",
    "create index scores_by_replay on scores (replay) where replay is not null",
  ];
  for (const statement of statements) await raw.raw(statement).execute(sql);
};

/** The first makes format 1, and so on. Add to the end, and never change one that has been released. */
const MIGRATIONS = [createScores, createSavedGames, toFormat3, createReplays];

export const FORMAT = MIGRATIONS.length;

/** 0 if NSnipes has never used it. Refuses a format that is newer than this release. */
export async function readFormat({ engine, place, sql }: Pick<Database, "engine" | "place" | "sql">): Promise<number> {
  const table = engine === "sqlite" ? raw`(select 1 from pragma_table_list('format'))` : raw`to_regclass('format')`;
  const { found } = await sql.selectNoFrom(table.as("found")).executeTakeFirstOrThrow();
  const row = found ? await sql.selectFrom("format").select("version").executeTakeFirst() : undefined;
  const version = row?.version ?? 0;
  if (version <= FORMAT) return version;
  throw new SetupError(
    `The database at ${place} has format ${version}, from a newer release of NSnipes. ` +
      `This one reads up to format ${FORMAT}, and has left it untouched. Upgrade NSnipes.`,
  );
}

export async function applyMigrations(sql: Sql, engine: Database["engine"], from: number, to: number): Promise<void> {
  for (const migration of MIGRATIONS.slice(from, to)) await migration(sql, engine);
}

/** All in one transaction, so a failure or a refusal leaves the database as it was. */
export async function migrate(database: Database): Promise<void> {
  if (database.engine === "sqlite") {
    // The journal mode is kept in the file, so a refusal has to come first.
    await readFormat(database);
    // With a write-ahead log, readers and a writer do not wait for each other. "Full" makes it survive a power cut.
    await raw`pragma journal_mode = wal`.execute(database.sql);
    await raw`pragma synchronous = full`.execute(database.sql);
  }
  await database.write(async (sql) => {
    const version = await readFormat({ ...database, sql });
    await raw`create table if not exists format (version integer not null)`.execute(sql);
    await applyMigrations(sql, database.engine, version, FORMAT);
    // Written even when it is unchanged, so that a read-only database is found now and not after a game.
    await sql.deleteFrom("format").execute();
    await sql.insertInto("format").values({ version: FORMAT }).execute();
  });
}
