// Play goes by a key's place, so the screen must find out what is printed on it.

import type { KeyNames } from "../platform/platform.ts";
import { unlessRefused } from "./storage.ts";

const STORED = "nsnipes-keys";
/** One of these gives the whole layout away. */
const AZERTY: KeyNames = { KeyQ: "A", KeyW: "Z", KeyA: "Q", KeyZ: "W" };

export const keyNames: KeyNames = { ...unlessRefused(() => JSON.parse(localStorage.getItem(STORED) ?? "{}")) };

export function learnKeyName({
  code,
  key,
  shiftKey,
}: Pick<KeyboardEvent, "code" | "key"> & { shiftKey?: boolean }): void {
  const name = key.toUpperCase();
  if (shiftKey || !/^Key/.test(code) || !/^[!-~]$/.test(name) || (keyNames[code] ?? code.slice(-1)) === name) return;
  // Another layout is in use, so what was known of the last is dropped.
  if (code in keyNames) for (const known of Object.keys(keyNames)) delete keyNames[known];
  Object.assign(keyNames, AZERTY[code] === name && AZERTY, { [code]: name });
  unlessRefused(() => localStorage.setItem(STORED, JSON.stringify(keyNames)));
}

// Only Chromium tells the layout before a key is pressed.
const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
keyboard?.getLayoutMap().then(
  (layout) => {
    for (const [code, key] of layout) learnKeyName({ code, key });
  },
  () => {},
);
