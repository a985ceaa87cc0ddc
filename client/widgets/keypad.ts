import type { Key } from "../platform/platform.ts";
import { BUTTON_STYLE } from "./actions.ts";
import type { Span } from "./dialog.ts";

export interface Keypad {
  characters: string;
  press(key: Key): void;
}

const MAX_IN_A_ROW = 13;

/** Buttons that type, each as if its key were pressed. */
export function keypadRows({ characters, press }: Keypad, cols: number): Span[][] {
  const padding = cols < 6 * MAX_IN_A_ROW ? " " : "  ";
  const button = (face: string, key = face, label = face): Span => ({
    ...BUTTON_STYLE,
    text: padding + face + padding,
    label,
    press: () => press({ key, code: "", repeat: false }),
  });
  const keys = [...[...characters].map((character) => button(character)), button("←", "Backspace", "Delete")];
  const rows = Math.ceil(keys.length / Math.min(MAX_IN_A_ROW, Math.floor((cols + 1) / (2 * padding.length + 2))));
  const inRow = Math.ceil(keys.length / rows);
  return Array.from({ length: rows }, (_, row) =>
    keys.slice(row * inRow, (row + 1) * inRow).flatMap((key, index) => (index > 0 ? [{ text: " " }, key] : [key])),
  );
}
