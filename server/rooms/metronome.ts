const IDLE_BEAT_MS = 1000;
/** After a longer hiccup than this the game slips, rather than racing to catch up. */
const MOST_TICKS_OWED = 5;

/** Says how long to wait for a room's next beat. It aims at fixed moments: an interval drifts, then runs two ticks at once. */
export class Metronome {
  private readonly tickMs: number;
  private due: number | undefined;

  constructor(tickRate: number) {
    this.tickMs = 1000 / tickRate;
  }

  get isTicking(): boolean {
    return this.due !== undefined;
  }

  untilNextTick(): number {
    const now = performance.now();
    this.due = Math.max((this.due ?? now) + this.tickMs, now - MOST_TICKS_OWED * this.tickMs);
    return Math.max(1, Math.round(this.due - now));
  }

  /** On the deadline's own second, so that a countdown never skips a number. */
  untilIdleBeat(untilDeadline: number): number {
    this.due = undefined;
    return untilDeadline > 0 ? (untilDeadline % IDLE_BEAT_MS) + 1 : IDLE_BEAT_MS;
  }
}
