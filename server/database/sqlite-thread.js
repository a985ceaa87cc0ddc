// libsql blocks its thread, so it has one of its own. This is JavaScript because Node starts it without a loader.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import Database from "libsql";

/** Short, since a thread that is waiting cannot be stopped. */
const LOCK_WAIT_MS = 1000;

/** @type {Database.Database | undefined} */
let database;

/** @param {string} file */
function open(file) {
  mkdirSync(dirname(file), { recursive: true });
  return new Database(file, { timeout: LOCK_WAIT_MS });
}

/** @param {{ sql: string, parameters: unknown[], returnsRows: boolean }} query */
function run({ sql, parameters, returnsRows }) {
  database ??= open(workerData);
  if (returnsRows) return database.prepare(sql).all(parameters);
  // A prepared statement that found the file locked stays unfinished, and would hold up later commits.
  if (parameters.length === 0) database.exec(sql);
  else database.prepare(sql).run(parameters);
  return [];
}

parentPort?.on("message", (query) => {
  try {
    parentPort?.postMessage({ rows: run(query) });
  } catch (error) {
    const { message, code } = /** @type {NodeJS.ErrnoException} */ (error);
    parentPort?.postMessage({ failure: { message, code } });
  }
});
