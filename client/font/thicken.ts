// Gives Unifont the two-pixel stems of a VGA screen.
import type { Bitmap } from "./truetype.ts";

/** Glyphs too crowded to thicken, drawn by hand, from row 4 down. */
const CROWDED = "MWmw@*%&Ø#0N";
const DRAWINGS = `
  .##...## .##...## ........ ........ ..#####. ........ ........ ...###.. ..####.# ..##.##. ...###.. .##...##
  .###.### .##...## ........ ........ .##...## ........ .###...# ..##.##. .##..##. ..##.##. ..##.##. .###..##
  .####### .##...## .###.##. .##...## .##...## ..##.##. .#.#..## ..##.##. .##..### .####### .##...## .####.##
  .####### .##...## .####### .##...## .##.#### ...###.. .###.##. ...###.. .##.#### ..##.##. .##...## .#######
  .##.#.## .##.#.## .##.#.## .##.#.## .##.#### .####### ....##.. ..###.## .##.#.## ..##.##. .##.#.## .##.####
  .##...## .##.#.## .##.#.## .##.#.## .##.#### ...###.. ...##... .##.###. .####.## ..##.##. .##.#.## .##..###
  .##...## .####### .##.#.## .##.#.## .##.###. ..##.##. ..##.### .##..##. .###..## .####### .##...## .##...##
  .##...## .####### .##.#.## .####### .##..... ........ .##..#.# .##..##. ..##..## ..##.##. .##...## .##...##
  .##...## .###.### .##.#.## .####### .##..... ........ .#...### .##..##. .######. ..##.##. ..##.##. .##...##
  .##...## .##...## .##...## ..##.##. ..#####. ........ ........ ..###.## .#...... ........ ...###.. .##...##`
  .trim()
  .split(/\n\s*/)
  .map((row) => row.split(" ").map((pixels) => Number.parseInt(pixels.replaceAll(".", "0").replaceAll("#", "1"), 2)));
const FIRST_DRAWN_ROW = 4;

/** Lines keep to the same columns in every glyph, so they still join: 3 and 4 for one, 2 to 6 for a pair. */
const thickenBox = (bits: number): number => bits | ((bits & 0b00011000) << 1) | ((bits & 0b00000100) >> 1);

/** Each run of pixels grows to the right, unless that would close a gap. */
const thickenLetter = (bits: number): number => bits | ((bits >> 1) & ~(bits << 1));

export function thicken(character: string, bitmap: Bitmap): Bitmap {
  const drawn = CROWDED.indexOf(character);
  if (drawn >= 0) return bitmap.map((_, row) => DRAWINGS[row - FIRST_DRAWN_ROW]?.[drawn] ?? 0);
  if (/[\u2500-\u2570]/.test(character)) return bitmap.map(thickenBox);
  // Blocks, shades and solid shapes are heavy enough.
  return /[\u2580-\u25c5\u25cf\u263a-\u2667]/.test(character) ? bitmap : bitmap.map(thickenLetter);
}
