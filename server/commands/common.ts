// What the operator's commands share.

import { existsSync, rmSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { resolve } from "node:path";
import type { Writable } from "node:stream";
import { causeOf, codeOf, SetupError } from "../common/errors.ts";
import type { Database } from "../database/database.ts";

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
};

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** npm runs a script in the package's folder, wherever it was typed. */
export const pathOf = (name: string): string => resolve(process.env.INIT_CWD ?? "", name);

/** Names the file in any failure of a system call. */
export function onFile<Value>(verb: "read" | "write", path: string, work: Promise<Value>): Promise<Value> {
  return work.catch((error) => {
    if (!/^(open|read|write|fsync|rename)$/.test(error.syscall)) throw error;
    throw new SetupError(`Cannot ${verb} ${path}: ${FILE_PROBLEMS[codeOf(error)] ?? causeOf(error)}.`);
  });
}

export async function using<Value>(
  opening: Promise<Database>,
  work: (database: Database) => Promise<Value>,
): Promise<Value> {
  const database = await opening;
  return work(database).finally(() => database.sql.destroy());
}

/** The file gets its name only once it is whole. */
export function toNewFile<Value>(path: string, write: (file: Writable) => Promise<Value>): Promise<Value> {
  const work = async () => {
    if (existsSync(path)) throw new SetupError(`Cannot write ${path}: it already exists.`);
    const draft = `${path}.${process.pid}.partial`;
    const file = await open(draft, "wx");
    process.once("exit", () => rmSync(draft, { force: true }));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));
    const value = await write(file.createWriteStream({ flush: true }));
    await rename(draft, path);
    return value;
  };
  return onFile("write", path, work());
}

/** `perform` returns what to tell the operator. That goes to standard error, which keeps standard output for data. */
export async function runCommand(usage: string, perform: (words: string[]) => Promise<string>): Promise<void> {
  const words = process.argv.slice(2);
  if (words.includes("--help") || words.includes("-h")) return console.log(usage);
  try {
    console.error(await perform(words));
  } catch (error) {
    console.error(
      error instanceof SetupError
        ? error.message
        : codeOf(error).startsWith("ERR_PARSE_ARGS")
          ? usage
          : `The command failed: ${causeOf(error)}`,
    );
    process.exitCode = 1;
  }
}
