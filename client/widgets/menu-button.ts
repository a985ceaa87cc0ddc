import { Colour } from "../screen/palette.ts";
import type { Screen } from "../screen/screen.ts";
import { drawFrame } from "./dialog.ts";

const SIZE = { cols: 8, rows: 3 };

/** In the top right corner of the maze, away from both thumbs. */
export function drawMenuButton(screen: Screen, press: () => void): void {
  const area = { col: screen.cols - SIZE.cols, row: 2, ...SIZE };
  drawFrame(screen, area, "");
  screen.text(area.col + 2, area.row + 1, "Menu", Colour.white, Colour.blue);
  screen.button(area, press, "Menu");
}
