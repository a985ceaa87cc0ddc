import type { GameHud, StatusItem } from "../render/client-game.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";

const GAP = 2;

const widthOf = ({ tag, text }: StatusItem): number => (tag?.text.length ?? 0) + text.length;

export function underStatusBar({ cols, rows }: Screen, { extraStatus }: GameHud): Area {
  const row = extraStatus ? 3 : 2;
  return { col: 0, row, cols, rows: rows - row };
}

/** Shortens items from the last to the first until they fit, and then drops the last. */
function fitted(items: readonly StatusItem[], cols: number): StatusItem[] {
  let kept = [...items];
  const overflows = () => kept.reduce((sum, item) => sum + GAP + widthOf(item), -GAP) > cols;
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
    const draw = (col: number, { tag, text, fg }: StatusItem, usual: Colour) =>
      screen.text(tag ? screen.text(col, row, tag.text, tag.fg, tag.bg) : col, row, text, fg ?? usual, Colour.blue);
    let col = 1;
    for (const item of fitted(left, screen.cols - 2)) col = draw(col, item, Colour.white) + GAP;
    let end = screen.cols - 1;
    for (const item of fitted(right, Math.max(0, end - col))) {
      draw(end - widthOf(item), item, Colour.grey);
      end -= widthOf(item) + GAP;
    }
  }
}
