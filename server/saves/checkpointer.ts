import { setTimeout as sleep } from "node:timers/promises";
import { isUnderway, type Match, people } from "../../shared/match/match.ts";
import { resultOf } from "../../shared/match/results.ts";
import { summarize } from "../../shared/match/summary.ts";
import type { Result } from "../../shared/protocol/scores.ts";
import { causeOf } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { type Database, LARGEST_BATCH } from "../database/database.ts";
import { nextEndedAt } from "../scores/clock.ts";
import { checkResult } from "../scores/validation.ts";
import { saveResults } from "../scores/writing.ts";
import type { GameStore } from "./game-store.ts";
import { sweepReplays } from "./replay-sweep.ts";
import type { Save } from "./save.ts";

/** Leaves time for a slow write within the 15 s that a killed process may lose. */
const CHECKPOINT_MS = 10_000;
const SWEEP_MS = 60_000;
const RETRY_MS = 500;
/** Ticks run between writes, and summarizing a whole server at once would hold them all up. */
const GAMES_AT_ONCE = 10;

export interface RunningGame {
  readonly match: Match;
  /** Called if another process has taken the game over. */
  onLost(): void;
}

/** Writes this process's games to the store: running ones every few seconds, and closed ones until that succeeds. */
export class Checkpointer {
  private readonly database: Database;
  private readonly store: GameStore;
  /** `written` is the last summary that was stored, as JSON. */
  private readonly running = new Map<string, { game: RunningGame; written?: string }>();
  private readonly due = new Set<string>();
  private readonly closed = new Map<string, Save | undefined>();
  private readonly timers = [
    setInterval(() => this.checkpoint(), CHECKPOINT_MS).unref(),
    setInterval(() => this.sweep(), SWEEP_MS).unref(),
  ];
  private writing: Promise<void> | undefined;
  private isStopped = false;

  constructor(database: Database, store: GameStore) {
    this.database = database;
    this.store = store;
  }

  /** Whether this process runs the game, or has yet to write how it closed. */
  holds(id: string): boolean {
    return this.running.has(id) || this.closed.has(id);
  }

  /** Writes a running game now, and from then on with every checkpoint. */
  track(id: string, game: RunningGame): void {
    if (!this.running.has(id)) this.running.set(id, { game });
    this.due.add(id);
    void this.flush();
  }

  /** Stores a game for any process to claim or, with no save, deletes it. Returns whether a checkpoint of it exists. */
  close(id: string, save: Save | undefined): boolean {
    const hasCheckpoint = this.running.get(id)?.written !== undefined;
    this.running.delete(id);
    this.closed.set(id, save);
    void this.flush();
    return hasCheckpoint;
  }

  checkpoint(): Promise<void> {
    for (const id of this.running.keys()) this.due.add(id);
    return this.flush();
  }

  /** Resolves once everything that is due has been written. */
  flush(): Promise<void> {
    this.writing ??= this.writeAll();
    return this.writing;
  }

  stop(): void {
    for (const timer of this.timers) clearInterval(timer);
    this.isStopped = true;
  }

  private async sweep(): Promise<void> {
    await this.store
      .sweep()
      .then(() => sweepReplays(this.database))
      .catch((error) => log.warn({ cause: causeOf(error) }, "Old games could not be deleted."));
  }

  private async writeAll(): Promise<void> {
    // Yields first, so that games which change together share a transaction.
    await undefined;
    for (let isFailing = false; !this.isStopped && this.due.size + this.closed.size > 0; ) {
      const ids = [...this.due].slice(0, GAMES_AT_ONCE);
      for (const id of ids) this.due.delete(id);
      try {
        await this.write(ids);
        isFailing = false;
      } catch (error) {
        if (!isFailing) log.warn({ cause: causeOf(error) }, "Games could not be saved. Trying again.");
        isFailing = true;
        for (const id of ids) this.due.add(id);
        await sleep(RETRY_MS);
      }
    }
    this.writing = undefined;
  }

  /** Scores go in with their summaries, so that the two agree after a crash. */
  private async write(ids: string[]): Promise<void> {
    const closed = [...this.closed].slice(0, LARGEST_BATCH).map(([id, save]) => ({ id, save, isRunning: false }));
    const running = ids.flatMap((id) => {
      const entry = this.running.get(id);
      if (!entry) return [];
      const { match } = entry.game;
      const save = { summary: summarize(match) };
      const json = JSON.stringify(save.summary);
      return json === entry.written ? [] : [{ id, save, isRunning: true, entry, json, results: resultsSoFar(match) }];
    });
    const changes = [...closed, ...running];
    if (changes.length > 0) {
      await this.database.write(async (sql) => {
        const lost = await this.store.apply(sql, changes);
        await saveResults(
          sql,
          running.flatMap(({ id, results }) => (lost.includes(id) ? [] : results)),
        );
      });
    }
    for (const { id } of closed) this.closed.delete(id);
    for (const { entry, json } of running) entry.written = json;
    await this.giveUpLost(ids);
  }

  /** Another process may claim a game while this one is cut off from the database, even a game that has not changed. */
  private async giveUpLost(ids: string[]): Promise<void> {
    const entries = new Map(ids.map((id) => [id, this.running.get(id)]));
    for (const id of await this.store.takenOver(ids)) {
      const entry = this.running.get(id);
      // It may have closed here and opened again while the answer was on its way.
      if (!entry || entry !== entries.get(id)) continue;
      this.running.delete(id);
      entry.game.onLost();
    }
  }
}

/** The scores of a round that is under way. Later results replace them. */
export function resultsSoFar(match: Match): Result[] {
  const results = isUnderway(match) ? people(match).flatMap((seat) => resultOf(match, seat) ?? []) : [];
  return results
    .map((result) => checkResult({ ...result, endedAt: nextEndedAt() }))
    .filter((checked) => typeof checked !== "string");
}
