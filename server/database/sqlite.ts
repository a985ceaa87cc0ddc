import { once } from "node:events";
import { resolve } from "node:path";
import { Worker } from "node:worker_threads";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type QueryResult,
  sql as raw,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { causeOf, codeOf } from "../common/errors.ts";
import type { Database, Schema } from "./database.ts";
import { lockFileBeside } from "./process-lock.ts";

type Answer<Row> = { rows: Row[] } | { failure: { message: string; code?: string } };

/** Kysely's way to a SQLite file: one connection, on a thread of its own, lent to one caller at a time. */
class ThreadDriver implements Driver, DatabaseConnection {
  private readonly workerData: { file: string; isReadOnly: boolean };
  private thread: Worker | undefined;
  private lastTurn = Promise.resolve();
  private endTurn = (): void => {};

  constructor(file: string, isReadOnly: boolean) {
    this.workerData = { file, isReadOnly };
  }

  async init(): Promise<void> {
    this.thread = new Worker(new URL("./sqlite-thread.js", import.meta.url), {
      workerData: this.workerData,
      execArgv: [],
    });
    this.thread.once("exit", () => (this.thread = undefined));
  }

  acquireConnection(): Promise<DatabaseConnection> {
    return new Promise((lend) => {
      const takeTurn = (endTurn: () => void) => {
        this.endTurn = endTurn;
        lend(this);
      };
      this.lastTurn = this.lastTurn.then(() => new Promise<void>(takeTurn));
    });
  }

  async releaseConnection(): Promise<void> {
    this.endTurn();
  }

  async executeQuery<Row>({ sql, parameters, query }: CompiledQuery): Promise<QueryResult<Row>> {
    if (!this.thread) throw new Error("The database is closed.");
    const returnsRows = query.kind === "SelectQueryNode" || ("returning" in query && Boolean(query.returning));
    this.thread.postMessage({ sql, parameters, returnsRows });
    const [answer] = (await once(this.thread, "message")) as [Answer<Row>];
    if ("failure" in answer) throw Object.assign(new Error(answer.failure.message), { code: answer.failure.code });
    return answer;
  }

  streamQuery(): never {
    throw new Error("Read in pages instead, so that others get a turn.");
  }

  async beginTransaction(): Promise<void> {
    try {
      await this.executeQuery(CompiledQuery.raw("begin immediate"));
    } catch (error) {
      // Kysely does not, though the thread may have failed after it took the lock.
      await this.rollbackTransaction();
      throw error;
    }
  }

  async commitTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw("commit"));
  }

  async rollbackTransaction(): Promise<void> {
    // After a full disk SQLite has already rolled back, and that is the failure worth reporting.
    await this.executeQuery(CompiledQuery.raw("rollback")).catch(() => {});
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    await this.thread?.terminate();
    this.endTurn();
  }
}

export function sqliteIn(folder: string, isReadOnly: boolean): Database {
  const file = resolve(folder, "nsnipes.db");
  const sql = new Kysely<Schema>({
    dialect: {
      createDriver: () => new ThreadDriver(file, isReadOnly),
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
    read: (work) =>
      sql.connection().execute(async (sql) => {
        await raw`begin`.execute(sql);
        return work(sql).finally(() => raw`rollback`.execute(sql));
      }),
    lockProcess: () => lockFileBeside(file),
    isBusy: (error) => codeOf(error).startsWith("SQLITE_BUSY"),
    advice(error) {
      if (/MODULE_NOT_FOUND|DLOPEN/.test(codeOf(error)) || /unsupported/.test(causeOf(error)))
        return `SQLite (libsql) has no build here for ${process.platform} on ${process.arch}. Use an x64 Node.js, or set DATABASE_URL.`;
      return /NOTADB|CORRUPT/.test(codeOf(error))
        ? "Restore that file from a backup, or move it away to start afresh."
        : `Set DATA_DIR to a folder that this user can ${isReadOnly ? "read" : "write to"}, or set DATABASE_URL.`;
    },
  };
}
