import type { ScreenRequest } from "../platform/platform.ts";
import type { Appearance } from "../screen/appearance.ts";
import { SMALLEST_SCREEN } from "../screen/screen.ts";

/** The font's cell, in pixels, at scale 1. */
export const CELL = { width: 8, height: 16 };

const DOS_SCREEN = { cols: 80, rows: 25 };
/** Scale 1 is tiny on a laptop, so the text doubles as soon as so many columns fit, and 20 rows as low as an EGA card's. */
const MIN_DOUBLED = { cols: 56, height: 2 * SMALLEST_SCREEN.rows * 14 };
/** No row is squeezed to less of its height than this. */
const TIGHTEST_SQUEEZE = 3 / 4;
const LARGEST_SCREEN = { cols: 200, rows: 60 };
/** On a phone, two rows must make a target for a finger. */
const MIN_CSS_HEIGHT = 16;
/** A DOS monitor showed 40 by 25 cells in the shape of 4 by 3. */
const CRT_CELL_ASPECT = 4 / 3 / (40 / 25);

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
  { minCols = MIN_DOUBLED.cols, minRows = SMALLEST_SCREEN.rows }: ScreenRequest = {},
): Fit {
  const cols = (scale: number) => Math.floor(width / (CELL.width * scale));
  const rows = (scale: number) => Math.floor(height / (CELL.height * scale));
  const leaves = (scale: number, min: { cols: number; rows: number }) =>
    cols(scale) >= min.cols && rows(scale) >= min.rows;
  const showsTooMuch = (scale: number) => cols(scale) > LARGEST_SCREEN.cols || rows(scale) > LARGEST_SCREEN.rows;

  let scale = cols(2) >= minCols && height >= MIN_DOUBLED.height ? 2 : 1;
  while (leaves(scale + 1, DOS_SCREEN)) scale++;
  const isTooFine = (scale: number) => ratio >= 2 && (CELL.height * scale) / ratio < MIN_CSS_HEIGHT;
  while ((showsTooMuch(scale) || isTooFine(scale)) && leaves(scale + 1, SMALLEST_SCREEN)) scale++;
  const canGrow =
    cols(scale + 1) >= SMALLEST_SCREEN.cols && rows((scale + 1) * TIGHTEST_SQUEEZE) >= SMALLEST_SCREEN.rows;
  if (textSize === "larger" && canGrow) scale++;
  if (textSize === "smaller" && scale > 1) scale--;
  // xterm.js has no smaller grid than 2 by 1.
  const fewestRows = scale > 1 ? Math.min(minRows, rows(scale * TIGHTEST_SQUEEZE)) : 1;
  return {
    scale,
    cols: Math.max(2, Math.min(cols(scale), LARGEST_SCREEN.cols)),
    rows: Math.max(fewestRows, Math.min(rows(scale), LARGEST_SCREEN.rows)),
  };
}

/** A grid, and the rectangle of the window that it is drawn in, in device pixels. */
export interface Layout extends Fit {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function layOut(
  width: number,
  height: number,
  ratio: number,
  textSize: Appearance["textSize"],
  request: ScreenRequest,
): Layout {
  const { grid } = request;
  if (!grid) {
    const fitted = fit(width, height, ratio, textSize, request);
    const { scale, cols, rows } = fitted;
    return {
      ...fitted,
      left: 0,
      top: 0,
      width: cols * CELL.width * scale,
      height: Math.min(height, rows * CELL.height * scale),
    };
  }
  // A fixed grid fills as much of the window as a monitor of its time would.
  const aspect = (CRT_CELL_ASPECT * grid.cols) / grid.rows;
  const across = Math.min(width, height * aspect);
  // On an upright phone, or in a narrow window, that would leave the rows too low to read.
  const readable = Math.min(height, grid.rows * CELL.height * TIGHTEST_SQUEEZE);
  const down = Math.max(readable, height > width ? across : across / aspect);
  // Glyphs are drawn at the nearest whole scale, so that little is left to blur.
  const scale = Math.max(1, Math.round(across / (grid.cols * CELL.width)));
  return { ...grid, scale, left: (width - across) >> 1, top: (height - down) >> 1, width: across, height: down };
}
