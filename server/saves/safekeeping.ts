import { matchMaker } from "@colyseus/core";
import { within } from "../deadline.ts";
import { log } from "../log.ts";
import { releaseGameId } from "../rooms/game-ids.ts";
import { localMatches, localRooms } from "../rooms/local-rooms.ts";
import { causeOf, type Database } from "../scores/database.ts";
import { Checkpoints } from "./checkpoints.ts";
import { SavedGames } from "./saved-games.ts";

/** Leaves time for one slow or failed write within the 30 s of score that a killed process may lose. */
const CHECKPOINT_MS = 12_000;
const RESTORE_WITHIN_MS = 500;
const SAVE_WITHIN_MS = 3000;

/** Keeps what a process's games would lose with it: their scores as they go, and all of them when it stops. */
export class Safekeeping {
  readonly savedGames: SavedGames;
  private readonly checkpoints: Checkpoints;
  private readonly timer = setInterval(() => this.checkpoint(), CHECKPOINT_MS).unref();

  constructor(database: Database) {
    this.savedGames = new SavedGames(database.sql);
    this.checkpoints = new Checkpoints(database);
  }

  async checkpoint(): Promise<void> {
    try {
      await this.checkpoints.record(localMatches());
      for (const id of await this.savedGames.removeExpired()) await releaseGameId(matchMaker.presence, id);
    } catch (error) {
      log.warn({ cause: causeOf(error) }, "The scores of running games could not be recorded.");
    }
  }

  /** Players are told only once their game is stored, so that the next process is sure to find it. */
  async handOver(): Promise<void> {
    clearInterval(this.timer);
    await within(RESTORE_WITHIN_MS, this.savedGames.stopRestoring());
    const rooms = localRooms();
    const games = rooms.flatMap((room) => room.freeze() ?? []);
    const isSaved = (await within(SAVE_WITHIN_MS, this.savedGames.keep(games, Date.now() + SAVE_WITHIN_MS))) ?? false;
    if (!isSaved) log.error({ games: games.length }, "Games could not be saved, and have ended.");
    for (const room of rooms) room.dismissAll(isSaved);
  }
}
