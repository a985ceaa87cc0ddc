const PATCH_SAMPLES = 50;
const PING_SAMPLES = 5;
const PING_EVERY_MS = 3000;
/** Patches that arrive this close together were delayed on the way, so only the last is used for timing. */
const BURST_MS = 2;
const MARGIN_MS = 5;
/** An offset moves by at most SLEW_MS a patch, which is too little to see, unless it is wrong by over JUMP_MS. */
const SLEW_MS = 2;
const JUMP_MS = 200;

function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.floor((samples.length - 1) * share)] ?? 0;
}

function slewed(offset: number | undefined, target: number): number {
  if (offset === undefined || Math.abs(target - offset) > JUMP_MS) return target;
  return offset + Math.max(-SLEW_MS, Math.min(SLEW_MS, target - offset));
}

/** Estimates the server's clock, in fractional ticks, from the arrival times of its patches. */
export class TickClock {
  readonly tickMs: number;
  private pings: number[] = [];
  /** Recent patches. `ticks` is how many one carried, and `offset` is the server's time minus the local time. */
  private patches: { tick: number; ticks: number; offset: number }[] = [];
  private pingedAt = Number.NEGATIVE_INFINITY;
  private receivedAt = Number.NEGATIVE_INFINITY;
  private interpolatedOffset: number | undefined;
  private predictedOffset: number | undefined;

  constructor(tickRate: number) {
    this.tickMs = 1000 / tickRate;
  }

  get ping(): number {
    return Math.round(percentile(this.pings, 0.5));
  }

  /** True once in a while, when the caller should measure the round trip. */
  wantsPing(now: number): boolean {
    const isDue = now - this.pingedAt >= PING_EVERY_MS;
    if (isDue) this.pingedAt = now;
    return isDue;
  }

  onPing(roundTripMs: number): void {
    this.pings = [...this.pings, roundTripMs].slice(-PING_SAMPLES);
  }

  /** For when ticks stop or start over. */
  restart(): void {
    this.patches = [];
    this.interpolatedOffset = undefined;
    this.predictedOffset = undefined;
  }

  onPatch(tick: number, now: number): void {
    const offset = tick * this.tickMs - now;
    const ticks = tick - (this.patches.at(-1)?.tick ?? tick - 1);
    if (now - this.receivedAt < BURST_MS) this.patches.pop();
    this.receivedAt = now;
    this.patches = [...this.patches, { tick, ticks, offset }].slice(-PATCH_SAMPLES);

    const offsets = this.patches.map((patch) => patch.offset);
    const median = percentile(offsets, 0.5);
    const jitter = median - percentile(offsets, 0.05) + MARGIN_MS;
    // When a patch carries several ticks, the first of them arrives this much late.
    const batchDelay = (Math.max(1, ...this.patches.map((patch) => patch.ticks)) - 1) * this.tickMs;
    this.interpolatedOffset = slewed(this.interpolatedOffset, median - jitter - batchDelay);
    // The server has reached at least this tick, so the estimate must never fall behind it.
    const lowerBound = offset + this.ping;
    this.predictedOffset = Math.max(lowerBound, slewed(this.predictedOffset, median + this.ping + jitter));
  }

  /** Other players are shown at this tick. It runs smoothly, just behind the patches that have arrived. */
  interpolatedTick(now: number): number {
    return (now + (this.interpolatedOffset ?? -now)) / this.tickMs;
  }

  /** The player is shown at this tick: the one at which an input sent now reaches the server. */
  predictedTick(now: number): number {
    return (now + (this.predictedOffset ?? -now)) / this.tickMs;
  }
}
