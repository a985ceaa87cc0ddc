import { type Cell, colsTo, type Grid, ROW_COLS, rowsTo } from "../../shared/grid/grid.ts";

/** Beyond this, in columns as the screen shows them, nothing is heard. */
const EARSHOT_COLS = 80;

/** From 0 to 1. */
export function loudnessOf(grid: Grid, listener: Cell, source: Cell): number {
  const cols = Math.hypot(colsTo(grid, listener, source), ROW_COLS * rowsTo(grid, listener, source));
  return Math.max(0, 1 - cols / EARSHOT_COLS);
}
