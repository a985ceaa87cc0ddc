import { expect } from "chai";
import sharp from "sharp";
import { CGA, Colour } from "../../client/screen/palette.ts";
import { eventually } from "./eventually.ts";

export const OFF_PALETTE = "?";

/** A screenshot as rows of pixels: one hex digit for each CGA colour. */
async function pixelsIn(png: Buffer): Promise<string[]> {
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const digits = new Map(
    CGA.map((hex, colour) => [Number.parseInt(hex.slice(1), 16), colour.toString(16).charCodeAt(0)]),
  );
  const pixels = Buffer.alloc(info.width * info.height).map(
    (_, at) => digits.get(data.readUIntBE(3 * at, 3)) ?? OFF_PALETTE.charCodeAt(0),
  );
  return Array.from({ length: info.height }, (_, y) =>
    Buffer.from(pixels.subarray(y * info.width, (y + 1) * info.width)).toString(),
  );
}

export const digitOf = (colour: Colour) => colour.toString(16);
export const columnOf = (rows: string[], x: number) => rows.map((row) => row.at(x)).join("");

/** Whether a line of wall runs unbroken for that many pixels. Only walls are bright blue, and a seam would cut it. */
const isWall = (line: string, length: number) => line.includes(digitOf(Colour.brightBlue).repeat(length));

/** Waits until the screen shows the status bar, and walls that join across and down. */
export async function seamlessMaze(screenshot: () => Promise<Buffer>, scale: number): Promise<string[]> {
  let pixels: string[] = [];
  const look = async () => {
    pixels = await pixelsIn(await screenshot());
    return {
      statusBar: pixels[0]!.startsWith(digitOf(Colour.blue)),
      across: pixels.some((row) => isWall(row, 4 * 8 * scale)),
      down: [...pixels[0]!].some((_, x) => isWall(columnOf(pixels, x), 3 * 16 * scale)),
    };
  };
  await eventually(look, (seen) => seen.statusBar && seen.across && seen.down, "a seamless maze");
  return pixels;
}

/** A blurred screen has several pixels in a hundred off the palette. WebKit smooths the corners of a few glyphs. */
export function expectCrisp(pixels: string[], scale: number, smoothedShare = 0): void {
  const all = pixels.join("");
  expect((all.split(OFF_PALETTE).length - 1) / all.length, "blurred pixels").to.be.at.most(smoothedShare);
  expect(
    pixels.findIndex((row) => !row.startsWith(digitOf(Colour.blue))),
    "the status bar's height",
  ).to.equal(2 * 16 * scale);
}
