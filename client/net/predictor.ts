import type { Game, Snapshot } from "../../shared/match/game.ts";
import { type Controls, HOLD_TICKS, type Input } from "../../shared/protocol/input.ts";
import { type GameEvent, unpackEvent } from "../../shared/protocol/packing.ts";
import type { MatchState } from "../../shared/protocol/state.ts";
import { readTick } from "../../shared/protocol/state.ts";
import { type RecentEvent, type RenderFrame, stillRecent } from "../render/game-source.ts";
import { type InputChannel, InputSender } from "./input-sender.ts";
import { TickClock } from "./tick-clock.ts";

/** Removes an event of the same kind and seat, if there is one. Cells are not compared: a prediction may be a step off. */
function removeMatching(game: Game, shown: GameEvent[], event: GameEvent): boolean {
  const index = shown.findIndex(
    (other) => other.kind === event.kind && other.seat === event.seat && (game.isSameEvent?.(other, event) ?? true),
  );
  return shown.splice(index < 0 ? shown.length : index, 1).length > 0;
}

/** Client-side prediction: makes each frame from the server's latest snapshot and the player's own inputs. */
export class Predictor {
  readonly clock: TickClock;
  readonly game: Game;
  private readonly inputSender: InputSender;
  private snapshot: Snapshot | undefined;
  private round = 0;
  private isRunning = false;
  /** The last prediction, reused until the snapshot, the inputs or the tick change. */
  private prediction: { from: Snapshot; latest: Input; predicted: Snapshot } | undefined;
  private events: RecentEvent[] = [];
  /** Events that were shown by prediction, so that they are not shown again when the server confirms them. */
  private predictedEvents: RecentEvent[] = [];

  constructor(game: Game, channel: InputChannel) {
    this.game = game;
    this.clock = new TickClock(game.tickRate);
    this.inputSender = new InputSender(channel, this.clock);
  }

  receive(state: MatchState, now: number): void {
    if (!state.world) {
      this.snapshot = undefined;
      return;
    }
    const previous = state.round === this.round ? this.snapshot : undefined;
    this.snapshot = this.game.wire.read(state.world, readTick(state), previous);
    this.round = state.round;
    this.isRunning = state.phase === "playing";
    if (!previous || !this.isRunning) {
      this.clock.restart();
      this.inputSender.restart();
    }
    this.inputSender.acknowledge();
    if (this.isRunning) this.clock.onPatch(this.snapshot.tick, now);
    if (previous && previous.tick < this.snapshot.tick) for (const packed of state.events) this.confirm(packed, now);
  }

  hold(controls: Controls, now: number): void {
    if (this.isRunning) this.inputSender.hold(controls, now);
  }

  /** Given a seat, the frame includes that player's predicted moves. */
  frameAt(now: number, seat: number | undefined): RenderFrame | undefined {
    const { snapshot } = this;
    if (!snapshot) return undefined;
    const upTo = (tick: number, limit: number) => (this.isRunning ? Math.min(tick, limit + 0.999) : snapshot.tick);
    const interpolatedTick = upTo(this.clock.interpolatedTick(now), snapshot.tick);
    // If patches stop, prediction stops at about the tick when the server times out the held keys.
    const predictedTick = Math.max(snapshot.tick, upTo(this.inputSender.tickAt(now), snapshot.tick + HOLD_TICKS));
    const predicted = seat === undefined ? snapshot : this.predict(snapshot, seat, Math.floor(predictedTick), now);
    return { snapshot, predicted, interpolatedTick, predictedTick, seat, now, events: this.events };
  }

  private predict(snapshot: Snapshot, seat: number, tick: number, now: number): Snapshot {
    const { acknowledged, pending, latest } = this.inputSender;
    const { prediction } = this;
    if (prediction?.from === snapshot && prediction.latest === latest && prediction.predicted.tick === tick)
      return prediction.predicted;

    const { predicted, events } = this.game.predict(snapshot, { seat, acknowledged, pending }, tick);
    this.predictedEvents = stillRecent(this.predictedEvents, now);
    const unmatched = [...this.predictedEvents];
    for (const event of events)
      if (!removeMatching(this.game, unmatched, event)) this.predictedEvents.push(this.show(event, now));
    this.prediction = { from: snapshot, latest, predicted };
    return predicted;
  }

  private confirm(packed: number, now: number): void {
    const event = unpackEvent(packed);
    if (!removeMatching(this.game, this.predictedEvents, event)) this.show(event, now);
  }

  private show(event: GameEvent, now: number): RecentEvent {
    const recent = { ...event, at: now };
    this.events = [...stillRecent(this.events, now), recent];
    return recent;
  }
}
