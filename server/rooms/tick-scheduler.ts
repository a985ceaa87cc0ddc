const IDLE_PATCH_MS = 1000;
/** Idle rooms whose patches fall within this time share one wake-up. */
const IDLE_GROUP_MS = 100;
/** Rooms tick in this many groups. A group shares one wake-up and a warm cache, but a large one delays its last room. */
const GROUPS = 8;
/** After a longer stall than this, the missed ticks are skipped. */
const MAX_TICKS_OWED = 5;

let roomsSoFar = 0;

/** Says how long to wait for a room's next patch. It aims at fixed times, since an interval timer drifts. */
export class TickScheduler {
  private readonly place = roomsSoFar++;
  private due: number | undefined;

  get isTicking(): boolean {
    return this.due !== undefined;
  }

  /** How long ago the patch that is due should have been sent. */
  lateMs(now: number): number {
    return Math.max(0, now - (this.due ?? now));
  }

  untilTicksPass(ticks: number, tickMs: number): number {
    const now = performance.now();
    const mustRealign = this.due === undefined || now - this.due > MAX_TICKS_OWED * tickMs;
    const patchMs = ticks * tickMs;
    const phase = (tickMs * (this.place % (ticks * GROUPS))) / GROUPS;
    this.due = mustRealign ? (Math.floor((now - phase) / patchMs) + 1) * patchMs + phase : (this.due ?? now) + patchMs;
    return Math.max(1, Math.round(this.due - now));
  }

  /** Just after the deadline's own second, so that a countdown never skips a number. */
  untilIdlePatch(untilDeadline: number): number {
    this.due = undefined;
    const wait = untilDeadline > 0 ? (untilDeadline % IDLE_PATCH_MS) + 1 : IDLE_PATCH_MS - IDLE_GROUP_MS / 2;
    return wait + IDLE_GROUP_MS - Math.floor((performance.now() + wait) % IDLE_GROUP_MS);
  }
}
