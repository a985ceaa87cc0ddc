import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { sql } from "kysely";
import type { ScoreSettings } from "../../server/common/config.ts";
import { openDatabase } from "../../server/database/open.ts";
import { LAST_PLACE } from "../../server/scores/reading.ts";
import { Scores } from "../../server/scores/scores.ts";
import { importScores, readImport } from "../../server/scores/transfer.ts";
import { snipes } from "../../shared/games/snipes/game.ts";
import type { TableQuery } from "../../shared/protocol/scores.ts";
import { PERIODS, STARTS } from "../../shared/protocol/scores.ts";
import { between, chance, pick, seeded } from "../../shared/random.ts";
import { NOON, result, SOLO } from "../fixtures/results.ts";
import { run } from "../support/checkout.ts";
import { temporaryFolder } from "../support/environment.ts";
import { hasPostgres, Postgres } from "../support/postgres.ts";
import { percentile, type Report } from "./report.ts";

const DAY_MS = 86_400_000;

/** Lopsided on purpose: most on one table, a tenth from today, and low scores the most common. */
function* history(rows: number): Generator<string> {
  const random = seeded(1);
  for (let row = 0; row < rows; row++) {
    const score = 1 + Math.floor(50_000 * (between(random, 0, 99_999) / 100_000) ** 4);
    const endedAt = NOON - Math.floor(365 * DAY_MS * Math.max(0, 0.9 - row / rows)) - between(random, 0, 3_600_000);
    const elsewhere = chance(random, 0.2) && {
      table: pick(random, snipes.highScores.tables)!,
      startLevel: between(random, 1, 2),
    };
    yield JSON.stringify(result("AA", score, { key: randomUUID(), endedAt, ...elsewhere }));
  }
}

async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < 11) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return percentile(times, 0.5);
}

async function measure(report: Report, name: string, settings: ScoreSettings, rows: number): Promise<void> {
  report.heading(`High scores in ${name}, ${rows.toLocaleString("en")} rows`);
  const figure = (key: string, label: string, value: number, unit: string, atMost?: number) =>
    report.figure(`scores.${name.toLowerCase()}.${key}`, label, value, unit, atMost ? { atMost } : undefined);

  const database = await openDatabase(settings);
  const start = performance.now();
  await importScores(database, await readImport(history(rows)));
  figure("import", "Import", (performance.now() - start) / 1000, "s");

  const file = join(temporaryFolder(), "backup");
  for (const [command, ...options] of [["backup"], ["restore", "--replace"]] as const) {
    const start = performance.now();
    await run("node", ["dist/backup.js", command, file, ...options], {
      env: { ...process.env, DATABASE_URL: "", ...settings },
    });
    figure(command, `The ${command} command`, (performance.now() - start) / 1000, "s");
  }
  // PostgreSQL does this by itself within a minute or so.
  if (database.engine === "postgres") await sql`vacuum analyze`.execute(database.sql);
  await database.sql.destroy();
  const scores = await Scores.open(settings);
  async function slowestTable(changes: Partial<TableQuery>): Promise<number> {
    const queries = snipes.highScores.tables.flatMap((table) =>
      STARTS.flatMap((start) => PERIODS.map((period) => ({ table, start, period }))),
    );
    const times: number[] = [];
    for (const query of queries)
      times.push(await medianMs(() => scores.table({ ...SOLO, ...query, ...changes }, NOON)));
    return Math.max(...times);
  }
  figure("table", "First page of the slowest table and period (median)", await slowestTable({}), "ms", 20);
  figure("lastPage", "Last page, likewise", await slowestTable({ limit: 100, page: LAST_PLACE / 100 }), "ms", 20);

  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const record = (score: number) => medianMs(() => scores.record(result("ZZ", score, { endedAt: NOON + 1 })));
  figure("recordTop", "Save and rank a result in first place (median)", await record(60_000), "ms");
  figure("recordLast", "Save and rank a result in last place (median)", await record(1), "ms");
  figure("stall", "Longest event-loop delay meanwhile", delay.max / 1e6, "ms");
  delay.disable();
  await scores.close(5000);
}

export async function scoreTables(report: Report, isQuick: boolean): Promise<void> {
  const rows = isQuick ? 50_000 : 1_000_000;
  const DATA_DIR = await mkdtemp(join(tmpdir(), "nsnipes-bench-"));
  await measure(report, "SQLite", { DATA_DIR }, rows).finally(() => rm(DATA_DIR, { recursive: true }));

  if (!hasPostgres) return report.progress("PostgreSQL is not installed, so it is not measured");
  const postgres = new Postgres();
  try {
    await postgres.create();
    await measure(report, "PostgreSQL", { DATA_DIR, DATABASE_URL: await postgres.newDatabase() }, rows);
  } finally {
    await postgres.destroy();
  }
}
