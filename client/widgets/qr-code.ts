import { encode } from "uqr";
import { Colour } from "../screen/palette.ts";
import type { Picture } from "./dialog.ts";
import { drawPixels } from "./pixels.ts";

export function qrCode(text: string): Picture {
  const { size, data } = encode(text, { border: 2 });
  return {
    cols: size,
    rows: Math.ceil(size / 2),
    draw: (screen, area) => drawPixels(screen, area, (x, y) => (data[y]?.[x] ? Colour.black : Colour.white)),
  };
}
