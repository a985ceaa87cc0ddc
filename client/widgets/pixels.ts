import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import type { Picture } from "./dialog.ts";

const UPPER_HALF = "▀".charCodeAt(0);
const SPACE = 0x20;

/** Fills an area with square pixels, two to a cell. */
export function drawPixels(screen: Screen, area: Area, colourAt: (x: number, y: number) => Colour): void {
  for (let row = 0; row < area.rows; row++) {
    for (let col = 0; col < area.cols; col++) {
      const [upper, lower] = [colourAt(col, row * 2), colourAt(col, row * 2 + 1)];
      screen.put(area.col + col, area.row + row, upper === lower ? SPACE : UPPER_HALF, upper, lower);
    }
  }
}

let qrEncoder: typeof import("uqr") | undefined;

/** The encoder is 3 kB that the first page load can do without. If it fails to load, there is no QR code. */
export async function loadQrEncoder(): Promise<void> {
  qrEncoder ??= await import("uqr").catch(() => undefined);
}

export function qrCode(text: string): Picture | undefined {
  if (!qrEncoder) return undefined;
  const { size, data } = qrEncoder.encode(text, { border: 2 });
  return {
    cols: size,
    rows: Math.ceil(size / 2),
    draw: (screen, area) => drawPixels(screen, area, (x, y) => (data[y]?.[x] ? Colour.black : Colour.white)),
  };
}
