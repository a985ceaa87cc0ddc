import { type Match, standingAt } from "../../shared/match/match.ts";
import { isUpNext } from "../../shared/protocol/request.ts";
import { log } from "../common/log.ts";

/** One line when a game opens, and one when a round ends. Neither holds anything that would let a reader join. */
export class MatchLog {
  private readonly match: Match;
  /** Ties a game's lines together. It is random, and no part of its ID. */
  private readonly room: string;
  private endedRound: number;

  constructor(match: Match, isRestored: boolean) {
    const { game, mode, access, capacity } = match.settings;
    this.match = match;
    this.room = match.key.slice(0, 8);
    this.endedRound = match.phase === "results" ? match.round : 0;
    log.info(
      { room: this.room, game, mode, access, capacity },
      isRestored ? "A stored game opened." : "A game opened.",
    );
  }

  update(): void {
    const { match, room } = this;
    const { world, round, settings } = match;
    if (!world || match.phase !== "results" || round === this.endedRound) return;
    this.endedRound = round;
    const scores = Object.fromEntries(
      match.seats.filter((seat) => !isUpNext(seat)).map((seat) => [seat.name, standingAt(match, seat)?.score]),
    );
    const seconds = Math.round(world.tick / match.game.tickRate);
    log.info(
      { room, game: settings.game, mode: settings.mode, round, reachedLevel: world.level, seconds, scores },
      "A round ended.",
    );
  }
}
