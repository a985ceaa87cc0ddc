export type Target = { atLeast?: number; atMost?: number };

export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1] ?? Number.NaN;
}

export const percent = (part: number, whole: number): number => (100 * part) / whole;

/** Prints each figure beside its target as it comes in, and keeps them all for `--json`. */
export class Report {
  readonly figures: Record<string, number> = {};
  readonly missed: string[] = [];
  private readonly print: (line: string) => void;

  constructor(print: (line: string) => void) {
    this.print = print;
  }

  heading(text: string): void {
    this.print(`\n${text}`);
  }

  progress(text: string): void {
    console.error(`  ... ${text} (at ${Math.round(performance.now() / 1000)} s)`);
  }

  figure(key: string, label: string, value: number, unit = "", target?: Target): void {
    const rounded = Number(value.toPrecision(value >= 1000 ? 6 : 3));
    this.figures[key] = rounded;
    const { atLeast, atMost } = target ?? {};
    const isMet = (atLeast === undefined || value >= atLeast) && (atMost === undefined || value <= atMost);
    if (!isMet) this.missed.push(key);
    const goal =
      target &&
      (atMost === undefined ? `≥ ${atLeast}` : atLeast === undefined ? `≤ ${atMost}` : `${atLeast}-${atMost}`);
    const verdict = goal ? `${goal.padEnd(8)}${isMet ? "met" : "MISSED"}` : "";
    this.print(
      `  ${label.padEnd(62)}${String(value >= 1000 ? Math.round(value) : rounded).padStart(8)} ${unit.padEnd(6)}${verdict}`,
    );
  }
}
