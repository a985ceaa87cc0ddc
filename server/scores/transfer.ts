import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync, inflateSync } from "node:zlib";
import type { Result } from "../../shared/protocol/scores.ts";
import { causeOf, SetupError } from "../common/errors.ts";
import type { Database } from "../database/database.ts";
import { retryWhileBusy } from "../database/open.ts";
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

/** An import is written in parts of this many results, so that it never holds the write lock for long. */
export const IMPORT_PART = 2000;
/** A process that waits for SQLite's lock asks for it every 100 ms. */
const PAUSE_MS = 120;

/** Results that have all been checked. They are compressed, so that millions fit in memory. */
export interface Import {
  parts: Buffer[];
  count: number;
}

/** Takes an export, and the lines that a server prints for results that it could not save. Throws at a bad line. */
export async function readImport(lines: AsyncIterable<string> | Iterable<string>): Promise<Import> {
  const parts: Buffer[] = [];
  const results: Result[] = [];
  const endPart = () => parts.push(deflateSync(JSON.stringify(results.splice(0)), { level: 1 }));
  let lineNumber = 0;
  let count = 0;
  for await (const line of lines) {
    lineNumber++;
    // This also drops a byte order mark.
    const text = line.trim();
    if (text === "") continue;
    count++;
    if (results.push(resultIn(text, lineNumber)) === IMPORT_PART) endPart();
  }
  if (results.length > 0) endPart();
  return { parts, count };
}

/** Returns how many were news. */
export async function importScores(database: Database, { parts }: Import): Promise<number> {
  let saved = 0;
  for (const [index, part] of parts.entries()) {
    if (index > 0) await sleep(PAUSE_MS);
    const results: Result[] = JSON.parse(inflateSync(part).toString());
    try {
      saved += await retryWhileBusy(database, () => database.write((sql) => saveResults(sql, results)));
    } catch (error) {
      throw new SetupError(
        `The database failed (${causeOf(error)}), with ${saved} imported. Import again for the rest.`,
      );
    }
  }
  return saved;
}
