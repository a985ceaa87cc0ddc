import type { Game, View } from "../../shared/match/game.ts";
import { type GameEvent, unpackEvent } from "../../shared/protocol/event.ts";
import { type Controls, HOLD_TICKS, type Input } from "../../shared/protocol/input.ts";
import type { MatchState } from "../../shared/protocol/state.ts";
import { type Moment, type RecentEvent, stillRecent } from "../render/client-game.ts";
import { type InputLine, Pilot } from "./input-sender.ts";
import { TickClock } from "./tick-clock.ts";

/** Removes the entry that stands for an event, if there is one. Its place may be a step off. */
function strikeOff(shown: GameEvent[], event: GameEvent): boolean {
  const index = shown.findIndex(({ kind, seat }) => kind === event.kind && seat === event.seat);
  return shown.splice(index < 0 ? shown.length : index, 1).length > 0;
}

/** Turns the server's patches and the player's own keys into the moment to draw. */
export class Timeline {
  readonly clock: TickClock;
  private readonly game: Game;
  private readonly pilot: Pilot;
  private known: View | undefined;
  private round = 0;
  private isRunning = false;
  private forecast: { from: View; latest: Input; view: View } | undefined;
  private events: RecentEvent[] = [];
  /** Events shown ahead of the server, whose report of them must not show them again. */
  private foreseen: RecentEvent[] = [];

  constructor(game: Game, line: InputLine) {
    this.game = game;
    this.clock = new TickClock(game.tickRate);
    this.pilot = new Pilot(line, this.clock);
  }

  receive(state: MatchState, now: number): void {
    if (state.round === 0) return;
    const previous = state.round === this.round ? this.known : undefined;
    this.known = this.game.read(state, previous);
    this.round = state.round;
    this.isRunning = state.phase === "playing";
    if (!previous || !this.isRunning) {
      this.clock.restart();
      this.pilot.restart();
    }
    this.pilot.acknowledge();
    if (this.isRunning) this.clock.heard(this.known.tick, now);
    if (previous && previous.tick < this.known.tick) for (const packed of state.events) this.report(packed, now);
  }

  hold(controls: Controls, now: number): void {
    if (this.isRunning) this.pilot.hold(controls, now);
  }

  /** With a seat, that player's keys are played ahead of the server. */
  momentAt(now: number, seat: number | undefined): Moment | undefined {
    const { known } = this;
    if (!known) return undefined;
    const upTo = (tick: number, limit: number) => (this.isRunning ? Math.min(tick, limit + 0.999) : known.tick);
    const seen = upTo(this.clock.seen(now), known.tick);
    // In a stall the picture stops about when the server lets go of the keys.
    const ahead = Math.max(known.tick, upTo(this.pilot.tickAt(now), known.tick + HOLD_TICKS));
    const view = seat === undefined ? known : this.foresee(known, seat, Math.floor(ahead), now);
    return { known, view, seen, ahead, seat, now, events: this.events };
  }

  private foresee(known: View, seat: number, tick: number, now: number): View {
    const { taken, pending, latest } = this.pilot;
    const { forecast } = this;
    if (forecast?.from === known && forecast.latest === latest && forecast.view.tick === tick) return forecast.view;

    const { view, events } = this.game.foresee(known, { seat, taken, pending }, tick);
    this.foreseen = stillRecent(this.foreseen, now);
    const unmatched = [...this.foreseen];
    for (const event of events) if (!strikeOff(unmatched, event)) this.foreseen.push(this.show(event, now));
    this.forecast = { from: known, latest, view };
    return view;
  }

  private report(packed: number, now: number): void {
    const event = unpackEvent(packed);
    if (!strikeOff(this.foreseen, event)) this.show(event, now);
  }

  private show(event: GameEvent, now: number): RecentEvent {
    const recent = { ...event, at: now };
    this.events = [...stillRecent(this.events, now), recent];
    return recent;
  }
}
