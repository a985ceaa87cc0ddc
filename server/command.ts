#!/usr/bin/env node
import { parseArgs } from "node:util";

declare const VERSION: string;

const USAGE = `Usage: nsnipes-server [COMMAND]

Serves NSnipes to browsers and terminals.

  scores         List, remove, export or import scores: see nsnipes-server scores --help.
  backup FILE    Write everything that is stored to FILE.
  restore FILE   Put it back: see nsnipes-server restore --help.
  -h, --help     Show this text.
  -v, --version  Show the version.

Settings come from the environment, or from .env in the working folder:
  PORT           The port to listen on (2567).
  HOST           The address to listen on (all of them).
  DATA_DIR       The folder for the scores (./data).
  DATABASE_URL   A PostgreSQL database to keep them in instead.
The package's docs/hosting.md has the rest.`;

const run = (bundle: string) => import(new URL(bundle, import.meta.url).href);

function readOptions() {
  try {
    return parseArgs({ options: { help: { type: "boolean", short: "h" }, version: { type: "boolean", short: "v" } } });
  } catch (error) {
    console.error(`${(error as Error).message.split(". ")[0]}. See nsnipes-server --help.`);
    process.exit(1);
  }
}

if (process.argv[2] === "scores") {
  process.argv.splice(2, 1);
  await run("scores.js");
} else if (process.argv[2] === "backup" || process.argv[2] === "restore") {
  await run("backup.js");
} else {
  const { help, version } = readOptions().values;
  if (help || version) console.log(help ? USAGE : VERSION);
  else await run("server.js");
}
