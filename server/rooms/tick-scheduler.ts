const IDLE_PATCH_MS = 1000;
/** Idle rooms whose beats fall within this time share one wake-up. */
const IDLE_GROUP_MS = 100;
/** Rooms tick in groups, this many to a tick. Ticks that run together share one wake-up and a warm cache; too few would queue. */
const GROUPS = 8;
/** After a longer hiccup than this the game slips, rather than racing to catch up. */
const MAX_TICKS_OWED = 5;

let roomsSoFar = 0;

/** Says how long to wait for a room's next beat. It aims at fixed moments: an interval drifts, then runs two ticks at once. */
export class TickScheduler {
  private readonly tickMs: number;
  private readonly place = roomsSoFar++;
  private due: number | undefined;

  constructor(tickRate: number) {
    this.tickMs = 1000 / tickRate;
  }

  get isTicking(): boolean {
    return this.due !== undefined;
  }

  untilTicksPass(ticks: number): number {
    const now = performance.now();
    const isLost = this.due === undefined || now - this.due > MAX_TICKS_OWED * this.tickMs;
    const patchMs = ticks * this.tickMs;
    const phase = (this.tickMs * (this.place % (ticks * GROUPS))) / GROUPS;
    this.due = isLost ? (Math.floor((now - phase) / patchMs) + 1) * patchMs + phase : (this.due ?? now) + patchMs;
    return Math.max(1, Math.round(this.due - now));
  }

  /** Just after the deadline's own second, so that a countdown never skips a number. */
  untilIdlePatch(untilDeadline: number): number {
    this.due = undefined;
    const wait = untilDeadline > 0 ? (untilDeadline % IDLE_PATCH_MS) + 1 : IDLE_PATCH_MS - IDLE_GROUP_MS / 2;
    return wait + IDLE_GROUP_MS - Math.floor((performance.now() + wait) % IDLE_GROUP_MS);
  }
}
