import { randomInt } from "node:crypto";
import type { Snapshot } from "../../shared/match/game.ts";
import { colourOf, isBot, isUnderway, type Match } from "../../shared/match/match.ts";
import { ID_ALPHABET } from "../../shared/protocol/game-id.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";
import { isUpNext } from "../../shared/protocol/request.ts";
import { Recorder } from "../../shared/replay/recorder.ts";
import type { RecordedSeat } from "../../shared/replay/recording.ts";
import type { ReplayWriter } from "./replay-writer.ts";

/** It is random, so it says nothing of its game's ID. */
const newReplayId = (): string =>
  Array.from({ length: 12 }, () => ID_ALPHABET[randomInt(ID_ALPHABET.length)])
    .join("")
    .toLowerCase();

/** Records each round of one room's match. */
export class MatchRecorder {
  private readonly gameId: string;
  private readonly match: Match;
  private readonly writer: ReplayWriter;
  private readonly onStored: () => void;
  private round: { replay: NonNullable<Match["replay"]>; recorder: Recorder<Snapshot>; hasEnded: boolean } | undefined;
  private seats: RecordedSeat[] = [];

  constructor(gameId: string, match: Match, writer: ReplayWriter, onStored: () => void) {
    this.gameId = gameId;
    this.match = match;
    this.writer = writer;
    this.onStored = onStored;
  }

  /** Call it after every update of the match. */
  update(): void {
    const { match } = this;
    if (!match.world || this.round?.replay !== match.replay) this.flush();
    if (!match.world) return;
    const round = this.round && this.round.replay === match.replay ? this.round : this.begin();
    this.seats = match.seats
      .filter((seat) => !isUpNext(seat))
      .map((seat) => ({
        id: seat.id,
        name: seat.name,
        colour: colourOf(match, seat),
        bot: isBot(seat),
        presence: seat.presence,
      }));
    if (isUnderway(match) || round.hasEnded) return;
    round.hasEnded = true;
    this.flush();
    this.writer.outcomeOf(round.replay.id).then(
      (status) => {
        round.replay.status = status ?? round.replay.status;
        this.onStored();
      },
      // The next update asks again.
      () => (round.hasEnded = false),
    );
  }

  onTick(events: readonly GameEvent[]): void {
    if (this.match.world) this.round?.recorder.record(this.match.world, events, this.seats);
  }

  flush(): void {
    this.round?.recorder.flush();
  }

  /** A round that was restored goes on in the same replay. */
  private begin() {
    const { match, gameId } = this;
    const { game, mode, level, options, capacity } = match.settings;
    match.replay ??= { id: newReplayId(), status: "recording" };
    const round = { game, mode, level, options, capacity, seed: match.seed, tickRate: match.game.tickRate };
    const about = { replay: match.replay.id, gameId, round };
    const recorder = new Recorder(match.game.recording, (chunk) => this.writer.add(about, chunk));
    this.round = { replay: match.replay, recorder, hasEnded: false };
    return this.round;
  }
}
