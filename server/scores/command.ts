import { open } from "node:fs/promises";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { loadConfig } from "../common/config.ts";
import { causeOf, codeOf, SetupError } from "../common/errors.ts";
import type { Database } from "../database/database.ts";
import { openDatabase } from "../database/open.ts";
import { exportScores, importScores } from "./transfer.ts";
import { removeEntry } from "./writing.ts";

const USAGE = `Usage: npm run scores -- COMMAND
       nsnipes-server scores COMMAND

  export [FILE]  Write every score to a new FILE, one JSON object a line.
                 Without FILE they go to standard output: use npm run --silent.
  import FILE    Add the scores in FILE, or in standard input for "-": all of them or none.
                 Importing the same scores again changes nothing.
  remove ID      Remove the entry that has this "id" in /api/scores.

The database is the server's: DATABASE_URL, or else DATA_DIR, from the environment or .env.
The server may be running.`;

/** Returns what to tell the operator. */
type Task = (database: Database) => Promise<string>;

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EEXIST: "it already exists",
  EACCES: "permission is denied",
};

const scores = (count: number): string => `${count} ${count === 1 ? "score" : "scores"}`;

function openFile(name: string, flags: "r" | "wx") {
  // npm runs a script in the package's folder, wherever it was typed.
  const path = resolve(process.env.INIT_CWD ?? "", name);
  return open(path, flags).catch((error) => {
    const problem = FILE_PROBLEMS[codeOf(error)] ?? causeOf(error);
    throw new SetupError(`Cannot ${flags === "r" ? "read" : "write"} ${path}: ${problem}.`);
  });
}

function exportTo(name: string): Task {
  return async (database) => {
    const output = name === "-" ? process.stdout : (await openFile(name, "wx")).createWriteStream();
    return `Exported ${scores(await exportScores(database, output))} from ${database.place}.`;
  };
}

function importFrom(name: string): Task {
  return async (database) => {
    const input = name === "-" ? process.stdin : (await openFile(name, "r")).createReadStream();
    const { read, saved } = await importScores(database, () => createInterface({ input, crlfDelay: Infinity }));
    const others = read > saved ? ` It already had the other ${read - saved}.` : "";
    return `Imported ${scores(saved)} into ${database.place}.${others}`;
  };
}

function remove(id: string): Task {
  if (!/^\d{1,15}$/.test(id)) throw new SetupError(`An ID is a whole number, as in /api/scores, and "${id}" is not.`);
  return async (database) => {
    const entry = await database.write((sql) => removeEntry(sql, Number(id)));
    if (!entry) throw new SetupError(`There is no entry ${id} in ${database.place}.`);
    return `Removed entry ${id}: ${entry.initials}, ${entry.score} points on ${entry.day}.`;
  };
}

function taskFor([command, argument, ...others]: string[]): Task {
  if (others.length === 0 && !argument?.startsWith("--")) {
    if (command === "export") return exportTo(argument ?? "-");
    if (command === "import" && argument) return importFrom(argument);
    if (command === "remove" && argument) return remove(argument);
  }
  throw new SetupError(USAGE);
}

async function run(words: string[]): Promise<void> {
  if (words.includes("--help") || words.includes("-h")) return console.log(USAGE);
  const task = taskFor(words);
  const database = await openDatabase(loadConfig());
  // Standard output is kept for the scores themselves.
  console.error(await task(database).finally(() => database.sql.destroy()));
}

await run(process.argv.slice(2)).catch((error) => {
  console.error(error instanceof SetupError ? error.message : `The command failed: ${causeOf(error)}`);
  process.exitCode = 1;
});
