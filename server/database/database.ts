import type { Generated, Kysely } from "kysely";
import type { Table } from "../../shared/protocol/scores.ts";

export interface ScoreRow {
  key: string;
  /** Names everything that it is ranked against. */
  board: string;
  /** The UTC day that it counts for, and the Monday of that week. */
  day: string;
  week: string;
  game: string;
  table_name: Table;
  mode: string;
  initials: string;
  score: number;
  level: number;
  start_level: number;
  players: number;
  seconds: number;
  ended_at: number;
  is_unfinished: number;
  device: string | null;
  replay: string | null;
}

export interface Schema {
  format: { version: number };
  scores: ScoreRow & { id: Generated<number> };
  /** How many results have each score, so that an all-time rank need not count every row above it. */
  tallies: { board: string; score: number; results: number };
  games: {
    id: string;
    /** The ID of the lock of the process that runs it, or 0. */
    owner: number;
    summary: string;
    exact_release: string | null;
    exact: string | null;
    /** How long its round has been played. */
    seconds: number;
    expires_at: number;
  };
  replays: {
    id: string;
    game_id: string;
    /** Whether anyone has opened it, or why it has no chunks. */
    status: "unopened" | "opened" | "refused" | "removed";
    version: number;
    /** JSON. */
    round: string;
    chunks: number;
    bytes: number;
    recorded_at: number;
  };
  replay_chunks: {
    replay: string;
    /** From 0. */
    place: number;
    /** Lets a write be tried again without adding the chunk twice. */
    key: string;
    /** JSON. */
    summary: string;
    /** In gzip. */
    data: Uint8Array;
  };
  /** Games that release 0.1.0 saved. They move to `games` when they are found. */
  saved_games: { id: string; shape: string; data: string; saved_at: number; is_claimed: number };
}

export type Sql = Kysely<Schema>;

/** For a query whose table is known only when it runs. */
export type AnyTables = Kysely<Record<string, Record<string, unknown>>>;

/** Rows in one statement: well within the number of parameters that either database allows. */
export const LARGEST_BATCH = 500;

/** All that differs between SQLite and PostgreSQL. */
export interface Database {
  readonly engine: "sqlite" | "postgres";
  /** For messages, so it holds no password. */
  readonly place: string;
  readonly sql: Sql;
  /** A durable transaction. Among all processes, only one runs at a time. */
  write<Value>(work: (sql: Sql) => Promise<Value>): Promise<Value>;
  /** Sees the database as it was at one moment, while others write. */
  read<Value>(work: (sql: Sql) => Promise<Value>): Promise<Value>;
  lockProcess(): Promise<ProcessLock>;
  /** Whether this failure only means that another process was writing. */
  isBusy(error: unknown): boolean;
  /** Which setting to look at, after this failure to open. */
  advice(error: unknown): string;
}

/** Held for as long as a process lives, even a frozen one, so others can tell dead from slow without a clock. */
export interface ProcessLock {
  readonly id: number;
  /** Called when the lock is held again, after the database had lost it. */
  onRegained?: () => void;
  isAlive(id: number): Promise<boolean>;
  release(): Promise<void>;
}
