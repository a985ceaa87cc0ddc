import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";
import type { Size } from "../../shared/grid/grid.ts";
import { Colour } from "../screen/palette.ts";
import { CELL, type Fit } from "./fit.ts";

const FONT = "Unifont";

/** xterm.js's names for the 16 colours, in order. */
const DARK_KEYS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const THEME_KEYS = [...DARK_KEYS, ...DARK_KEYS.map((key) => `bright${key.charAt(0).toUpperCase()}${key.slice(1)}`)];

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

/** Draws with WebGL for as long as there is any. Otherwise xterm.js draws with its DOM renderer. */
export function preferWebgl(terminal: Terminal): void {
  try {
    const webgl = new WebglAddon();
    terminal.loadAddon(webgl);
    // The addon's own event comes after 3 s of blank screen, which is long enough to lose a life.
    terminal.element?.addEventListener("webglcontextlost", () => webgl.dispose(), { capture: true, once: true });
  } catch {
    // This browser has no WebGL 2.
  }
}

/** A monitor of the DOS era had this shape, however many columns it showed. */
const CRT_ASPECT = 4 / 3;

/** Makes a fixed grid fill as much of the window as such a monitor would. With no grid, it undoes that. */
export function stretch({ element }: Terminal, grid: Size | undefined, width: number, height: number): Fit | undefined {
  if (!element) return undefined;
  element.style.transform = "";
  if (!grid) return undefined;

  const across = Math.min(width, height * CRT_ASPECT);
  // On an upright phone that would leave the rows too low to read.
  const down = height > width ? across : across / CRT_ASPECT;
  const [wide, tall] = [across / (grid.cols * CELL.width), down / (grid.rows * CELL.height)];
  // Glyphs are drawn at the nearest whole scale, so that little is left to blur.
  const scale = Math.max(1, Math.round(wide));
  element.style.transform = `translate(${(width - across) >> 1}px, ${(height - down) >> 1}px) scale(${wide / scale}, ${tall / scale})`;
  return { scale, ...grid };
}

/** Makes the rows of text, together, no higher than the window. */
export function squeeze({ element }: Terminal, rowsHeight: number, height: number): void {
  if (element) element.style.scale = rowsHeight > height ? `1 ${height / rowsHeight}` : "";
}

/** A window is seldom a whole number of cells wide, so each row's last background runs on to the edge of `backdrop`. */
export function fillRightMargin(terminal: Terminal, backdrop: HTMLElement, palette: () => readonly string[]): void {
  let shown = "";
  terminal.onRender(() => {
    const height = terminal.options.fontSize ?? 0;
    const bgs = Array.from({ length: terminal.rows }, (_, row) => lastBg(terminal, row));
    // Rows may be squeezed to fit.
    const bands = [...bgs, Colour.black].flatMap((bg, row, all) =>
      bg === all[row + 1]
        ? []
        : `${palette()[bg]} 0 min(${(row + 1) * height}px, ${((row + 1) * 100) / terminal.rows}%)`,
    );
    // A stretched screen stands clear of the edges.
    const background = terminal.element?.style.transform ? "" : `linear-gradient(${bands})`;
    if (background !== shown) backdrop.style.background = background;
    shown = background;
  });
}

function lastBg(terminal: Terminal, row: number): number {
  const cell = terminal.buffer.active.getLine(row)?.getCell(terminal.cols - 1);
  return cell?.isBgPalette() ? cell.getBgColor() : Colour.black;
}
