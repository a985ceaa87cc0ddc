import { createReadStream, createWriteStream, fstatSync } from "node:fs";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { GAME_NAMES } from "../../shared/games/index.ts";
import { INITIALS } from "../../shared/protocol/request.ts";
import { loadConfig } from "../common/config.ts";
import { SetupError } from "../common/errors.ts";
import { wholeNumberText } from "../common/validation.ts";
import type { Database, Sql } from "../database/database.ts";
import { openDatabase, openReadOnly, retryWhileBusy } from "../database/open.ts";
import { removeReplay } from "../replays/tables.ts";
import { dayOf, unpacked } from "../scores/rows.ts";
import { exportScores, importScores, readImport } from "../scores/transfer.ts";
import { removeEntry } from "../scores/writing.ts";
import { counted, onFile, pathOf, runCommand, toNewFile, using } from "./common.ts";

const USAGE = `Usage: npm run scores -- COMMAND
       nsnipes-server scores COMMAND

  list           Show the latest 50, with their IDs. Narrow them with --initials XX, --game NAME and
                 --day 2027-01-02 (UTC), and show more with --limit N.
  export [FILE]  Write every score to a new FILE, one JSON object a line.
                 Without FILE they go to standard output: use npm run --silent.
  import FILE    Add the scores in FILE, or in standard input for "-". A bad line stops them all.
                 Importing the same scores again changes nothing.
  remove ID      Remove the entry that has this "id" in /api/scores, and its replay.
  remove --initials XX
                 Remove all entries with those initials, and their replays. It takes --game and --day too.
  remove --replay LINK
                 Remove a replay alone.

The database is the server's: DATABASE_URL, or else DATA_DIR, from the environment or .env.
The server may be running.`;

const REMOVED_AT_ONCE = 100;

const word = v.pipe(v.string(), v.trim(), v.toLowerCase());
const Options = v.object({
  initials: v.optional(v.pipe(word, v.toUpperCase(), v.regex(INITIALS, "must be two letters or digits"))),
  game: v.optional(v.pipe(word, v.picklist(GAME_NAMES, `must be one of ${GAME_NAMES.join(", ")}`))),
  day: v.optional(
    v.pipe(
      word,
      v.transform((day) => (day === "today" ? dayOf(Date.now()) : day)),
      v.isoDate("must be today, or a date such as 2027-01-02"),
    ),
  ),
  limit: wholeNumberText(50, 1, 100_000),
});
type Filter = Omit<v.InferOutput<typeof Options>, "limit">;

const filtered = (sql: Sql, filter: Filter) => sql.selectFrom("scores").where((eb) => eb.and(filter));

/** When it is a file, `process.stdout` does not notice a write that only partly fits. */
const standardOutput = () => (fstatSync(1).isFile() ? createWriteStream("", { fd: 1 }) : process.stdout);

const exportTo = (name: string): Promise<string> =>
  using(openReadOnly(loadConfig()), async (database) => {
    const count = await (name === "-"
      ? onFile("write", "standard output", exportScores(database, standardOutput()))
      : toNewFile(pathOf(name), (file) => exportScores(database, file)));
    return `Exported ${counted(count, "score")} from ${database.place}.`;
  });

async function importFrom(name: string): Promise<string> {
  const config = loadConfig();
  const input = name === "-" ? process.stdin : createReadStream(pathOf(name));
  const checked = await onFile("read", pathOf(name), readImport(createInterface({ input, crlfDelay: Infinity })));
  return using(openDatabase(config), async (database) => {
    const saved = await importScores(database, checked);
    const others = checked.count > saved ? ` It already had the other ${checked.count - saved}.` : "";
    return `Imported ${counted(saved, "score")} into ${database.place}.${others}`;
  });
}

async function list(filter: Filter, limit: number): Promise<string> {
  return using(openReadOnly(loadConfig()), async ({ sql }) => {
    const rows = await filtered(sql, filter)
      .selectAll()
      .orderBy("id", "desc")
      .limit(limit + 1)
      .execute();
    for (const row of rows.slice(0, limit)) {
      const { id, day, initials, game, table_name, score } = unpacked(row.game, row);
      console.log(
        `${String(id).padStart(8)}  ${day}  ${initials}  ${game.padEnd(8)}${table_name.padEnd(7)}${String(score).padStart(8)}`,
      );
    }
    return rows.length > limit
      ? `These are the latest ${limit}. Raise --limit for more.`
      : `Found ${counted(rows.length, "score")}.`;
  });
}

/** Opening a database for writing would create one that is missing. */
async function changing<Value>(work: (write: Database["write"], database: Database) => Promise<Value>): Promise<Value> {
  const config = loadConfig();
  await (await openReadOnly(config)).sql.destroy();
  return using(openDatabase(config), (database) =>
    work((change) => retryWhileBusy(database, () => database.write(change)), database),
  );
}

function removeOne(id: string): Promise<string> {
  if (!/^\d{1,15}$/.test(id)) throw new SetupError(`An ID is a whole number, as in /api/scores, and "${id}" is not.`);
  return changing(async (write, { place }) => {
    const entry = await write((sql) => removeEntry(sql, Number(id)));
    if (!entry) throw new SetupError(`There is no entry ${id} in ${place}.`);
    return `Removed entry ${id}: ${entry.initials}, ${unpacked(entry.game, entry).score} points on ${entry.day}.`;
  });
}

const removeAll = (filter: Filter): Promise<string> =>
  changing(async (write, { sql }) => {
    const rows = await filtered(sql, filter).select("id").execute();
    for (let first = 0; first < rows.length; first += REMOVED_AT_ONCE) {
      await write(async (sql) => {
        for (const { id } of rows.slice(first, first + REMOVED_AT_ONCE)) await removeEntry(sql, id);
      });
    }
    return `Removed ${counted(rows.length, "score")} of ${filter.initials}. To keep them out, add ${filter.initials} to BLOCKED_INITIALS.`;
  });

const removeReplayAt = (link: string): Promise<string> =>
  changing(async (write, { place }) => {
    const id = link
      .trim()
      .replace(/^.*\/replay\/|[/?].*$/gi, "")
      .toLowerCase();
    if (!(await write((sql) => removeReplay(sql, id)))) throw new SetupError(`There is no replay ${id} in ${place}.`);
    return `Removed replay ${id}.`;
  });

await runCommand(USAGE, (args) => {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    args,
    options: { initials: text, game: text, day: text, limit: text, replay: text },
    allowPositionals: true,
  });
  const [command, argument, ...others] = positionals;
  const { success, output, issues } = v.safeParse(Options, values, { abortEarly: true });
  if (!success) throw new SetupError(`--${v.getDotPath(issues[0])} ${issues[0].message}.`);
  const { limit, ...filter } = output;
  if (others.length === 0 && Object.keys(values).length === 0) {
    if (command === "export") return exportTo(argument ?? "-");
    if (command === "import" && argument) return importFrom(argument);
    if (command === "remove" && argument) return removeOne(argument);
  }
  if (command === "list" && !argument) return list(filter, limit);
  if (command === "remove" && !argument && values.replay) return removeReplayAt(values.replay);
  if (command === "remove" && !argument && filter.initials) return removeAll(filter);
  throw new SetupError(USAGE);
});
