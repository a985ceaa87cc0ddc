import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { drawFrame } from "./dialog.ts";

export const MENU_BUTTON = { cols: 8, rows: 3 };

/** In the top right corner of the maze, away from both thumbs. */
export function drawMenuButton(screen: Screen, { row }: Area, press: () => void): void {
  const area = { col: screen.cols - MENU_BUTTON.cols, row, ...MENU_BUTTON };
  drawFrame(screen, area, "");
  screen.text(area.col + 2, area.row + 1, "Menu", Colour.white, Colour.blue);
  screen.button(area, press, "Menu");
}
