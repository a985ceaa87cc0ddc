import type { Key } from "../platform/platform.ts";

export type KeyName = Omit<Key, "repeat">;

const named = (key: string, code = key): KeyName => ({ code, key });

const PUNCTUATION: Record<string, string> = {
  " ": "Space",
  "`": "Backquote",
  "-": "Minus",
  "=": "Equal",
  "[": "BracketLeft",
  "]": "BracketRight",
  "\\": "Backslash",
  ";": "Semicolon",
  "'": "Quote",
  ",": "Comma",
  ".": "Period",
  "/": "Slash",
};

// Most terminals report the keypad's corners as Home, End, Page Up and Page Down, so those keys give diagonals.
const HOME = named("Home", "Numpad7");
const END = named("End", "Numpad1");
const PAGE_UP = named("PageUp", "Numpad9");
const PAGE_DOWN = named("PageDown", "Numpad3");
const CENTRE = named("5", "Numpad5");

/** By the last character of `CSI 1 A` or `SS3 A`. */
export const LETTER_KEYS: Record<string, KeyName> = {
  A: named("ArrowUp"),
  B: named("ArrowDown"),
  C: named("ArrowRight"),
  D: named("ArrowLeft"),
  E: CENTRE,
  G: CENTRE,
  F: END,
  H: HOME,
};

/** By the number in `CSI 5 ~`. */
export const TILDE_KEYS: Record<number, KeyName> = {
  1: HOME,
  2: named("Insert"),
  3: named("Delete"),
  4: END,
  5: PAGE_UP,
  6: PAGE_DOWN,
  7: HOME,
  8: END,
  57427: CENTRE,
};

const KITTY_KEYPAD_0 = 57399;
/** By the last character of `SS3 x`, the keypad in application mode. Its keys are in the kitty protocol's order. */
export const applicationKey = (final: string): KeyName | undefined =>
  FUNCTIONAL_KEYS[KITTY_KEYPAD_0 + `pqrstuvwxynojmkM`.indexOf(final)];

/** What to call the keypad's corners, which a laptop has under these names. */
export const KEY_NAMES = { Numpad7: "Home", Numpad9: "PgUp", Numpad1: "End", Numpad3: "PgDn" };

/** The Russian layout, with Ukrainian's і, and the letters in the same places on a US keyboard. */
const CYRILLIC = "йцукенгшщзфыівапролдячсмить";
const IN_THEIR_PLACES = "qwertyuiopassdfghjklzxcvbnm";

/** Code points that stand for a key and not for a character. The large ones are the kitty protocol's keypad. */
const FUNCTIONAL_KEYS: Record<number, KeyName> = {
  8: named("Backspace"),
  9: named("Tab"),
  10: named("Enter"),
  13: named("Enter"),
  27: named("Escape"),
  127: named("Backspace"),
  ...Object.fromEntries([..."0123456789"].map((digit, i) => [KITTY_KEYPAD_0 + i, named(digit, `Numpad${digit}`)])),
  57409: named(".", "NumpadDecimal"),
  57410: named("/", "NumpadDivide"),
  57411: named("*", "NumpadMultiply"),
  57412: named("-", "NumpadSubtract"),
  57413: named("+", "NumpadAdd"),
  57414: named("Enter", "NumpadEnter"),
  57417: named("ArrowLeft", "Numpad4"),
  57418: named("ArrowRight", "Numpad6"),
  57419: named("ArrowUp", "Numpad8"),
  57420: named("ArrowDown", "Numpad2"),
  57421: PAGE_UP,
  57422: PAGE_DOWN,
  57423: HOME,
  57424: END,
  57425: named("Insert", "Numpad0"),
  57426: named("Delete", "NumpadDecimal"),
  57427: CENTRE,
};

function codeOf(typed: string): string {
  const character = IN_THEIR_PLACES[CYRILLIC.indexOf(typed.toLowerCase())] ?? typed;
  if (/[a-z]/i.test(character)) return `Key${character.toUpperCase()}`;
  return /\d/.test(character) ? `Numpad${character}` : (PUNCTUATION[character] ?? character);
}

/** The key that has `place` on a US keyboard and types `typed`. Modifiers and media keys have no name here. */
export function keyAt(place: number, typed = place): KeyName | undefined {
  if (FUNCTIONAL_KEYS[place]) return FUNCTIONAL_KEYS[place];
  const [base, key] = [String.fromCharCode(place), String.fromCharCode(typed)];
  return Math.max(place, typed) > 0xffff || /\p{C}/u.test(base + key) ? undefined : named(key, codeOf(base));
}
