// When the picture scrolls, a terminal can shift what it shows for far fewer bytes than repainting takes.

import type { Size } from "../../shared/grid/grid.ts";
import { minBy } from "../../shared/min-by.ts";
import { Colour } from "./palette.ts";
import { bgOf, SPACE } from "./screen.ts";

/** Equal to no cell. What a terminal shifts in differs between terminals, so it is always painted. */
const UNKNOWN = 0xffffffff;
/** Shifting must save at least this many cells. */
const WORTH_SCROLLING = 12;
const WORTH_SHIFTING_ROW = 2;

const SAMPLED_CELLS = 4000;

const SHIFTS = [0, -1, 1].flatMap((rows) => [0, -1, 1, -2, 2].map((cols) => ({ cols, rows })));

/** How far right and down in `shown` most of `next` is found. */
export function findShift(shown: Uint32Array, next: Uint32Array, width: number): Size {
  const inked: number[] = [];
  // A large screen is only sampled.
  const stride = 1 + 2 * Math.floor(next.length / SAMPLED_CELLS);
  for (let index = width + 2; index < next.length - width - 2; index += stride) {
    const cell = next[index] ?? SPACE;
    // Bars and boxes stay where they are.
    if (cell !== SPACE && bgOf(cell) === Colour.black) inked.push(index);
  }
  const misses = (shift: Size) => {
    const by = shift.rows * width + shift.cols;
    let count = by === 0 ? -WORTH_SCROLLING : 0;
    for (const index of inked) if (next[index] !== shown[index + by]) count++;
    return count;
  };
  return minBy(SHIFTS, misses) as Size;
}

/** Moves the contents back by `by` cells, or forward if that is negative, as a terminal does. */
export function shiftCells(cells: Uint32Array, by: number): void {
  if (by > 0) cells.copyWithin(0, by).fill(UNKNOWN, -by);
  else cells.copyWithin(-by, 0).fill(UNKNOWN, 0, -by);
}

export function isWorthShifting(shown: Uint32Array, next: Uint32Array, by: number): boolean {
  let saved = 0;
  for (let col = Math.max(0, -by); col < next.length - Math.max(0, by); col++)
    saved += Number(next[col] === shown[col + by]) - Number(next[col] === shown[col]);
  return saved >= WORTH_SHIFTING_ROW;
}
