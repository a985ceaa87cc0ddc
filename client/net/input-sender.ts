import { NONE } from "../../shared/grid/heading.ts";
import { type Controls, HOLD_TICKS, IDLE, type Input, REWIND_TICKS } from "../../shared/protocol/input.ts";
import type { TickClock } from "./tick-clock.ts";

/** The part of the Colyseus SDK's input handle that is used here. */
export interface InputChannel {
  data: Input;
  send(): number;
  readonly lastProcessed: number;
}

const NO_INPUT: Input = { ...IDLE, tick: 0, lagTicks: 0 };
const NO_SKIP = { tick: 0, at: Number.POSITIVE_INFINITY };

/** So that a press shows at once, the display skips ahead to its tick, by at most this many ticks. */
const MAX_SKIPPED_TICKS = 2;
/** After a skip, the display runs at this speed until the clock has caught up with it. */
const SPEED_AFTER_SKIP = 0.8;
/** Inputs are stamped at most this far ahead. Faster changes share a tick. */
const LONGEST_QUEUE_TICKS = 4;

const isPress = (before: Controls, after: Controls): boolean =>
  (after.move !== before.move && after.move !== NONE) || (after.fire !== before.fire && after.fire !== NONE);

/** Sends each change of the player's keys, stamped with the tick at which the screen shows it. */
export class InputSender {
  /** The last input that the server has applied. */
  acknowledged = NO_INPUT;
  private sent: { number: number; input: Input }[] = [];
  private skippedTo = NO_SKIP;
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
    const sinceSkip = ((now - this.skippedTo.at) / this.clock.tickMs) * SPEED_AFTER_SKIP;
    return Math.max(this.clock.predictedTick(now), this.skippedTo.tick + sinceSkip);
  }

  /** Sends the keys if they have changed, or if the server would soon time them out. */
  hold(controls: Controls, now: number): void {
    const { latest } = this;
    const shown = Math.floor(this.tickAt(now));
    const isChange = controls.move !== latest.move || controls.fire !== latest.fire || controls.run !== latest.run;
    const needsRepeat = (latest.move !== NONE || latest.fire !== NONE) && shown - latest.tick >= HOLD_TICKS / 2;
    if (!isChange && !needsRepeat) return;

    // Each change has a tick of its own, so the shortest tap is still one step.
    const tick = Math.min(Math.max(shown, latest.tick) + 1, shown + LONGEST_QUEUE_TICKS);
    if (isPress(latest, controls)) {
      const furthest = this.clock.predictedTick(now) + MAX_SKIPPED_TICKS;
      this.skippedTo = { tick: Math.max(this.tickAt(now), Math.min(tick, furthest)), at: now };
    }
    const lag = Math.round(this.tickAt(now) - this.clock.interpolatedTick(now));
    const input = { ...controls, tick, lagTicks: Math.max(0, Math.min(REWIND_TICKS, lag)) };
    Object.assign(this.channel.data, input, { run: input.run ?? false });
    this.sent.push({ number: this.channel.send(), input });
  }

  acknowledge(): void {
    while (this.sent[0] && this.sent[0].number <= this.channel.lastProcessed) {
      this.acknowledged = this.sent[0].input;
      this.sent.shift();
    }
  }

  /** Forgets all inputs, as the server does whenever play stops. */
  restart(): void {
    this.acknowledged = NO_INPUT;
    this.sent = [];
    this.skippedTo = NO_SKIP;
  }
}
