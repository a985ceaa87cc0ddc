import { ROW_COLS, type Size } from "../../../shared/grid/grid.ts";
import { nextSeed, seeded } from "../../../shared/random.ts";

/** From 0 to 1, and always the same for the same number. */
export const noise = (seed: number): number => nextSeed(seeded(seed)) / 2 ** 32;

/** Visits the cells of what looks like a disc, with how far out each is, from 0 to 1. */
export function forDisc(size: Size, radius: number, visit: (dx: number, dy: number, out: number) => void): void {
  const [middleCol, middleRow] = [(size.cols - 1) / 2, (size.rows - 1) / 2];
  for (let dy = Math.ceil(middleRow - radius / ROW_COLS); dy <= middleRow + radius / ROW_COLS; dy++) {
    for (let dx = Math.ceil(middleCol - radius); dx <= middleCol + radius; dx++) {
      const out = Math.sqrt((dx - middleCol) ** 2 + (ROW_COLS * (dy - middleRow)) ** 2) / radius;
      if (out <= 1) visit(dx, dy, out);
    }
  }
}
