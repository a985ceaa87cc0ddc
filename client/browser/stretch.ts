import type { Terminal } from "@xterm/xterm";
import type { Size } from "../../shared/grid/grid.ts";
import { CELL, type Fit } from "./fit.ts";

/** A monitor of the time was this shape, however many columns it showed. */
const TUBE_ASPECT = 4 / 3;

/** Makes a fixed grid fill as much of the window as such a monitor would. With no grid, it undoes that. */
export function stretch({ element }: Terminal, grid: Size | undefined, width: number, height: number): Fit | undefined {
  if (!element) return undefined;
  element.style.transform = "";
  if (!grid) return undefined;

  const across = Math.min(width, height * TUBE_ASPECT);
  // On an upright phone that would leave the rows too low to read.
  const down = height > width ? across : across / TUBE_ASPECT;
  const [wide, tall] = [across / (grid.cols * CELL.width), down / (grid.rows * CELL.height)];
  // Glyphs are drawn at the nearest whole scale, so that little is left to blur.
  const scale = Math.max(1, Math.round(wide));
  element.style.transform = `translate(${(width - across) >> 1}px, ${(height - down) >> 1}px) scale(${wide / scale}, ${tall / scale})`;
  return { scale, ...grid };
}

/** Makes the rows of text, together, no higher than the window. */
export function squeeze({ element }: Terminal, rowsHeight: number, height: number): void {
  if (element) element.style.scale = rowsHeight > height ? `1 ${height / rowsHeight}` : "";
}
