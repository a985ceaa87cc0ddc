import { Terminal } from "@xterm/xterm";
import { Colour } from "../screen/palette.ts";
import { CELL, type Fit } from "./fit.ts";

const FONT = "Unifont";

/** xterm.js's names for the 16 colours, in order. */
const THEME_KEYS = [
  ...["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"],
  ...[
    "brightBlack",
    "brightRed",
    "brightGreen",
    "brightYellow",
    "brightBlue",
    "brightMagenta",
    "brightCyan",
    "brightWhite",
  ],
];

export function usePalette(terminal: Terminal, palette: readonly string[]): void {
  const colours = Object.fromEntries(THEME_KEYS.map((name, colour) => [name, palette[colour]]));
  terminal.options.theme = { ...colours, background: palette[Colour.black] };
}

export async function openTerminal(parent: HTMLElement): Promise<Terminal> {
  // xterm.js measures the font once, when it opens.
  await document.fonts.load(`${CELL.height}px ${FONT}`);
  const terminal = new Terminal({
    fontFamily: FONT,
    scrollback: 0,
    // Its own box characters are hairlines.
    customGlyphs: false,
    // On an opaque canvas, text is smoothed with coloured fringes, which show as seams in a wall.
    allowTransparency: true,
  });
  terminal.open(parent);
  return terminal;
}

export function resizeTerminal(terminal: Terminal, { scale, cols, rows }: Fit): void {
  terminal.options.fontSize = CELL.height * scale;
  terminal.resize(cols, rows);
  // A resize rewraps the old text, which can leave the rows shifted.
  terminal.reset();
}

/** xterm.js parses a write on a timer, which can miss a frame, unless the write follows user input. */
export function writeAtOnce(terminal: Terminal, ansi: string, done: () => void): void {
  terminal.input("");
  terminal.write(ansi, done);
}
