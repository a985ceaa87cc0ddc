import { createReadStream, createWriteStream, existsSync, fstatSync, rmSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { loadConfig } from "../common/config.ts";
import { causeOf, codeOf, SetupError } from "../common/errors.ts";
import type { Database } from "../database/database.ts";
import { openDatabase, openReadOnly, retryWhileBusy } from "../database/open.ts";
import { unpacked } from "./rows.ts";
import { exportScores, importScores, readImport } from "./transfer.ts";
import { removeEntry } from "./writing.ts";

const USAGE = `Usage: npm run scores -- COMMAND
       nsnipes-server scores COMMAND

  export [FILE]  Write every score to a new FILE, one JSON object a line.
                 Without FILE they go to standard output: use npm run --silent.
  import FILE    Add the scores in FILE, or in standard input for "-". A bad line stops them all.
                 Importing the same scores again changes nothing.
  remove ID      Remove the entry that has this "id" in /api/scores, and its replay.

The database is the server's: DATABASE_URL, or else DATA_DIR, from the environment or .env.
The server may be running.`;

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
};

const scores = (count: number): string => `${count} ${count === 1 ? "score" : "scores"}`;

/** npm runs a script in the package's folder, wherever it was typed. */
const pathOf = (name: string): string => resolve(process.env.INIT_CWD ?? "", name);

/** Names the file in any failure of a system call. */
function onFile<Value>(verb: "read" | "write", path: string, work: Promise<Value>): Promise<Value> {
  return work.catch((error) => {
    if (!/^(open|read|write|fsync|rename)$/.test(error.syscall)) throw error;
    throw new SetupError(`Cannot ${verb} ${path}: ${FILE_PROBLEMS[codeOf(error)] ?? causeOf(error)}.`);
  });
}

async function using<Value>(opening: Promise<Database>, work: (database: Database) => Promise<Value>): Promise<Value> {
  const database = await opening;
  return work(database).finally(() => database.sql.destroy());
}

/** The file gets its name only once it is whole. */
async function exportToFile(database: Database, path: string): Promise<number> {
  if (existsSync(path)) throw new SetupError(`Cannot write ${path}: it already exists.`);
  const draft = `${path}.${process.pid}.partial`;
  const file = await open(draft, "wx");
  process.once("exit", () => rmSync(draft, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));
  const count = await exportScores(database, file.createWriteStream({ flush: true }));
  await rename(draft, path);
  return count;
}

/** When it is a file, `process.stdout` does not notice a write that only partly fits. */
const standardOutput = () => (fstatSync(1).isFile() ? createWriteStream("", { fd: 1 }) : process.stdout);

const exportTo = (name: string): Promise<string> =>
  using(openReadOnly(loadConfig()), async (database) => {
    const count = await (name === "-"
      ? onFile("write", "standard output", exportScores(database, standardOutput()))
      : onFile("write", pathOf(name), exportToFile(database, pathOf(name))));
    return `Exported ${scores(count)} from ${database.place}.`;
  });

async function importFrom(name: string): Promise<string> {
  const config = loadConfig();
  const input = name === "-" ? process.stdin : createReadStream(pathOf(name));
  const checked = await onFile("read", pathOf(name), readImport(createInterface({ input, crlfDelay: Infinity })));
  return using(openDatabase(config), async (database) => {
    const saved = await importScores(database, checked);
    const others = checked.count > saved ? ` It already had the other ${checked.count - saved}.` : "";
    return `Imported ${scores(saved)} into ${database.place}.${others}`;
  });
}

async function remove(id: string): Promise<string> {
  if (!/^\d{1,15}$/.test(id)) throw new SetupError(`An ID is a whole number, as in /api/scores, and "${id}" is not.`);
  const config = loadConfig();
  // Opening it for writing would create one that is missing.
  await (await openReadOnly(config)).sql.destroy();
  return using(openDatabase(config), async (database) => {
    const entry = await retryWhileBusy(database, () => database.write((sql) => removeEntry(sql, Number(id))));
    if (!entry) throw new SetupError(`There is no entry ${id} in ${database.place}.`);
    return `Removed entry ${id}: ${entry.initials}, ${unpacked(entry.game, entry).score} points on ${entry.day}.`;
  });
}

/** Returns what to tell the operator. */
function perform([command, argument, ...others]: string[]): Promise<string> {
  if (others.length === 0 && !argument?.startsWith("--")) {
    if (command === "export") return exportTo(argument ?? "-");
    if (command === "import" && argument) return importFrom(argument);
    if (command === "remove" && argument) return remove(argument);
  }
  throw new SetupError(USAGE);
}

async function run(words: string[]): Promise<void> {
  if (words.includes("--help") || words.includes("-h")) return console.log(USAGE);

  // Standard output is kept for the scores themselves.
  console.error(await perform(words));
}

await run(process.argv.slice(2)).catch((error) => {
  console.error(error instanceof SetupError ? error.message : `The command failed: ${causeOf(error)}`);
  process.exitCode = 1;
});
