// Rewrites a drawn frame for a terminal that lacks the glyphs, or a player who wants no colour.
import { Colour } from "../screen/palette.ts";
import { glyphOf, inkOf, paperOf, type Screen } from "../screen/screen.ts";

/** Each ASCII character, and the glyphs that it stands in for. */
const STAND_INS: Record<string, string> = {
  "#": "║╔╗╚╝╠╣╦╩╬█",
  "=": "═",
  "+": "┌┐└┘├┤┬┴┼╙♥",
  "-": "─",
  "|": "│",
  "^": "↑▲",
  v: "↓▼",
  "<": "←◄◂",
  ">": "→►▸",
  "/": "↗↙",
  "\\": "↖↘",
  ".": "·",
  ":": "░",
  ";": "▒",
  M: "▓",
  '"': "▀",
  _: "▄",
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
  "~": "°",
  u: "☺",
  "8": "☻",
  $: "☼",
  A: "♠",
  Y: "♣",
  V: "♦",
};

const code = (character: string): number => character.charCodeAt(0);

const ASCII_OF = new Map(
  Object.entries(STAND_INS).flatMap(([ascii, glyphs]) => [...glyphs].map((glyph) => [code(glyph), code(ascii)])),
);

const SPACE = code(" ");
const UPPER_HALF = code("▀");
const LOWER_HALF = code("▄");

export const asciiOf = (glyph: number): number => (glyph < 0x7f ? glyph : (ASCII_OF.get(glyph) ?? code("?")));

/** Blue is the paper of every box and bar. Any other paper marks something out. */
const isLit = (colour: Colour): boolean => colour !== Colour.black && colour !== Colour.blue;

type Redraw = (glyph: number, ink: Colour, paper: Colour) => [glyph: number, ink: Colour, paper: Colour];

const everyCell = (redraw: Redraw) => (screen: Screen) => {
  screen.cells.forEach((cell, index) => {
    if (cell === SPACE) return;
    const [col, row] = [index % screen.cols, Math.floor(index / screen.cols)];
    screen.put(col, row, ...redraw(glyphOf(cell), inkOf(cell), paperOf(cell)));
  });
};

export const keepToAscii = everyCell((glyph, ink, paper) => {
  if (glyph !== UPPER_HALF || !isLit(paper)) return [asciiOf(glyph), ink, paper];
  return isLit(ink) ? [SPACE, ink, paper] : [asciiOf(LOWER_HALF), paper, ink];
});

/** Leaves one ink, and a paper that is either black or, for reverse video, grey. */
export const removeColour = everyCell((glyph, ink, paper) => {
  const { grey, black } = Colour;
  if (glyph !== UPPER_HALF) return [glyph, grey, isLit(paper) ? grey : black];
  if (isLit(ink) === isLit(paper)) return [SPACE, grey, isLit(ink) ? grey : black];
  return [isLit(ink) ? UPPER_HALF : LOWER_HALF, grey, black];
});
