import { ansiDiff, type ColourCodes, SIXTEEN_COLOURS } from "./ansi.ts";
import { Screen } from "./screen.ts";

/** Sends text to a terminal, and calls `done` once the terminal has taken it. */
type Write = (ansi: string, done: () => void) => void;

/** Keeps a terminal showing what `draw` draws. A slow terminal skips frames rather than falling behind. */
export class Display {
  private readonly write: Write;
  private readonly draw: (screen: Screen) => void;
  private frame: Screen;
  private shown: Uint32Array | undefined;
  private colours = SIXTEEN_COLOURS;
  private writing = false;
  private overdue = false;

  constructor(cols: number, rows: number, write: Write, draw: (screen: Screen) => void) {
    this.frame = new Screen(cols, rows);
    this.write = write;
    this.draw = draw;
  }

  /** The frame drawn last. */
  get screen(): Screen {
    return this.frame;
  }

  resize(cols: number, rows: number): void {
    this.frame = new Screen(cols, rows);
    this.repaint();
  }

  /** They show from the next frame on. */
  useColours(colours: ColourCodes): void {
    this.colours = colours;
    this.shown = undefined;
  }

  /** Paints every cell, for when the terminal's contents are unknown. */
  repaint(): void {
    this.shown = undefined;
    this.paint();
  }

  paint(): void {
    this.overdue = this.writing;
    if (this.writing) return;

    const { frame } = this;
    frame.clear();
    this.draw(frame);
    const ansi = ansiDiff(this.shown, frame.cells, frame.cols, this.colours);
    if (ansi === "") return;

    this.shown ??= new Uint32Array(frame.cells.length);
    this.shown.set(frame.cells);
    this.writing = true;
    this.write(ansi, () => {
      this.writing = false;
      if (this.overdue) this.paint();
    });
  }
}
