import { type ITheme, Terminal } from "@xterm/xterm";
import { CGA, Colour } from "../screen/palette.ts";
import { CELL, type Fit } from "./fit.ts";

const FONT = "Unifont";

const THEME: ITheme = {
  background: CGA[Colour.black],
  black: CGA[Colour.black],
  red: CGA[Colour.red],
  green: CGA[Colour.green],
  yellow: CGA[Colour.brown],
  blue: CGA[Colour.blue],
  magenta: CGA[Colour.magenta],
  cyan: CGA[Colour.cyan],
  white: CGA[Colour.grey],
  brightBlack: CGA[Colour.darkGrey],
  brightRed: CGA[Colour.brightRed],
  brightGreen: CGA[Colour.brightGreen],
  brightYellow: CGA[Colour.yellow],
  brightBlue: CGA[Colour.brightBlue],
  brightMagenta: CGA[Colour.brightMagenta],
  brightCyan: CGA[Colour.brightCyan],
  brightWhite: CGA[Colour.white],
};

export async function openTerminal(parent: HTMLElement): Promise<Terminal> {
  // xterm.js measures the font once, when it opens.
  await document.fonts.load(`${CELL.height}px ${FONT}`);
  const terminal = new Terminal({
    fontFamily: FONT,
    theme: THEME,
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
