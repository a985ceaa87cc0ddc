let last = 0;

/** The time to put on a result now. Each is later than the one before, even if the machine's clock is set back. */
export function nextEndedAt(): number {
  last = Math.max(Date.now(), last + 1);
  return last;
}
