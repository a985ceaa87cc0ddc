import type { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { SPACE } from "../screen/screen.ts";

const UPPER_HALF = "▀".charCodeAt(0);

/** Fills an area with square pixels, two to a cell. */
export function drawPixels(screen: Screen, area: Area, colourAt: (x: number, y: number) => Colour): void {
  for (let row = 0; row < area.rows; row++) {
    for (let col = 0; col < area.cols; col++) {
      const [upper, lower] = [colourAt(col, row * 2), colourAt(col, row * 2 + 1)];
      screen.put(area.col + col, area.row + row, upper === lower ? SPACE : UPPER_HALF, upper, lower);
    }
  }
}
