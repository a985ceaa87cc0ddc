import { randomInt } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type Sqlite from "libsql";
import pg from "pg";
import { codeOf } from "../common/errors.ts";
import type { ProcessLock, Sql } from "./database.ts";

const newId = (): number => randomInt(2 ** 32, 2 ** 48);

/** Each process keeps an empty SQLite file locked. The system unlocks it when the process ends. */
export async function lockFileBeside(databaseFile: string): Promise<ProcessLock> {
  // Not at the top, since it throws on a machine that it has no binary for, where PostgreSQL would still do.
  const { default: Sqlite } = await import("libsql");
  const folder = join(dirname(databaseFile), "processes");
  const fileOf = (id: number) => join(folder, String(id));
  const take = (id: number) => {
    const file = new Sqlite(fileOf(id), { timeout: 0 });
    try {
      file.exec("pragma journal_mode = off; begin exclusive");
      return file;
    } catch (error) {
      file.close();
      if (codeOf(error).startsWith("SQLITE_BUSY")) return undefined;
      throw error;
    }
  };
  const drop = (id: number, file: Sqlite.Database | undefined) => {
    file?.close();
    if (file) rmSync(fileOf(id), { force: true });
    return file !== undefined;
  };
  const isAlive = async (id: number) => existsSync(fileOf(id)) && !drop(id, take(id));

  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) await isAlive(Number(name));
  for (;;) {
    const id = newId();
    const own = take(id);
    // A process that starts at the same moment may have taken the new file for a dead one's.
    if (own && existsSync(fileOf(id))) return { id, isAlive, release: async () => void drop(id, own) };
  }
}

const KEEP_ALIVE_MS = 2000;
const RELOCK_MS = 250;
/** When the database restarts, every lock is free until its process takes it again. */
const SECOND_LOOK_MS = 6 * RELOCK_MS;

/** An advisory lock in an open transaction, which a connection pooler cannot hand to anyone else. */
export class AdvisoryLock implements ProcessLock {
  readonly id = newId();
  onRegained?: () => void;
  private readonly config: pg.ClientConfig;
  private readonly sql: Sql;
  private readonly released = new AbortController();
  private holding: Promise<void> | undefined;

  private constructor(config: pg.ClientConfig, sql: Sql) {
    this.config = config;
    this.sql = sql;
  }

  static async take(config: pg.ClientConfig, sql: Sql): Promise<ProcessLock> {
    const lock = new AdvisoryLock(config, sql);
    await new Promise<void>((taken, failed) => {
      lock.holding = lock
        .hold(taken)
        .catch(failed)
        .then(() => lock.keepRetaking());
    }).catch((error) => {
      lock.released.abort();
      throw error;
    });
    return lock;
  }

  async isAlive(id: number): Promise<boolean> {
    const isHeld = async () => {
      const query = this.sql.selectNoFrom((eb) =>
        eb.fn<boolean>("pg_try_advisory_xact_lock_shared", [eb.cast(eb.val(id), "bigint")]).as("isFree"),
      );
      return !(await query.executeTakeFirstOrThrow()).isFree;
    };
    return (await isHeld()) || sleep(SECOND_LOOK_MS).then(isHeld);
  }

  async release(): Promise<void> {
    this.released.abort();
    await this.holding;
  }

  private async keepRetaking(): Promise<void> {
    while (!this.released.signal.aborted) {
      await this.hold(() => this.onRegained?.()).catch(() => sleep(RELOCK_MS));
    }
  }

  /** Rejects when the connection is lost, or the lock is released. */
  private async hold(onTaken: () => void): Promise<void> {
    const client = new pg.Client(this.config);
    const lost = new AbortController();
    client.on("error", () => lost.abort());
    try {
      await client.connect();
      // The timeout frees the lock of a machine that vanishes without closing its connection.
      await client.query(
        `begin; set local idle_in_transaction_session_timeout = '60s'; select pg_advisory_xact_lock(${this.id})`,
      );
      onTaken();
      const signal = AbortSignal.any([lost.signal, this.released.signal]);
      for (;;) await sleep(KEEP_ALIVE_MS, undefined, { signal }).then(() => client.query("select 1"));
    } finally {
      // The lock is free once the database has closed its end. A connection that was lost may never say so.
      const closed = client.end();
      if (this.released.signal.aborted) await closed;
    }
  }
}
