import { Terminal } from "@xterm/xterm";
import { Colour } from "../screen/palette.ts";
import { CELL, type Layout } from "./fit.ts";

const FONT = "Unifont";
/** After this the game starts in the browser's own font. */
const FONT_WAIT_MS = 3000;

/** xterm.js's names for the 16 colours, in order. */
const DARK_KEYS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const THEME_KEYS = [...DARK_KEYS, ...DARK_KEYS.map((key) => `bright${key.charAt(0).toUpperCase()}${key.slice(1)}`)];

/**
 * The window as xterm.js sees it: one whose pixel ratio is 1, so that it draws each cell in a whole number of pixels.
 * With the real ratio it rounds the font's size, and its WebGL canvas takes a size that is wrong under device emulation.
 */
const PLAIN_WINDOW = new Proxy(window, {
  get(real, name) {
    if (name === "devicePixelRatio") return 1;
    if (name === "ResizeObserver")
      return class {
        observe() {}
        disconnect() {}
      };
    const value = Reflect.get(real, name);
    return typeof value === "function" ? value.bind(real) : value;
  },
});

export function usePalette(terminal: Terminal, palette: readonly string[]): void {
  const colours = Object.fromEntries(THEME_KEYS.map((name, colour) => [name, palette[colour]]));
  terminal.options.theme = { ...colours, background: palette[Colour.black] };
}

export async function openTerminal(parent: HTMLElement): Promise<Terminal> {
  // xterm.js measures the font once, when it opens.
  const font = document.fonts.load(`${CELL.height}px ${FONT}`);
  await Promise.race([font, new Promise((giveUp) => setTimeout(giveUp, FONT_WAIT_MS))]).catch(() => {});
  const terminal = new Terminal({
    fontFamily: `${FONT}, monospace`,
    scrollback: 0,
    // Its own box characters are hairlines.
    customGlyphs: false,
    // On an opaque canvas, text is smoothed with coloured fringes, which show as seams in a wall.
    allowTransparency: true,
  });
  terminal.open(parent);
  Reflect.get(terminal, "_core")._coreBrowserService.window = PLAIN_WINDOW;
  return terminal;
}

/** Sets the grid, and scales it into its rectangle. A transform, unlike a zoom, moves the pointer's targets too in every browser. */
export function placeTerminal(
  terminal: Terminal,
  { scale, cols, rows, left, top, width, height }: Layout,
  ratio: number,
): void {
  terminal.options.fontSize = CELL.height * scale;
  terminal.resize(cols, rows);
  // A resize rewraps the old text, which can leave the rows shifted.
  terminal.reset();
  const { element } = terminal;
  if (!element) return;
  element.style.setProperty("--odd-ratio", String(Number.isInteger(ratio) ? 1 : ratio));
  const [across, down] = [width / element.offsetWidth, height / element.offsetHeight];
  element.style.transform = `scale(${1 / ratio}) translate(${left}px, ${top}px) scale(${across}, ${down})`;
}

/** xterm.js parses a write on a timer, which can miss a frame, unless the write follows user input. */
export function writeAtOnce(terminal: Terminal, ansi: string, done: () => void): void {
  terminal.input("");
  terminal.write(ansi, done);
}

/** Draws with WebGL for as long as there is any. Otherwise xterm.js draws with its DOM renderer. */
export async function preferWebgl(terminal: Terminal): Promise<void> {
  try {
    const { WebglAddon } = await import("@xterm/addon-webgl");
    const webgl = new WebglAddon();
    terminal.loadAddon(webgl);
    // The addon's own event comes after 3 s of blank screen, which is long enough to lose a life.
    terminal.element?.addEventListener("webglcontextlost", () => webgl.dispose(), { capture: true, once: true });
  } catch {
    // This browser has no WebGL 2, or the addon did not load.
  }
}

/** A window is seldom a whole number of cells wide, so each row's last background runs on to the edge of `backdrop`. */
export function fillRightMargin(
  terminal: Terminal,
  backdrop: HTMLElement,
  palette: () => readonly string[],
  layout: () => Layout | undefined,
): void {
  let shown = "";
  terminal.onRender(() => {
    const height = (layout()?.height ?? 0) / terminal.rows / devicePixelRatio;
    const bgs = Array.from({ length: terminal.rows }, (_, row) => lastBg(terminal, row));
    const bands = [...bgs, Colour.black].flatMap((bg, row, all) =>
      bg === all[row + 1] ? [] : `${palette()[bg]} 0 ${(row + 1) * height}px`,
    );
    const background = layout() ? `linear-gradient(${bands})` : "";
    if (background !== shown) backdrop.style.background = background;
    shown = background;
  });
}

function lastBg(terminal: Terminal, row: number): number {
  const cell = terminal.buffer.active.getLine(row)?.getCell(terminal.cols - 1);
  return cell?.isBgPalette() ? cell.getBgColor() : Colour.black;
}
