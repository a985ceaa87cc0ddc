// Ways to look at a SQLite file without changing it. They run on the database's thread.
import { renameSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import Database from "libsql";

/** Short, since a thread that is waiting cannot be stopped. */
export const LOCK_WAIT_MS = 1000;

/** URI parameters. */
const WITHOUT_JOURNAL = "immutable=1";
const WITH_JOURNAL = "mode=ro";
const WITHOUT_LOCKS = "mode=ro&vfs=unix-none";

const GENERATION = "pragma file.user_version";

/** @typedef {Database.Database} Connection */

/** @param {string} path */
export const stat = (path) => statSync(path, { throwIfNoEntry: false });

/** @param {Connection} connection @param {string} pragma @returns {any} */
export const ask = (connection, pragma) => connection.prepare(`pragma ${pragma}`).pluck().all()[0];

/** Files are attached to it. Detaching closes a file at once, while libsql's `close` waits for garbage collection. */
const reader = new Database(":memory:", { timeout: LOCK_WAIT_MS });

/** @param {string} file @param {string} parameters */
function attach(file, parameters) {
  // In exclusive mode, the index of the write-ahead log is kept in memory instead of a file.
  ask(reader, `locking_mode = ${parameters === WITHOUT_LOCKS ? "exclusive" : "normal"}`);
  reader.exec(`attach '${pathToFileURL(file).href.replaceAll("'", "''")}?${parameters}' as file`);
}

/** Returns whether it holds locks, which it cannot on a disk that is read-only or full. @param {string} file */
function attachWithJournal(file) {
  try {
    attach(file, WITH_JOURNAL);
    return true;
  } catch (error) {
    if (!/CANTOPEN|IOERR|READONLY_(?!ROLLBACK)/.test(Object(error).code)) throw error;
    attach(file, stat(`${file}-wal`)?.size ? WITHOUT_LOCKS : WITHOUT_JOURNAL);
    return false;
  }
}

/**
 * The first value that a query returns, or nothing if the file is damaged or empty.
 * @param {string} file @param {boolean} hasJournal @param {string} query @returns {any}
 */
function inspect(file, hasJournal, query) {
  let isAttached = false;
  try {
    if (hasJournal) attachWithJournal(file);
    else attach(file, WITHOUT_JOURNAL);
    isAttached = true;
    return reader.prepare(query).pluck().all()[0];
  } catch (error) {
    const { code, message } = Object(error);
    if (/CORRUPT|NOTADB|READONLY_ROLLBACK/.test(code) || /no such table/.test(message)) return undefined;
    throw error;
  } finally {
    if (isAttached) reader.exec("detach file");
  }
}

/** A count in the file's header. The first commit to each write-ahead log adds one. @param {string} file */
export const generationOf = (file) => inspect(file, false, GENERATION);

/** @param {string} file @param {boolean} hasJournal */
const isSound = (file, hasJournal) => inspect(file, hasJournal, "pragma file.integrity_check(1)") === "ok";

/** A score's ID is never given out again, so a file's own journal agrees on its last one. @param {string} file */
function agreeOnLastScore(file) {
  const id = inspect(file, false, "select max(id) from scores");
  if (!id) return true;
  const key = (/** @type {boolean} */ hasJournal) =>
    inspect(file, hasJournal, `select key from scores where id = ${id}`);
  const lastIdGiven = inspect(file, true, "select seq from file.sqlite_sequence where name = 'scores'");
  // With the journal, it may have been removed.
  return lastIdGiven >= id && [undefined, key(false)].includes(key(true));
}

/**
 * The journal that a killed process left, if the file has been replaced since, as by a backup. SQLite would apply it
 * regardless, and ruin the backup.
 * @param {string} file
 */
function foreignJournalOf(file) {
  const journal = [`${file}-wal`, `${file}-journal`].find((path) => stat(path)?.size);
  if (!journal || !stat(file)) return undefined;
  const lastChanges = () => [file, journal].map((path) => stat(path)?.mtimeMs).join();
  const before = lastChanges();
  const ahead = inspect(file, true, GENERATION) - generationOf(file);
  // It is level if a checkpoint had begun, or its writer kept no count: format 2, or another program.
  const belongs = ahead === 1 || (ahead === 0 && agreeOnLastScore(file) && isSound(file, true));
  if (belongs || !isSound(file, false)) return undefined;
  // Files that have changed meanwhile are in use, so they belong together.
  return lastChanges() === before ? journal : undefined;
}

/** @param {string} file */
export function setAsideForeignJournal(file) {
  const journal = foreignJournalOf(file);
  if (journal) renameSync(journal, `${journal}.unused`);
}

/** Needs no room or right to write. @param {string} file */
export function openReadOnly(file) {
  if (stat(`${file}-wal`) && !foreignJournalOf(file)) return { connection: reader, hasLocks: attachWithJournal(file) };
  attach(file, WITHOUT_JOURNAL);
  return { connection: reader, hasLocks: false };
}
