/** The 16 CGA colours, numbered as ANSI numbers them. */
export const Colour = {
  black: 0,
  red: 1,
  green: 2,
  brown: 3,
  blue: 4,
  magenta: 5,
  cyan: 6,
  grey: 7,
  darkGrey: 8,
  brightRed: 9,
  brightGreen: 10,
  yellow: 11,
  brightBlue: 12,
  brightMagenta: 13,
  brightCyan: 14,
  white: 15,
} as const;
export type Colour = (typeof Colour)[keyof typeof Colour];

/** What a CGA monitor showed for each colour, in the same order. */
export const CGA = [
  "#000000",
  "#aa0000",
  "#00aa00",
  "#aa5500",
  "#0000aa",
  "#aa00aa",
  "#00aaaa",
  "#aaaaaa",
  "#555555",
  "#ff5555",
  "#55ff55",
  "#ffff55",
  "#5555ff",
  "#ff55ff",
  "#55ffff",
  "#ffffff",
] as const;

/** The dark form of a colour. */
export const dimmed = (colour: Colour): Colour =>
  colour === Colour.grey || colour === Colour.white || colour === Colour.darkGrey
    ? Colour.darkGrey
    : ((colour & 7) as Colour);
