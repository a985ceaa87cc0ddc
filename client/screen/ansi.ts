import { CGA, Colour } from "./palette.ts";
import { bgOf, fgOf, glyphOf, SPACE } from "./screen.ts";
import { findShift, isWorthShifting, shiftCells } from "./scrolling.ts";

const CSI = "\x1b[";
const UNKNOWN = -1;

/** Plain colours, no cursor, and no wrapping, so that writing the last cell cannot scroll. */
const PREPARE = `${CSI}0m${CSI}?25l${CSI}?7l`;

/** For each of the 16 colours, the SGR parameters that select it. */
export interface ColourCodes {
  fgs: readonly string[];
  bgs: readonly string[];
}

const codesFrom = (dark: number, bright: number): string[] =>
  CGA.map((_, colour) => String(colour < 8 ? dark + colour : bright + colour - 8));

export const SIXTEEN_COLOURS: ColourCodes = { fgs: codesFrom(30, 90), bgs: codesFrom(40, 100) };

/** A count of 1 may be left out. */
const countOf = (count: number): string => (count === 1 ? "" : `${count}`);

/** The text that turns a terminal showing `shown` into one showing `next`. Without `shown`, it paints every cell. */
export function ansiDiff(
  shown: Uint32Array | undefined,
  next: Uint32Array,
  cols: number,
  { fgs, bgs } = SIXTEEN_COLOURS,
): string {
  let ansi = shown ? "" : PREPARE;
  let fg: number = UNKNOWN;
  let bg: number = UNKNOWN;
  const cursor = { col: UNKNOWN, row: Number.NaN };
  const moveTo = (col: number, row: number) => {
    if (row === cursor.row + 1 && col === 0) ansi += "\r\n";
    else if (row !== cursor.row) ansi += `${CSI}${row + 1}${col > 0 ? `;${col + 1}` : ""}H`;
    else if (col > cursor.col) ansi += `${CSI}${countOf(col - cursor.col)}C`;
    cursor.col = col;
    cursor.row = row;
  };

  const held = shown?.slice();
  const shift = shown ? { ...findShift(shown, next, cols) } : { cols: 0, rows: 0 };
  for (let row = 0, index = 0; index < next.length; row++) {
    // The first black row is the top of the field, under the status bar.
    if (held && shift.rows !== 0 && bgOf(next[index] ?? 0) === Colour.black) {
      moveTo(0, row);
      ansi += CSI + (shift.rows > 0 ? "M" : "L");
      shiftCells(held.subarray(index), shift.rows * cols);
      shift.rows = 0;
    }
    const line = shift.cols !== 0 && held?.subarray(index, index + cols);
    if (line && isWorthShifting(line, next.subarray(index, index + cols), shift.cols)) {
      moveTo(0, row);
      ansi += CSI + countOf(Math.abs(shift.cols)) + (shift.cols > 0 ? "P" : "@");
      shiftCells(line, shift.cols);
    }

    for (let col = 0; col < cols; col++, index++) {
      const cell = next[index] ?? SPACE;
      if (cell === held?.[index]) continue;
      moveTo(col, row);
      cursor.col++;

      const glyph = glyphOf(cell);
      const newFg = glyph !== SPACE && fgOf(cell) !== fg;
      const newBg = bgOf(cell) !== bg;
      if (newFg && newBg) ansi += `${CSI}${fgs[fgOf(cell)]};${bgs[bgOf(cell)]}m`;
      else if (newFg) ansi += `${CSI}${fgs[fgOf(cell)]}m`;
      else if (newBg) ansi += `${CSI}${bgs[bgOf(cell)]}m`;
      if (newFg) fg = fgOf(cell);
      bg = bgOf(cell);

      ansi += String.fromCharCode(glyph);
    }
  }
  return ansi;
}
