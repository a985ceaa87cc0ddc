import { matchMaker } from "@colyseus/core";
import { isUnderway, people } from "../../shared/match/match.ts";
import { resultOf } from "../../shared/match/results.ts";
import { causeOf } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { withTimeout } from "../common/timeout.ts";
import type { Database } from "../database/database.ts";
import { SavedGames } from "../saves/saved-games.ts";
import { checkResult } from "../scores/validation.ts";
import { saveResults } from "../scores/writing.ts";
import { releaseGameId } from "./game-ids.ts";
import { localMatches, localRooms } from "./local-rooms.ts";

/** Leaves time for one slow or failed write within the 30 s of score that a killed process may lose. */
const CHECKPOINT_MS = 12_000;
/** Ticks run between writes. One write for a full server would hold them all up. */
const GAMES_AT_ONCE = 10;
const RESTORE_WITHIN_MS = 500;
const SAVE_WITHIN_MS = 3000;

/** Keeps what a process's games would lose with it: their scores as they go, and all of them when it stops. */
export class Checkpointer {
  readonly savedGames: SavedGames;
  private readonly database: Database;
  /** The scores at the last checkpoint, by key. */
  private recorded = new Map<string, number>();
  private readonly timer = setInterval(() => this.checkpoint(), CHECKPOINT_MS).unref();

  constructor(database: Database) {
    this.savedGames = new SavedGames(database.sql);
    this.database = database;
  }

  async checkpoint(): Promise<void> {
    try {
      await this.recordScores();
      for (const id of await this.savedGames.removeExpired()) await releaseGameId(matchMaker.presence, id);
    } catch (error) {
      log.warn({ cause: causeOf(error) }, "The scores of running games could not be recorded.");
    }
  }

  /** Players are told only once their game is stored, so that the next process is sure to find it. */
  async saveAll(): Promise<void> {
    clearInterval(this.timer);
    await withTimeout(RESTORE_WITHIN_MS, this.savedGames.stopRestoring());
    const rooms = localRooms();
    const games = rooms.flatMap((room) => room.freeze() ?? []);
    const isSaved =
      (await withTimeout(SAVE_WITHIN_MS, this.savedGames.keep(games, Date.now() + SAVE_WITHIN_MS))) ?? false;
    if (!isSaved) log.error({ games: games.length }, "Games could not be saved, and have ended.");
    for (const room of rooms) room.dismissAll(isSaved);
  }

  /** In case the process is killed. A later result replaces each. */
  private async recordScores(): Promise<void> {
    const recorded = new Map<string, number>();
    for (const matches = localMatches(); matches.length > 0; ) {
      // A final result of this same millisecond must count as later.
      const endedAt = Date.now() - 1;
      const results = matches
        .splice(0, GAMES_AT_ONCE)
        .filter(isUnderway)
        .flatMap((match) => people(match).flatMap((seat) => resultOf(match, seat) ?? []));
      const changed = results
        .filter(({ key, score }) => this.recorded.get(key) !== score)
        .map((result) => checkResult({ ...result, endedAt }))
        .filter((checked) => typeof checked !== "string");
      if (changed.length > 0) await this.database.write((sql) => saveResults(sql, changed));
      for (const { key, score } of results) recorded.set(key, score);
    }
    this.recorded = recorded;
  }
}
