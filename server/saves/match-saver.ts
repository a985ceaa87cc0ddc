import { comingSettings, isUnderway, type Match, takenSeats } from "../../shared/match/match.ts";
import { endRound } from "../../shared/match/outcome.ts";
import type { Ranks, Result } from "../../shared/protocol/scores.ts";
import { log } from "../common/log.ts";
import { nextEndedAt } from "../scores/clock.ts";
import { type Checkpointer, type RunningGame, resultsSoFar } from "./checkpointer.ts";
import type { Save } from "./save.ts";

export interface Storage {
  checkpointer: Checkpointer;
  /** Resolves once the result is safely stored, however long that takes. */
  record(result: Result): Promise<Ranks>;
}

export interface SavedRoom extends RunningGame {
  /** Called when a result has been stored, and its seat knows its ranks. */
  onRanked(): void;
}

/** Decides when one room's match and its results are written. */
export class MatchSaver {
  private readonly id: string;
  private readonly room: SavedRoom;
  private readonly storage: Storage;
  /** The round, level and seats when a checkpoint was last asked for. */
  private milestone = "";

  constructor(id: string, room: SavedRoom, storage: Storage) {
    this.id = id;
    this.room = room;
    this.storage = storage;
  }

  /** Call it after every update. A crash may lose a few seconds of score, but not a seat, a level or a round's end. */
  update(): void {
    const { match } = this.room;
    this.recordResults(match);
    const tokens = takenSeats(match).map(({ token }) => token);
    const milestone = [
      match.round,
      isUnderway(match),
      match.world?.level,
      comingSettings(match).game,
      match.isLocked,
      ...tokens,
    ].join();
    if (milestone !== this.milestone) this.storage.checkpointer.track(this.id, this.room);
    this.milestone = milestone;
  }

  /** A round that the save does not carry on ends here. Returns whether a checkpoint stands, should the write fail. */
  close(save: Save | undefined): boolean {
    const { match } = this.room;
    try {
      if (save?.summary.round) for (const result of resultsSoFar(match)) void this.storage.record(result);
      else endRound(match);
    } catch (error) {
      log.error({ err: error }, "A broken game's scores could not be read.");
    }
    this.recordResults(match);
    return this.storage.checkpointer.close(this.id, save);
  }

  private recordResults(match: Match): void {
    for (const result of match.results.splice(0)) {
      void this.storage.record({ ...result, endedAt: nextEndedAt() }).then((ranks) => {
        const seat = match.seats.find(({ participation }) => participation.key === result.key);
        if (seat && match.phase === "results") seat.participation.ranks = ranks;
        this.room.onRanked();
      });
    }
  }
}
