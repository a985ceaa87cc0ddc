const SAMPLE_MS = 250;
/** The share of the load that each sample replaces, so that it follows the last two seconds or so. */
const SMOOTHING = 0.2;
/** A process whose ticks are this late, on average, is fully loaded, however idle it may look to itself. */
const LATE_MS = 40;
/** What a game is taken to cost from its start until it shows in the samples: about that of the heaviest. */
const NEW_GAME_LOAD = 0.03;

/** How busy this process is, from 0 to 1. New games wait while it is over the limit, so that running ones keep their pace. */
export class Load {
  private readonly limit: number;
  private readonly timer = setInterval(() => this.sample(), SAMPLE_MS).unref();
  private loop = performance.eventLoopUtilization();
  private ticks = 0;
  private lateMs = 0;
  private measured = 0;
  private expected = 0;

  constructor(limit: number) {
    this.limit = limit;
  }

  /** Whether a new room should be refused. */
  get isFull(): boolean {
    return this.measured > this.limit;
  }

  /** Whether a room that is open can start its first round. */
  get hasRoomToStart(): boolean {
    return Math.min(1, this.measured + this.expected) <= this.limit;
  }

  noteStart(): void {
    this.expected += NEW_GAME_LOAD;
  }

  noteTick(lateMs: number): void {
    this.ticks++;
    this.lateMs += lateMs;
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private sample(): void {
    const { utilization } = performance.eventLoopUtilization(this.loop);
    // With no game running there is no pace to keep.
    const load = this.ticks === 0 ? 0 : Math.min(1, Math.max(utilization, this.lateMs / this.ticks / LATE_MS));
    this.measured += SMOOTHING * (load - this.measured);
    this.expected -= SMOOTHING * this.expected;
    this.loop = performance.eventLoopUtilization();
    this.ticks = 0;
    this.lateMs = 0;
  }
}
