import type { Size } from "../../shared/grid/grid.ts";
import { Colour, dimmed } from "./palette.ts";

export interface Area {
  col: number;
  row: number;
  cols: number;
  rows: number;
}

export const centredIn = (area: Area, cols: number, rows: number): Area => ({
  col: area.col + ((area.cols - cols) >> 1),
  row: area.row + ((area.rows - rows) >> 1),
  cols,
  rows,
});

export interface Button {
  area: Area;
  /** Its name, for someone who cannot see it. */
  label: string;
  press(): void;
  /** A step of a slider is pressed as soon as a drag or a gamepad reaches it. */
  isSlider?: boolean;
}

export type InputDevice = "keyboard" | "touch" | "gamepad";

/** Every scene fits this many cells. */
export const SMALLEST_SCREEN = { cols: 40, rows: 20 };

export const SPACE = 0x20;
const SOFT_HYPHEN = 0xad;
const BULLET_POINT = 0x2022;
const UNPRINTABLE = 0x3f;

// A cell is one integer, so that frames compare quickly: glyph, then foreground, then background.
export const tileOf = (glyph: string, fg: Colour): number => glyph.charCodeAt(0) | (fg << 16);
export const glyphOf = (cell: number): number => cell & 0xffff;
export const fgOf = (cell: number): Colour => ((cell >> 16) & 15) as Colour;
export const bgOf = (cell: number): Colour => ((cell >> 20) & 15) as Colour;

/**
 * ASCII, Latin letters, arrows, boxes and a few symbols: each exactly one cell wide.
 * Control codes never reach a cell, so no text from outside can steer a terminal.
 */
const isPrintable = (glyph: number): boolean =>
  (glyph >= SPACE && glyph < 0x7f) ||
  (glyph > 0xa0 && glyph < 0x300 && glyph !== SOFT_HYPHEN) ||
  glyph === BULLET_POINT ||
  (glyph >= 0x2190 && glyph < 0x2300) ||
  (glyph >= 0x2500 && glyph < 0x25fd) ||
  (glyph >= 0x263a && glyph < 0x2648) ||
  (glyph >= 0x2660 && glyph < 0x2670);

/** One frame of coloured characters, and the places on it that answer a click. */
export class Screen {
  readonly cols: number;
  readonly rows: number;
  readonly cells: Uint32Array;
  /** While true, nothing drawn here may flash or slide. */
  isCalm = false;
  /** What the player used last. Without a keyboard, every choice needs a button. */
  device: InputDevice = "keyboard";
  /** How far a dialog that has pages has been turned. It lasts from frame to frame. */
  turned = { title: "", pages: 0 };
  /** For a screen reader: what the frame is about, and then its words and buttons in reading order. */
  heading = "";
  contents: (string | Button)[] = [];

  constructor(cols: number, rows: number) {
    this.cols = cols;
    this.rows = rows;
    this.cells = new Uint32Array(cols * rows).fill(SPACE);
  }

  get area(): Area {
    return { col: 0, row: 0, cols: this.cols, rows: this.rows };
  }

  get buttons(): Button[] {
    return this.contents.filter((part) => typeof part !== "string");
  }

  clear(): void {
    this.cells.fill(SPACE);
    this.startPage("");
  }

  /** What was drawn before can no longer be pressed or read out. */
  startPage(heading: string): void {
    this.heading = heading;
    this.contents = [];
  }

  put(col: number, row: number, glyph: number, fg: Colour, bg: Colour = Colour.black): void {
    if (col < 0 || row < 0 || col >= this.cols || row >= this.rows) return;
    // A space has no visible foreground, and leaving it out spares a repaint.
    const shown = glyph === SPACE ? SPACE : (isPrintable(glyph) ? glyph : UNPRINTABLE) | (fg << 16);
    this.cells[row * this.cols + col] = shown | (bg << 20);
  }

  /** Returns the column after the text. */
  text(col: number, row: number, text: string, fg: Colour, bg: Colour = Colour.black): number {
    for (let i = 0; i < text.length; i++) this.put(col + i, row, text.charCodeAt(i), fg, bg);
    return col + text.length;
  }

  centre(row: number, text: string, fg: Colour, bg: Colour = Colour.black): void {
    this.text((this.cols - text.length) >> 1, row, text, fg, bg);
  }

  fill(area: Area, bg: Colour = Colour.black): void {
    for (let row = area.row; row < area.row + area.rows; row++) {
      for (let col = area.col; col < area.col + area.cols; col++) this.put(col, row, SPACE, bg, bg);
    }
  }

  /** Fades what has been drawn in these columns, to make a background of it. */
  dim(from: number, to: number): void {
    for (let index = 0; index < this.cells.length; index++) {
      const [cell = SPACE, col] = [this.cells[index], index % this.cols];
      if (col >= from && col < to)
        this.cells[index] = glyphOf(cell) === SPACE ? SPACE : glyphOf(cell) | (dimmed(fgOf(cell)) << 16);
    }
  }

  recolour(area: Area, fg: Colour, bg: Colour): void {
    for (let row = area.row; row < area.row + area.rows; row++) {
      for (let col = area.col; col < area.col + area.cols; col++) {
        this.put(col, row, glyphOf(this.cells[row * this.cols + col] ?? SPACE), fg, bg);
      }
    }
  }

  /** Adds to what a screen reader finds here. */
  say(text: string): void {
    if (text.trim()) this.contents.push(text);
  }

  /** Neighbours that do the same thing become one button. */
  button(area: Area, press: () => void, label = ""): void {
    const last = this.contents.at(-1);
    if (typeof last === "object" && last.press === press && last.area.row === area.row) {
      last.area.cols = area.col + area.cols - last.area.col;
      last.label += label;
    } else this.contents.push({ area: { ...area }, label, press });
  }

  /** One step of a slider. */
  slider(area: Area, press: () => void): void {
    this.contents.push({ area, label: "", press, isSlider: true });
  }

  /** What a click there does; of two buttons, the one drawn later is on top. */
  buttonAt(col: number, row: number): Button | undefined {
    return this.buttons.findLast(
      ({ area }) => col >= area.col && col < area.col + area.cols && row >= area.row && row < area.row + area.rows,
    );
  }
}

/** Draws on no more than `grid` cells in the middle of a screen. */
export function drawInset(screen: Screen, grid: Size | undefined, draw: (screen: Screen) => void): void {
  if (!grid || (screen.cols <= grid.cols && screen.rows <= grid.rows)) {
    draw(screen);
    return;
  }
  const inner = new Screen(Math.min(grid.cols, screen.cols), Math.min(grid.rows, screen.rows));
  inner.isCalm = screen.isCalm;
  inner.device = screen.device;
  inner.turned = screen.turned;
  draw(inner);

  const { col: left, row: top } = centredIn(screen.area, inner.cols, inner.rows);
  for (let row = 0; row < inner.rows; row++) {
    screen.cells.set(inner.cells.subarray(row * inner.cols, (row + 1) * inner.cols), (top + row) * screen.cols + left);
  }
  for (const { area } of inner.buttons) Object.assign(area, { col: area.col + left, row: area.row + top });
  screen.heading = inner.heading;
  screen.contents = inner.contents;
}
