import { NONE } from "../../shared/grid/heading.ts";
import { type Controls, HOLD_TICKS, IDLE, type Input, REWIND_TICKS } from "../../shared/protocol/input.ts";
import type { TickClock } from "./tick-clock.ts";

/** The SDK's input handle, as far as it is needed here. */
export interface InputChannel {
  data: Input;
  send(): number;
  readonly lastProcessed: number;
}

const AT_REST: Input = { ...IDLE, tick: 0, lagTicks: 0 };

/** A press shows its tick early, but by no more than this, and time then runs slow until it is paid back. */
const MAX_BORROWED_TICKS = 2;
const REPAYING_PACE = 0.8;
/** Keys that change faster than ticks pass share a tick, rather than queue ever further ahead. */
const LONGEST_QUEUE_TICKS = 4;

const isPress = (before: Controls, after: Controls): boolean =>
  (after.move !== before.move && after.move !== NONE) || (after.fire !== before.fire && after.fire !== NONE);

/** Sends each change of the player's keys, stamped with the tick at which the screen shows it. */
export class InputSender {
  /** The last input that the server has acted on. */
  acknowledged = AT_REST;
  private sent: { number: number; input: Input }[] = [];
  private borrowed = { tick: 0, at: Number.POSITIVE_INFINITY };
  private readonly channel: InputChannel;
  private readonly clock: TickClock;

  constructor(channel: InputChannel, clock: TickClock) {
    this.channel = channel;
    this.clock = clock;
  }

  get pending(): Input[] {
    return this.sent.map(({ input }) => input);
  }

  get latest(): Input {
    return this.sent.at(-1)?.input ?? this.acknowledged;
  }

  /** The fractional tick on the player's own screen. */
  tickAt(now: number): number {
    const repaid = ((now - this.borrowed.at) / this.clock.tickMs) * REPAYING_PACE;
    return Math.max(this.clock.predictedTick(now), this.borrowed.tick + repaid);
  }

  hold(controls: Controls, now: number): void {
    const { latest } = this;
    const shown = Math.floor(this.tickAt(now));
    const isChange = controls.move !== latest.move || controls.fire !== latest.fire || controls.run !== latest.run;
    const isLapsing = (latest.move !== NONE || latest.fire !== NONE) && shown - latest.tick >= HOLD_TICKS / 2;
    if (!isChange && !isLapsing) return;

    // Each change has a tick of its own, so the shortest tap is still one step.
    const tick = Math.min(Math.max(shown, latest.tick) + 1, shown + LONGEST_QUEUE_TICKS);
    if (isPress(latest, controls)) {
      const furthest = this.clock.predictedTick(now) + MAX_BORROWED_TICKS;
      this.borrowed = { tick: Math.max(this.tickAt(now), Math.min(tick, furthest)), at: now };
    }
    const lagTicks = Math.max(
      0,
      Math.min(REWIND_TICKS, Math.round(this.tickAt(now) - this.clock.interpolatedTick(now))),
    );
    const input = { ...controls, tick, lagTicks };
    Object.assign(this.channel.data, input, { run: input.run ?? false });
    this.sent.push({ number: this.channel.send(), input });
  }

  acknowledge(): void {
    while (this.sent[0] && this.sent[0].number <= this.channel.lastProcessed) {
      this.acknowledged = this.sent[0].input;
      this.sent.shift();
    }
  }

  /** Outside play the server holds no keys. */
  restart(): void {
    this.acknowledged = AT_REST;
    this.sent = [];
    this.borrowed = { tick: 0, at: Number.POSITIVE_INFINITY };
  }
}
