import { execFile } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "./environment.ts";

export const run = promisify(execFile);

/** For npm. */
export const QUIETLY = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];

/** Returns a folder like a fresh clone, with the changes that are not yet committed. */
export async function copyCheckout(): Promise<string> {
  const folder = temporaryFolder();
  const { stdout } = await run("git", ["ls-files", "--cached", "--others", "--exclude-standard"]);
  for (const file of stdout.split("\n").filter(existsSync)) cpSync(file, join(folder, file));
  return folder;
}
