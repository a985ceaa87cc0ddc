// Reads and rewrites the outlines of a TrueType font whose glyphs are 8 by 16 square pixels.
import { Blob, Face, Font } from "harfbuzzjs";

/** Sixteen rows from the top. In each, the highest of 8 bits is the leftmost pixel. */
export type Bitmap = number[];

const COLS = 8;
const ROWS = 16;
const ROWS_ABOVE_BASELINE = 14;
/** In font units. */
const PIXEL = 64;

const xOf = (col: number): number => col * PIXEL;
const yOf = (row: number): number => (ROWS_ABOVE_BASELINE - row) * PIXEL;

/** Each upright edge of the outline flips the pixels to its right. */
function bitmapOf(font: Font, glyph: number): Bitmap {
  const points = font.glyphToJson(glyph).filter(({ values }) => values.length > 0);
  return Array.from({ length: ROWS }, (_, row) => {
    const middle = yOf(row + 0.5);
    let [bits, wasAbove] = [0, false];
    for (const { type, values } of points) {
      const [x = 0, y = 0] = values.slice(-2);
      if (type !== "M" && wasAbove !== y > middle) bits ^= 0xff >> Math.round(x / PIXEL);
      wasAbove = y > middle;
    }
    return bits;
  });
}

function words(values: number[]): Buffer {
  return Buffer.from(Int16Array.from(values).buffer).swap16();
}

/** An entry of the `glyf` table, with a rectangle for each run of pixels. */
function outlineOf(bitmap: Bitmap): Buffer {
  const rectangles = bitmap.flatMap((bits, row) =>
    Array.from(bits.toString(2).padStart(COLS, "0").matchAll(/1+/g), ({ index, 0: run }) => {
      const [left, right, top, bottom] = [xOf(index), xOf(index + run.length), yOf(row), yOf(row + 1)];
      return { xs: [left, left, right, right], ys: [bottom, top, top, bottom] };
    }),
  );
  if (rectangles.length === 0) return Buffer.alloc(0);
  const deltas = (values: number[]) => values.map((value, index) => value - (values[index - 1] ?? 0));
  const [box, lastPoints] = [[0, yOf(ROWS), xOf(COLS), yOf(0)], rectangles.map((_, index) => 4 * index + 3)];
  const [instructionBytes, onCurve] = [0, 1];
  return Buffer.concat([
    words([rectangles.length, ...box, ...lastPoints, instructionBytes]),
    Buffer.alloc(4 * rectangles.length, onCurve),
    words(deltas(rectangles.flatMap(({ xs }) => xs))),
    words(deltas(rectangles.flatMap(({ ys }) => ys))),
  ]);
}

/** The old tables stay in the file and the checksums go stale, so pass the result through a subsetter. */
export function redrawn(file: Buffer, redraw: (character: string, bitmap: Bitmap) => Bitmap): Buffer {
  const face = new Face(new Blob(file));
  const font = new Font(face);
  const entryOf = (table: string) => file.indexOf(table, 0, "latin1");
  const startOf = (table: string) => file.readUInt32BE(entryOf(table) + 8);

  const outlines: Buffer[] = new Array(file.readUInt16BE(startOf("maxp") + 4)).fill(Buffer.alloc(0));
  for (const code of face.collectUnicodes()) {
    const glyph = font.nominalGlyph(code) ?? 0;
    outlines[glyph] = outlineOf(redraw(String.fromCodePoint(code), bitmapOf(font, glyph)));
  }
  let end = 0;
  const tables = {
    glyf: Buffer.concat(outlines),
    loca: Buffer.from(Uint32Array.from([0, ...outlines.map(({ length }) => (end += length))]).buffer).swap32(),
    hmtx: words([xOf(COLS), ...outlines.map(() => 0)]),
  };

  const result = Buffer.concat([file, ...Object.values(tables)]);
  let start = file.length;
  for (const [table, { length }] of Object.entries(tables)) {
    result.writeUInt32BE(start, entryOf(table) + 8);
    result.writeUInt32BE(length, entryOf(table) + 12);
    start += length;
  }
  // `loca` has 32-bit offsets, `hmtx` has one width for all, and a glyph has at most this many points and contours.
  result.writeUInt16BE(1, startOf("head") + 50);
  result.writeUInt16BE(1, startOf("hhea") + 34);
  words([2 * COLS * ROWS, (COLS * ROWS) / 2]).copy(result, startOf("maxp") + 6);
  return result;
}
