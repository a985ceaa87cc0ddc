import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { SPACE } from "../screen/screen.ts";

const STAR = "*".charCodeAt(0);

/** Words across the area, above its middle so that the player stays in sight. */
export function drawCaption(screen: Screen, area: Area, lines: readonly string[]): void {
  const cols = Math.max(...lines.map((line) => line.length)) + 6;
  const row = Math.max(area.row, area.row + (area.rows >> 1) - lines.length - 5);
  const col = area.col + ((area.cols - cols) >> 1);
  screen.fill({ col, row, cols, rows: lines.length + 2 }, Colour.blue);
  for (const [index, line] of lines.entries()) {
    const fg = index === 0 ? Colour.yellow : Colour.white;
    screen.text(col + ((cols - line.length) >> 1), row + 1 + index, line, fg, Colour.blue);
  }
}

/** Hides all of the area outside a rectangle of stars, which grows from the centre as progress goes from 0 to 1. */
export function drawWipe(screen: Screen, area: Area, progress: number): void {
  if (progress >= 1 || screen.isCalm) return;
  const reachOf = (length: number, min: number) => min + Math.floor(Math.max(0, progress) * (length / 2 - min + 1));
  const [across, down] = [reachOf(area.cols, 4), reachOf(area.rows, 2)];
  for (let row = 0; row < area.rows; row++) {
    const rowsOut = Math.abs(row - (area.rows >> 1)) - down;
    for (let col = 0; col < area.cols; col++) {
      const colsOut = Math.floor(Math.abs(col + 0.5 - (area.cols >> 1))) - across;
      const out = Math.max(rowsOut, colsOut);
      if (out >= 0) screen.put(area.col + col, area.row + row, out === 0 ? STAR : SPACE, Colour.brightCyan);
    }
  }
}
