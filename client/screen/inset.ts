import type { Size } from "../../shared/grid/grid.ts";
import { Screen } from "./screen.ts";

/** Draws on no more than `grid` cells in the middle of a screen. */
export function drawInset(screen: Screen, grid: Size | undefined, draw: (screen: Screen) => void): void {
  if (!grid || (screen.cols <= grid.cols && screen.rows <= grid.rows)) {
    draw(screen);
    return;
  }
  const inner = new Screen(Math.min(grid.cols, screen.cols), Math.min(grid.rows, screen.rows));
  inner.isCalm = screen.isCalm;
  inner.device = screen.device;
  draw(inner);

  const [left, top] = [(screen.cols - inner.cols) >> 1, (screen.rows - inner.rows) >> 1];
  for (let row = 0; row < inner.rows; row++) {
    screen.cells.set(inner.cells.subarray(row * inner.cols, (row + 1) * inner.cols), (top + row) * screen.cols + left);
  }
  for (const { area } of inner.buttons) Object.assign(area, { col: area.col + left, row: area.row + top });
  screen.heading = inner.heading;
  screen.contents = inner.contents;
}
