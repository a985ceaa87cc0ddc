import { CGA } from "./palette.ts";

export const PALETTE_NAMES = ["colour", "colour-blind", "green", "amber"] as const;
export type PaletteName = (typeof PALETTE_NAMES)[number];

export const TEXT_SIZES = ["smaller", "normal", "larger"] as const;

/** The part of the settings that the platform applies. */
export interface Appearance {
  palette: PaletteName;
  textSize: (typeof TEXT_SIZES)[number];
  hasScanlines: boolean;
}

/** The brightness of each colour on a monochrome monitor. Backgrounds stay dark and text bright. */
const GLOW = [0, 0.55, 0.55, 0.55, 0.2, 0.36, 0.6, 0.7, 0.4, 0.85, 0.85, 0.95, 0.55, 0.85, 0.9, 1];

const hexByte = (value: number): string => Math.round(value).toString(16).padStart(2, "0");
const phosphor = (...rgb: number[]): string[] =>
  GLOW.map((glow) => `#${rgb.map((part) => hexByte(part * glow)).join("")}`);

export const PALETTES: Record<PaletteName, readonly string[]> = {
  colour: CGA,
  // The bright colours are Okabe and Ito's, which stay distinct with every common kind of colour blindness.
  "colour-blind": [
    ...["#000000", "#a04600", "#007656", "#9a6a00", "#002c6e", "#8f5575", "#3a7ea6", "#aaaaaa"],
    ...["#555555", "#e69f00", "#10c090", "#f0e442", "#0072b2", "#cc79a7", "#56b4e9", "#ffffff"],
  ],
  green: phosphor(0x55, 0xff, 0x66),
  amber: phosphor(0xff, 0xb8, 0x20),
};
