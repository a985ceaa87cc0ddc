import type { Terminal } from "@xterm/xterm";
import { Colour } from "../screen/palette.ts";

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
