import type { GameHud, StatusItem } from "../render/client-game.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";

const GAP = 2;

export function underStatusBar({ cols, rows }: Screen, { extraStatus }: GameHud): Area {
  const row = extraStatus ? 3 : 2;
  return { col: 0, row, cols, rows: rows - row };
}

/** Shortens items from the last to the first until they fit, and then drops the last. */
function fitted(items: readonly StatusItem[], cols: number): StatusItem[] {
  let kept = [...items];
  const overflows = () => kept.reduce((sum, item) => sum + GAP + item.text.length, -GAP) > cols;
  if (overflows()) kept = kept.filter(({ isOptional }) => !isOptional);
  for (const [index, item] of [...kept.entries()].reverse()) {
    if (overflows()) kept[index] = { ...item, text: item.short ?? item.text };
  }
  while (overflows()) kept.pop();
  return kept;
}

interface StatusRow {
  left: readonly StatusItem[];
  /** Takes the room that is left over. */
  right: readonly StatusItem[];
}

export function drawStatusBar(screen: Screen, rows: readonly StatusRow[]): void {
  screen.fill({ col: 0, row: 0, cols: screen.cols, rows: rows.length }, Colour.blue);
  for (const [row, { left, right }] of rows.entries()) {
    let col = 1;
    for (const { text, fg = Colour.white } of fitted(left, screen.cols - 2)) {
      col = screen.text(col, row, text, fg, Colour.blue) + GAP;
    }
    let end = screen.cols - 1;
    for (const { text, fg = Colour.grey } of fitted(right, Math.max(0, end - col))) {
      screen.text(end - text.length, row, text, fg, Colour.blue);
      end -= text.length + GAP;
    }
  }
}
