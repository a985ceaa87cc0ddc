import type { Colour } from "./palette.ts";
import { glyphOf, inkOf, paperOf } from "./screen.ts";

const CSI = "\x1b[";
const SPACE = 0x20;
const UNKNOWN = -1;

/** Plain colours, no cursor, and no wrapping, so that writing the last cell cannot scroll. */
const PREPARE = `${CSI}0m${CSI}?25l${CSI}?7l`;

const inkCode = (ink: Colour): number => (ink < 8 ? 30 + ink : 82 + ink);
const paperCode = (paper: Colour): number => inkCode(paper) + 10;

/** The text that turns a terminal showing `shown` into one showing `next`. Without `shown`, it paints every cell. */
export function ansiDiff(shown: Uint32Array | undefined, next: Uint32Array, cols: number): string {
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
      if (newInk && newPaper) ansi += `${CSI}${inkCode(inkOf(cell))};${paperCode(paperOf(cell))}m`;
      else if (newInk) ansi += `${CSI}${inkCode(inkOf(cell))}m`;
      else if (newPaper) ansi += `${CSI}${paperCode(paperOf(cell))}m`;
      if (newInk) ink = inkOf(cell);
      paper = paperOf(cell);

      ansi += String.fromCharCode(glyph);
    }
  }
  return ansi;
}
