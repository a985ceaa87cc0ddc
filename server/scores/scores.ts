import { setTimeout as sleep } from "node:timers/promises";
import type { Ranks, Result, ScorePage, TableQuery } from "../../shared/protocol/scores.ts";
import type { ScoreSettings } from "../common/config.ts";
import { causeOf } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { withTimeout } from "../common/timeout.ts";
import type { Database } from "../database/database.ts";
import { openDatabase } from "../database/open.ts";
import { readRanks, readTable } from "./reading.ts";
import { checkResult } from "./validation.ts";
import { saveResults } from "./writing.ts";

/** The longest wait is short enough for a few more tries during a shutdown. */
const RETRY = { firstMs: 100, longestMs: 2000 };

interface PendingResult {
  result: Result;
  announce(ranks: Ranks): void;
}

/** Past the logger, so that the line can be imported however the log is formatted. */
const printUnsaved = (result: Result): void => console.error(JSON.stringify({ unsaved: result }));

/** The high scores, as a running server uses them. */
export class Scores {
  readonly database: Database;
  private readonly unsaved: PendingResult[] = [];
  private readonly unranked: PendingResult[] = [];
  private working: Promise<void> | undefined;
  private isClosed = false;

  /** Migrates the database, or throws a SetupError that says what to mend. */
  static async open(settings: ScoreSettings): Promise<Scores> {
    return new Scores(await openDatabase(settings));
  }

  private constructor(database: Database) {
    this.database = database;
  }

  /** How many results are not yet durable. */
  get pending(): number {
    return this.unsaved.length;
  }

  /** Resolves once the result is durable, however long that takes. One that never is, is printed and never settles. */
  record(result: Result): Promise<Ranks> {
    return new Promise((announce) => {
      const checked = this.isClosed ? "the database is closed" : checkResult(result);
      if (typeof checked === "string") {
        log.error(`A result cannot be saved: ${checked}.`);
        return printUnsaved(result);
      }
      this.unsaved.push({ result: checked, announce });
      this.working ??= this.work();
    });
  }

  /** Rejects while the database is down. */
  table(query: TableQuery, now = Date.now()): Promise<ScorePage> {
    return readTable(this.database.sql, query, now);
  }

  async close(withinMs: number): Promise<void> {
    if (this.isClosed) return;
    const giveUpAt = performance.now() + withinMs;
    await withTimeout(withinMs, Promise.resolve(this.working));
    this.isClosed = true;
    if (this.pending > 0) log.error({ results: this.pending }, "Some results were not saved. Import the next lines.");
    for (const { result } of this.unsaved) printUnsaved(result);
    await withTimeout(Math.max(0, giveUpAt - performance.now()), this.database.sql.destroy());
  }

  private async work(): Promise<void> {
    let failures = 0;
    while (!this.isClosed && this.unsaved.length + this.unranked.length > 0) {
      try {
        // Saving comes first: at a shutdown there may be no time for ranks.
        await (this.unsaved.length > 0 ? this.saveAll() : this.rankNext());
        if (failures > 0) log.info("The database is taking results again.");
        failures = 0;
      } catch (error) {
        if (failures === 0) log.warn({ cause: causeOf(error) }, "The database failed. Results wait until it is back.");
        await sleep(Math.min(RETRY.firstMs * 2 ** failures++, RETRY.longestMs));
      }
    }
    this.working = undefined;
  }

  private async saveAll(): Promise<void> {
    const results = this.unsaved.map(({ result }) => result);
    await this.database.write((sql) => saveResults(sql, results));
    this.unranked.push(...this.unsaved.splice(0, results.length));
  }

  private async rankNext(): Promise<void> {
    const [next] = this.unranked;
    const ranks = next && (await readRanks(this.database.sql, next.result.key));
    this.unranked.shift();
    if (ranks) next.announce(ranks);
  }
}
