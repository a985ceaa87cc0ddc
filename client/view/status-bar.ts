import type { Art, Gauge } from "../render/client-game.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";

const GAP = 2;

export function underStatusBar({ cols, rows }: Screen, { census }: Art): Area {
  const row = census ? 3 : 2;
  return { col: 0, row, cols, rows: rows - row };
}

/** Shortens gauges from the last to the first until they fit, and then drops the last. */
function fitted(gauges: readonly Gauge[], cols: number): Gauge[] {
  const kept = [...gauges];
  const overflows = () => kept.reduce((sum, gauge) => sum + GAP + gauge.text.length, -GAP) > cols;
  for (const [index, gauge] of [...gauges.entries()].reverse()) {
    if (overflows()) kept[index] = { ...gauge, text: gauge.short ?? gauge.text };
  }
  while (overflows()) kept.pop();
  return kept;
}

interface StatusRow {
  left: readonly Gauge[];
  /** Takes the room that is left over. */
  right: readonly Gauge[];
}

export function drawStatusBar(screen: Screen, rows: readonly StatusRow[]): void {
  screen.fill({ col: 0, row: 0, cols: screen.cols, rows: rows.length }, Colour.blue);
  for (const [row, { left, right }] of rows.entries()) {
    let col = 1;
    for (const { text, ink = Colour.white } of fitted(left, screen.cols - 2)) {
      col = screen.text(col, row, text, ink, Colour.blue) + GAP;
    }
    let end = screen.cols - 1;
    for (const { text, ink = Colour.grey } of fitted(right, Math.max(0, end - col))) {
      screen.text(end - text.length, row, text, ink, Colour.blue);
      end -= text.length + GAP;
    }
  }
}
