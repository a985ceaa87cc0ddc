import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { createGunzip, createGzip } from "node:zlib";
import { loadConfig } from "../common/config.ts";
import { codeOf, SetupError } from "../common/errors.ts";
import { backUp, type Counts, restore } from "../database/backup.ts";
import { openDatabase, openReadOnly, retryWhileBusy } from "../database/open.ts";
import { counted, onFile, pathOf, runCommand, toNewFile, using } from "./common.ts";

const USAGE = `Usage: nsnipes-server backup FILE     or: npm run backup -- FILE
       nsnipes-server restore FILE    or: npm run restore -- FILE

  backup     Write every score, stored game and replay to a new FILE. The server may be running.
  restore    Put them in an empty database, of either kind. Stop the server first.
  --replace  Let restore delete what the database holds.

The database is the server's: DATABASE_URL, or else DATA_DIR, from the environment or .env.`;

const describe = ({ scores, games, saved_games, replays }: Counts): string =>
  `${counted(scores, "score")}, ${counted(games + saved_games, "game")} and ${counted(replays, "replay")}`;

const backUpTo = (path: string): Promise<string> =>
  using(openReadOnly(loadConfig()), async (database) => {
    const counts = await toNewFile(path, (file) =>
      backUp(database, (lines) => pipeline(lines, createGzip({ level: 1 }), file)),
    );
    return `Backed up ${describe(counts)} from ${database.place}.`;
  });

async function* linesIn(path: string): AsyncGenerator<string> {
  const input = createGunzip();
  createReadStream(path)
    .on("error", (error) => input.destroy(error))
    .pipe(input);
  try {
    yield* createInterface({ input });
  } catch (error) {
    // The file is cut short, or is not gzip. An empty line is refused as damage.
    if (!codeOf(error).startsWith("Z_")) throw error;
    yield "";
  }
}

const restoreFrom = (path: string, replaces: boolean): Promise<string> =>
  using(openDatabase(loadConfig()), async (database) => {
    const counts = await onFile(
      "read",
      path,
      retryWhileBusy(database, () => restore(database, () => linesIn(path), replaces)),
    );
    return `Restored ${describe(counts)} into ${database.place}.`;
  });

await runCommand(USAGE, (args) => {
  const { values, positionals } = parseArgs({
    args,
    options: { replace: { type: "boolean" } },
    allowPositionals: true,
  });
  const [command, name, ...others] = positionals;
  if (!name || others.length > 0) throw new SetupError(USAGE);
  return command === "backup" ? backUpTo(pathOf(name)) : restoreFrom(pathOf(name), values.replace ?? false);
});
