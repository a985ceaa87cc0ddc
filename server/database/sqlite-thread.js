// libsql blocks its thread, so it has one of its own. This is JavaScript because Node starts it without a loader.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import Database from "libsql";
import { ask, generationOf, LOCK_WAIT_MS, openReadOnly, setAsideForeignJournal, stat } from "./sqlite-file.js";

/** @type {{ file: string, isReadOnly: boolean }} */
const { file, isReadOnly } = workerData;

/** @type {{ connection: Database.Database, hasLocks: boolean, identity: string } | undefined} */
let opened;
let isOverwritten = false;

function openForWriting() {
  mkdirSync(dirname(file), { recursive: true });
  setAsideForeignJournal(file);
  return { connection: new Database(file, { timeout: LOCK_WAIT_MS }), hasLocks: true };
}

/** Without locks, any change to the file may spoil a read. @param {boolean} hasLocks */
function identify(hasLocks) {
  const { dev, ino, mtimeMs } = stat(file) ?? {};
  return [dev, ino, hasLocks || mtimeMs].join();
}

function open() {
  const access = isReadOnly ? openReadOnly(file) : openForWriting();
  return { ...access, identity: identify(access.hasLocks) };
}

/** SQLite would go on with a file that nobody can open again. */
function requireSameFile() {
  if (!opened || (!isOverwritten && identify(opened.hasLocks) === opened.identity)) return;
  throw new Error(`${file} was deleted or changed while it was open. Start NSnipes again`);
}

/** Runs under the write lock. @param {Database.Database} connection */
function advanceGeneration(connection) {
  if (stat(`${file}-wal`)?.size !== 0) return;
  const generation = ask(connection, "user_version");
  // The connection answers from its cache, so it does not see a file that was copied over this one.
  isOverwritten = generation !== generationOf(file);
  if (!isOverwritten) connection.exec(`pragma user_version = ${(generation + 1) | 0}`);
}

/** Moves each commit into the file itself, so that a copy of that one file is whole. @param {Database.Database} connection */
function checkpoint(connection) {
  try {
    connection.exec("pragma wal_checkpoint(truncate)");
  } catch {
    // The commit is safe in the log, and the next checkpoint takes it along.
  }
}

/** @param {{ sql: string, parameters: unknown[], returnsRows: boolean }} query */
function run({ sql, parameters, returnsRows }) {
  opened ??= open();
  const { connection } = opened;
  if (sql !== "rollback") requireSameFile();
  /** @type {unknown[]} */
  let rows = [];
  if (returnsRows) rows = connection.prepare(sql).all(parameters);
  // A prepared statement that found the file locked stays unfinished, and would hold up later commits.
  else if (parameters.length === 0) connection.exec(sql);
  else connection.prepare(sql).run(parameters);

  if (sql === "begin immediate") advanceGeneration(connection);
  else if (!connection.inTransaction && !sql.startsWith("select")) checkpoint(connection);
  requireSameFile();
  return rows;
}

parentPort?.on("message", (query) => {
  try {
    parentPort?.postMessage({ rows: run(query) });
  } catch (error) {
    const { message, code } = /** @type {NodeJS.ErrnoException} */ (error);
    parentPort?.postMessage({ failure: { message, code } });
  }
});
