/** A platform's clock that a test can move on, instead of waiting. */
export class Clock {
  private skipped = 0;
  private stoppedAt: number | undefined;

  readonly now = (): number => (this.stoppedAt ?? performance.now()) + this.skipped;

  skip(ms: number): void {
    this.skipped += ms;
  }

  /** From now on it moves only by `skip`. */
  stop(): void {
    this.stoppedAt = performance.now();
  }
}
