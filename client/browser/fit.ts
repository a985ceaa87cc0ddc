import type { Appearance } from "../screen/appearance.ts";
import { SMALLEST_SCREEN } from "../screen/screen.ts";

/** The font's cell, in pixels, at scale 1. */
export const CELL = { width: 8, height: 16 };

const DOS_SCREEN = { cols: 80, rows: 25 };
/** Scale 1 is tiny on a laptop, so the text doubles as soon as 80 columns fit, and 20 rows as low as an EGA card's. */
const MIN_DOUBLED = { width: 2 * DOS_SCREEN.cols * CELL.width, height: 2 * SMALLEST_SCREEN.rows * 14 };
/** No row is squeezed to less of its height than this. */
const TIGHTEST_SQUEEZE = 3 / 4;
const LARGEST_SCREEN = { cols: 200, rows: 60 };
/** Lower rows than this cannot be read on a phone. */
const MIN_CSS_HEIGHT = 12.5;

export interface Fit {
  /** Device pixels to each pixel of the font. */
  scale: number;
  cols: number;
  rows: number;
}

/**
 * The grid for a window measured in device pixels, of which `ratio` make a CSS pixel.
 * To reach `minRows`, enlarged text may come out higher than the window, and must then be squeezed.
 */
export function fit(
  width: number,
  height: number,
  ratio = 1,
  textSize: Appearance["textSize"] = "normal",
  minRows = SMALLEST_SCREEN.rows,
): Fit {
  const cols = (scale: number) => Math.floor(width / (CELL.width * scale));
  const rows = (scale: number) => Math.floor(height / (CELL.height * scale));
  const leaves = (scale: number, min: { cols: number; rows: number }) =>
    cols(scale) >= min.cols && rows(scale) >= min.rows;
  const showsTooMuch = (scale: number) => cols(scale) > LARGEST_SCREEN.cols || rows(scale) > LARGEST_SCREEN.rows;

  let scale = width >= MIN_DOUBLED.width && height >= MIN_DOUBLED.height ? 2 : 1;
  while (leaves(scale + 1, DOS_SCREEN)) scale++;
  const isTooFine = (scale: number) => ratio >= 2 && (CELL.height * scale) / ratio < MIN_CSS_HEIGHT;
  while ((showsTooMuch(scale) || isTooFine(scale)) && leaves(scale + 1, SMALLEST_SCREEN)) scale++;
  if (textSize === "larger" && leaves(scale + 1, SMALLEST_SCREEN)) scale++;
  if (textSize === "smaller" && scale > 1) scale--;
  // xterm.js has no smaller grid than 2 by 1.
  const fewestRows = scale > 1 ? Math.min(minRows, rows(scale * TIGHTEST_SQUEEZE)) : 1;
  return {
    scale,
    cols: Math.max(2, Math.min(cols(scale), LARGEST_SCREEN.cols)),
    rows: Math.max(fewestRows, Math.min(rows(scale), LARGEST_SCREEN.rows)),
  };
}
