import { CGA } from "./palette.ts";
import { glyphOf, inkOf, paperOf } from "./screen.ts";

const CSI = "\x1b[";
const SPACE = 0x20;
const UNKNOWN = -1;

/** Plain colours, no cursor, and no wrapping, so that writing the last cell cannot scroll. */
const PREPARE = `${CSI}0m${CSI}?25l${CSI}?7l`;

/** For each of the 16 colours, the SGR parameters that select it. */
export interface ColourCodes {
  inks: readonly string[];
  papers: readonly string[];
}

const codesFrom = (dark: number, bright: number): string[] =>
  CGA.map((_, colour) => String(colour < 8 ? dark + colour : bright + colour - 8));

export const SIXTEEN_COLOURS: ColourCodes = { inks: codesFrom(30, 90), papers: codesFrom(40, 100) };

/** The text that turns a terminal showing `shown` into one showing `next`. Without `shown`, it paints every cell. */
export function ansiDiff(
  shown: Uint32Array | undefined,
  next: Uint32Array,
  cols: number,
  { inks, papers } = SIXTEEN_COLOURS,
): string {
  let ansi = shown ? "" : PREPARE;
  let ink: number = UNKNOWN;
  let paper: number = UNKNOWN;

  for (let row = 0, index = 0; index < next.length; row++) {
    let cursor = UNKNOWN;
    for (let col = 0; col < cols; col++, index++) {
      const cell = next[index] ?? SPACE;
      if (cell === shown?.[index]) continue;

      if (cursor === UNKNOWN) ansi += `${CSI}${row + 1};${col + 1}H`;
      else if (cursor < col) ansi += `${CSI}${col - cursor}C`;
      cursor = col + 1;

      const glyph = glyphOf(cell);
      const newInk = glyph !== SPACE && inkOf(cell) !== ink;
      const newPaper = paperOf(cell) !== paper;
      if (newInk && newPaper) ansi += `${CSI}${inks[inkOf(cell)]};${papers[paperOf(cell)]}m`;
      else if (newInk) ansi += `${CSI}${inks[inkOf(cell)]}m`;
      else if (newPaper) ansi += `${CSI}${papers[paperOf(cell)]}m`;
      if (newInk) ink = inkOf(cell);
      paper = paperOf(cell);

      ansi += String.fromCharCode(glyph);
    }
  }
  return ansi;
}
