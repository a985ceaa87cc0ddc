import { Colour } from "../screen/palette.ts";
import type { Screen } from "../screen/screen.ts";
import { drawPixels } from "./pixels.ts";

const PIXELS = [
  "#...#  .####  #...#  ###  ####.  #####  .####",
  "##..#  #....  ##..#  .#.  #...#  #....  #....",
  "##..#  #....  ##..#  .#.  #...#  #....  #....",
  "#.#.#  .###.  #.#.#  .#.  ####.  ####.  .###.",
  "#..##  ....#  #..##  .#.  #....  #....  ....#",
  "#..##  ....#  #..##  .#.  #....  #....  ....#",
  "#...#  ####.  #...#  ###  #....  #####  ####.",
].map((row) => row.replaceAll("  ", "."));

const WIDTH = PIXELS[0]?.length ?? 0;
const { white, brightCyan, cyan, brightBlue } = Colour;
const COLOURS = [white, brightCyan, brightCyan, cyan, cyan, brightBlue, brightBlue];

const SLIDE_MS = 2000;
const ROOMY_COLS = 140;

/** The largest size at which the banner fits. A pixel is that many columns, and that many half rows. */
export const bannerScale = (cols: number, rows: number): number =>
  Math.max(1, Math.min(Math.floor(cols / WIDTH), Math.floor((rows * 2) / PIXELS.length), cols < ROOMY_COLS ? 2 : 3));

export const bannerRows = (scale: number): number => Math.ceil((PIXELS.length * scale) / 2);

/** NSNIPES, sliding in from the left. */
export function drawBanner(screen: Screen, top: number, scale: number, ageMs: number): void {
  const cols = WIDTH * scale;
  const home = (screen.cols - cols) >> 1;
  const left = home - Math.ceil((home + cols) * (1 - Math.min(1, ageMs / SLIDE_MS)) ** 2);
  const area = { col: left - 2, row: top - 1, cols: cols + 4, rows: bannerRows(scale) + 2 };
  drawPixels(screen, area, (col, halfRow) => {
    const y = Math.floor((halfRow - 2) / scale);
    return (PIXELS[y]?.[Math.floor((col - 2) / scale)] === "#" ? COLOURS[y] : undefined) ?? Colour.black;
  });
}
