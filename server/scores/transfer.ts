import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Result } from "../../shared/protocol/scores.ts";
import { SetupError } from "../common/errors.ts";
import type { Database } from "../database/database.ts";
import { readResults } from "./reading.ts";
import { checkResult } from "./validation.ts";
import { saveResults } from "./writing.ts";

/** Writes one result a line, as JSON, and returns how many. */
export async function exportScores(database: Database, output: Writable): Promise<number> {
  let count = 0;
  await pipeline(async function* () {
    for await (const results of readResults(database.sql)) {
      count += results.length;
      yield results.map((result) => `${JSON.stringify(result)}\n`).join("");
    }
  }, output);
  return count;
}

function resultIn(line: string, lineNumber: number): Result {
  const refusal = (problem: string) => new SetupError(`Line ${lineNumber}: ${problem}. Nothing was imported.`);
  let json: { unsaved?: unknown } | null;
  try {
    json = JSON.parse(line);
  } catch {
    throw refusal("it must be one whole JSON object, in UTF-8");
  }
  const checked = checkResult(json?.unsaved ?? json);
  if (typeof checked === "string") throw refusal(checked);
  return checked;
}

/** All or nothing. It takes an export, and the lines that a server prints for results that it could not save. */
export async function importScores(
  database: Database,
  readLines: () => AsyncIterable<string> | Iterable<string>,
): Promise<{ read: number; saved: number }> {
  let read = 0;
  async function* results(): AsyncGenerator<Result> {
    let lineNumber = 0;
    for await (const line of readLines()) {
      lineNumber++;
      // This also drops a byte order mark.
      const text = line.trim();
      if (text === "") continue;
      read++;
      yield resultIn(text, lineNumber);
    }
  }
  const saved = await database.write((sql) => saveResults(sql, results()));
  return { read, saved };
}
