import { CGA } from "./palette.ts";
import { bgOf, fgOf, glyphOf } from "./screen.ts";

const CSI = "\x1b[";
const SPACE = 0x20;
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

  for (let row = 0, index = 0; index < next.length; row++) {
    let cursor = UNKNOWN;
    for (let col = 0; col < cols; col++, index++) {
      const cell = next[index] ?? SPACE;
      if (cell === shown?.[index]) continue;

      if (cursor === UNKNOWN) ansi += `${CSI}${row + 1};${col + 1}H`;
      else if (cursor < col) ansi += `${CSI}${col - cursor}C`;
      cursor = col + 1;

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
