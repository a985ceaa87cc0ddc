import { isUnderway, type Match, people } from "../../shared/match/match.ts";
import { resultOf } from "../../shared/match/results.ts";
import type { Database } from "../scores/database.ts";
import { StorableResult } from "../scores/storable.ts";
import { saveResults } from "../scores/writing.ts";

/** Records the scores of games in progress, in case the process is killed. A later result replaces each. */
export class Checkpoints {
  private readonly database: Database;
  private recorded = new Map<string, number>();

  constructor(database: Database) {
    this.database = database;
  }

  async record(matches: Match[]): Promise<void> {
    // A final result of this same millisecond must count as later.
    const endedAt = Date.now() - 1;
    const results = matches
      .filter(isUnderway)
      .flatMap((match) => people(match).flatMap((seat) => resultOf(match, seat) ?? []))
      .flatMap((result) => StorableResult.safeParse({ ...result, endedAt }).data ?? []);
    const changed = results.filter(({ key, score }) => this.recorded.get(key) !== score);
    if (changed.length > 0) await this.database.write((sql) => saveResults(sql, changed));
    this.recorded = new Map(results.map(({ key, score }) => [key, score]));
  }
}
