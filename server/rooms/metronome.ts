const IDLE_BEAT_MS = 1000;
/** Rooms tick in this many groups. Ticks that run together share one wake-up and a warm cache; too few would queue. */
const GROUPS = 8;
/** After a longer hiccup than this the game slips, rather than racing to catch up. */
const MOST_TICKS_OWED = 5;

let roomsSoFar = 0;

/** Says how long to wait for a room's next beat. It aims at fixed moments: an interval drifts, then runs two ticks at once. */
export class Metronome {
  private readonly tickMs: number;
  private readonly phase: number;
  private due: number | undefined;

  constructor(tickRate: number) {
    this.tickMs = 1000 / tickRate;
    this.phase = (this.tickMs * (roomsSoFar++ % GROUPS)) / GROUPS;
  }

  get isTicking(): boolean {
    return this.due !== undefined;
  }

  untilNextTick(): number {
    const now = performance.now();
    const isLost = this.due === undefined || now - this.due > MOST_TICKS_OWED * this.tickMs;
    const { tickMs, phase } = this;
    this.due = isLost ? (Math.floor((now - phase) / tickMs) + 1) * tickMs + phase : (this.due ?? now) + tickMs;
    return Math.max(1, Math.round(this.due - now));
  }

  /** On the deadline's own second, so that a countdown never skips a number. */
  untilIdleBeat(untilDeadline: number): number {
    this.due = undefined;
    return untilDeadline > 0 ? (untilDeadline % IDLE_BEAT_MS) + 1 : IDLE_BEAT_MS;
  }
}
