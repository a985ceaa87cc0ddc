const PATCH_SAMPLES = 50;
const PING_SAMPLES = 5;
const PING_EVERY_MS = 3000;
/** Patches this close together were held up on the way, and only the last of them tells the time. */
const BURST_MS = 2;
const MARGIN_MS = 5;
/** A small error is worked off a little with each patch, too gently to see; a large one at once. */
const SLEW_MS = 2;
const JUMP_MS = 200;

function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.floor((samples.length - 1) * share)] ?? 0;
}

function eased(offset: number | undefined, target: number): number {
  if (offset === undefined || Math.abs(target - offset) > JUMP_MS) return target;
  return offset + Math.max(-SLEW_MS, Math.min(SLEW_MS, target - offset));
}

/** Tells the server's time, in fractional ticks, from when its patches arrive. */
export class TickClock {
  readonly tickMs: number;
  private pings: number[] = [];
  /** Of each recent patch: its tick, how many ticks it brought, and its tick's time minus the time of its arrival. */
  private patches: { tick: number; ticks: number; offset: number }[] = [];
  private pingedAt = Number.NEGATIVE_INFINITY;
  private heardAt = Number.NEGATIVE_INFINITY;
  private seenOffset: number | undefined;
  private aheadOffset: number | undefined;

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
    this.seenOffset = undefined;
    this.aheadOffset = undefined;
  }

  onPatch(tick: number, now: number): void {
    const offset = tick * this.tickMs - now;
    const ticks = tick - (this.patches.at(-1)?.tick ?? tick - 1);
    if (now - this.heardAt < BURST_MS) this.patches.pop();
    this.heardAt = now;
    this.patches = [...this.patches, { tick, ticks, offset }].slice(-PATCH_SAMPLES);

    const offsets = this.patches.map((patch) => patch.offset);
    const usual = percentile(offsets, 0.5);
    const jitter = usual - percentile(offsets, 0.05) + MARGIN_MS;
    // Where ticks share a patch, the first of them has waited for the last.
    const waited = (Math.max(1, ...this.patches.map((patch) => patch.ticks)) - 1) * this.tickMs;
    this.seenOffset = eased(this.seenOffset, usual - jitter - waited);
    // However slow the others were, this patch proves that the server has got at least this far.
    const proven = offset + this.ping;
    this.aheadOffset = Math.max(proven, eased(this.aheadOffset, usual + this.ping + jitter));
  }

  /** A steady time whose patch has nearly always arrived. Other players are shown at this. */
  interpolatedTick(now: number): number {
    return (now + (this.seenOffset ?? -now)) / this.tickMs;
  }

  /** The server's time when an input sent now reaches it. Your own player is shown at this. */
  predictedTick(now: number): number {
    return (now + (this.aheadOffset ?? -now)) / this.tickMs;
  }
}
