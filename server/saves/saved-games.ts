import { setTimeout as sleep } from "node:timers/promises";
import type { Match } from "../../shared/match/match.ts";
import { causeOf, RefusalError } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { LARGEST_BATCH, type Sql } from "../database/database.ts";
import { type PackedMatch, unpack } from "./packing.ts";

/** Longer than clients keep trying, so that one who gave up can still try again. */
export const KEPT_MS = 300_000;
const RETRY_MS = 200;

export interface SavedGame {
  id: string;
  match: Match;
  savedAt: number;
}

/** Games on their way from a process that stopped to the one that their players reach next. */
export class SavedGames {
  private readonly sql: Sql;
  private readonly restoring = new Map<string, Promise<void>>();
  private isClosed = false;

  constructor(sql: Sql) {
    this.sql = sql;
  }

  /** Tries until `giveUpAt`, and says whether they are stored. */
  async keep(games: (PackedMatch & { id: string })[], giveUpAt: number): Promise<boolean> {
    const rows = games.map((game) => ({ ...game, saved_at: Date.now(), is_claimed: 0 }));
    while (rows.length > 0 && Date.now() < giveUpAt) {
      try {
        await this.sql
          .insertInto("saved_games")
          .values(rows.slice(0, LARGEST_BATCH))
          .onConflict((conflict) =>
            conflict.column("id").doUpdateSet((eb) => ({
              shape: eb.ref("excluded.shape"),
              data: eb.ref("excluded.data"),
              saved_at: eb.ref("excluded.saved_at"),
              is_claimed: 0,
            })),
          )
          .execute();
        rows.splice(0, LARGEST_BATCH);
      } catch (error) {
        log.warn({ cause: causeOf(error) }, "Games could not be saved.");
        await sleep(RETRY_MS);
      }
    }
    return rows.length === 0;
  }

  /** If a game is saved under this ID, exactly one caller among all processes gets to `open` it. */
  restore(id: string, open: (game: SavedGame) => Promise<unknown>): Promise<void> {
    if (this.isClosed) return Promise.reject(new RefusalError("stopping"));
    const restoring =
      this.restoring.get(id) ??
      this.claimAndOpen(id, open)
        .catch((error) => {
          if (error instanceof RefusalError) throw error;
          log.warn({ cause: causeOf(error) }, "A saved game could not be looked up or opened.");
          throw new RefusalError("unavailable");
        })
        .finally(() => this.restoring.delete(id));
    this.restoring.set(id, restoring);
    return restoring;
  }

  /** Resolves once no more rooms can come of it. */
  async stopRestoring(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.restoring.values());
  }

  /** Returns their IDs. Their scores were recorded when they were saved. */
  async removeExpired(): Promise<string[]> {
    const expired = this.sql.deleteFrom("saved_games").where("saved_at", "<", Date.now() - KEPT_MS);
    return (await expired.returning("id").execute()).map(({ id }) => id);
  }

  private async claimAndOpen(id: string, open: (game: SavedGame) => Promise<unknown>): Promise<void> {
    const row = await this.sql.selectFrom("saved_games").selectAll().where("id", "=", id).executeTakeFirst();
    if (!row || row.saved_at < Date.now() - KEPT_MS) return;
    const match = unpack(row);
    if (!match) throw new RefusalError("unreadable");

    const update = this.sql.updateTable("saved_games").where("id", "=", id).where("saved_at", "=", row.saved_at);
    const claimed = await update.set({ is_claimed: 1 }).where("is_claimed", "=", 0).returning("id").execute();
    if (claimed.length === 0) throw new RefusalError("unavailable");
    try {
      await open({ id, match, savedAt: row.saved_at });
    } catch (error) {
      await update.set({ is_claimed: 0 }).execute();
      throw error;
    }
    // Only now, so that the game is never in neither place.
    await this.sql.deleteFrom("saved_games").where("id", "=", id).where("saved_at", "=", row.saved_at).execute();
  }
}
