// Rewrites a drawn frame for a terminal that lacks the glyphs, or a player who wants no colour.
import { Colour } from "../screen/palette.ts";
import { bgOf, fgOf, glyphOf, type Screen } from "../screen/screen.ts";

/** Each ASCII character, and the glyphs that it stands in for. */
const STAND_INS: Record<string, string> = {
  "#": "║╔╗╚╝╠╣╦╩╬█▓╫┃┏┓┗┛┣┫┳┻╋",
  "=": "═╪━",
  "+": "┌┐└┘├┤┬┴┼╙♥",
  "-": "─↔",
  "|": "│",
  "^": "↑▲",
  v: "↓▼",
  "<": "←◄◂«",
  ">": "→►▸»",
  "/": "↗↙",
  "\\": "↖↘",
  "(": "╭╰",
  ")": "╮╯",
  ".": "·•",
  ":": "░",
  ";": "▒",

  '"': "▀",
  _: "▄╌",
  "[": "▌",
  "]": "▐",
  H: "■",
  O: "Ô○",
  o: "ô",
  "9": "Ò",
  "6": "Ó",
  X: "Ø",
  x: "×",
  "0": "●",
  "4": "¼",
  "2": "½",
  "~": "°",
  u: "☺",
  "8": "☻",
  $: "☼",
  A: "♠",
  Y: "♣¥",
  V: "♦√",
  E: "≡",
  Z: "▚",
  z: "▗▖▝▘",
  i: "╎",
  "'": "▪",
};

const code = (character: string): number => character.charCodeAt(0);

const ASCII_OF = new Map(
  Object.entries(STAND_INS).flatMap(([ascii, glyphs]) => [...glyphs].map((glyph) => [code(glyph), code(ascii)])),
);

const SPACE = code(" ");
const UPPER_HALF = code("▀");
const LOWER_HALF = code("▄");

export const asciiOf = (glyph: number): number => (glyph < 0x7f ? glyph : (ASCII_OF.get(glyph) ?? code("?")));

/** Blue is the background of every box and bar. Any other background is a highlight. */
const isLit = (colour: Colour): boolean => colour !== Colour.black && colour !== Colour.blue;

const isScenery = (colour: Colour): boolean =>
  colour === Colour.darkGrey || colour === Colour.blue || colour === Colour.green;

type Redraw = (glyph: number, fg: Colour, bg: Colour) => [glyph: number, fg: Colour, bg: Colour];

const everyCell = (redraw: Redraw) => (screen: Screen) => {
  screen.cells.forEach((cell, index) => {
    if (cell === SPACE) return;
    const [col, row] = [index % screen.cols, Math.floor(index / screen.cols)];
    screen.put(col, row, ...redraw(glyphOf(cell), fgOf(cell), bgOf(cell)));
  });
};

export const keepToAscii = everyCell((glyph, fg, bg) => {
  if (glyph !== UPPER_HALF || !isLit(bg)) return [asciiOf(glyph), fg, bg];
  return isLit(fg) ? [SPACE, fg, bg] : [asciiOf(LOWER_HALF), bg, fg];
});

/** Leaves grey or, for scenery, dark grey, and a background that is either black or, for reverse video, grey. */
export const removeColour = everyCell((glyph, fg, bg) => {
  const { grey, black } = Colour;
  if (glyph !== UPPER_HALF)
    return [glyph, isScenery(fg) && bg === black ? Colour.darkGrey : grey, isLit(bg) ? grey : black];
  if (isLit(fg) === isLit(bg)) return [SPACE, grey, isLit(fg) ? grey : black];
  return [isLit(fg) ? UPPER_HALF : LOWER_HALF, grey, black];
});
