import type { Game, Snapshot } from "../../shared/match/game.ts";
import { type Controls, HOLD_TICKS, type Input } from "../../shared/protocol/input.ts";
import { type GameEvent, unpackEvent } from "../../shared/protocol/packing.ts";
import type { MatchState } from "../../shared/protocol/state.ts";
import { type RecentEvent, type RenderFrame, stillRecent } from "../render/client-game.ts";
import { type InputChannel, InputSender } from "./input-sender.ts";
import { TickClock } from "./tick-clock.ts";

/** Removes the entry that stands for an event, if there is one. Its place may be a step off. */
function removeMatching(shown: GameEvent[], event: GameEvent): boolean {
  const index = shown.findIndex(({ kind, seat }) => kind === event.kind && seat === event.seat);
  return shown.splice(index < 0 ? shown.length : index, 1).length > 0;
}

/** Turns the server's patches and the player's own keys into the moment to draw. */
export class Predictor {
  readonly clock: TickClock;
  private readonly game: Game;
  private readonly inputSender: InputSender;
  private snapshot: Snapshot | undefined;
  private round = 0;
  private isRunning = false;
  private prediction: { from: Snapshot; latest: Input; predicted: Snapshot } | undefined;
  private events: RecentEvent[] = [];
  /** Events shown ahead of the server, whose report of them must not show them again. */
  private predictedEvents: RecentEvent[] = [];

  constructor(game: Game, channel: InputChannel) {
    this.game = game;
    this.clock = new TickClock(game.tickRate);
    this.inputSender = new InputSender(channel, this.clock);
  }

  receive(state: MatchState, now: number): void {
    if (state.round === 0) return;
    const previous = state.round === this.round ? this.snapshot : undefined;
    this.snapshot = this.game.wire.read(state, previous);
    this.round = state.round;
    this.isRunning = state.phase === "playing";
    if (!previous || !this.isRunning) {
      this.clock.restart();
      this.inputSender.restart();
    }
    this.inputSender.acknowledge();
    if (this.isRunning) this.clock.onPatch(this.snapshot.tick, now);
    if (previous && previous.tick < this.snapshot.tick) for (const packed of state.events) this.report(packed, now);
  }

  hold(controls: Controls, now: number): void {
    if (this.isRunning) this.inputSender.hold(controls, now);
  }

  /** With a seat, that player's keys are played ahead of the server. */
  frameAt(now: number, seat: number | undefined): RenderFrame | undefined {
    const { snapshot } = this;
    if (!snapshot) return undefined;
    const upTo = (tick: number, limit: number) => (this.isRunning ? Math.min(tick, limit + 0.999) : snapshot.tick);
    const interpolatedTick = upTo(this.clock.interpolatedTick(now), snapshot.tick);
    // In a stall the picture stops about when the server lets go of the keys.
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
    for (const event of events) if (!removeMatching(unmatched, event)) this.predictedEvents.push(this.show(event, now));
    this.prediction = { from: snapshot, latest, predicted };
    return predicted;
  }

  private report(packed: number, now: number): void {
    const event = unpackEvent(packed);
    if (!removeMatching(this.predictedEvents, event)) this.show(event, now);
  }

  private show(event: GameEvent, now: number): RecentEvent {
    const recent = { ...event, at: now };
    this.events = [...stillRecent(this.events, now), recent];
    return recent;
  }
}
