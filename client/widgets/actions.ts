import type { Key } from "../platform/platform.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { centred } from "../screen/text.ts";

/** Something a screen offers, by key or by click. */
export interface Action {
  /** As it is shown: `Enter`, `Esc`, `R`. */
  key: string;
  label: string;
  run(): void;
  /** Whether a held key runs it again and again. */
  repeats?: boolean;
}

export const ANY_KEY = "Any key";

/** Opens and closes the menu of a running game. */
export const MENU_KEY: Key = { key: "ContextMenu", code: "ContextMenu", repeat: false };

/** How a button looks to someone who has no key to press. */
export const BUTTON_STYLE = { fg: Colour.black, bg: Colour.grey };

export const SELECTED_STYLE = { fg: Colour.black, bg: Colour.brightCyan };

const GAP = 3;

const KEY_NAMES: Record<string, string> = { Escape: "Esc", " ": "Space" };
const plainName = (name: string): string => (KEY_NAMES[name] ?? name).toLowerCase();

export const isKey = (key: Key, name: string): boolean => plainName(key.key) === plainName(name);

const KEYPAD: Record<string, string> = {
  Numpad8: "ArrowUp",
  Numpad2: "ArrowDown",
  Numpad4: "ArrowLeft",
  Numpad6: "ArrowRight",
};

/** In a menu the keypad steers, whatever NumLock says. */
export const inMenu = (key: Key): Key => ({ ...key, key: KEYPAD[key.code] ?? key.key });

export function runAction(actions: readonly Action[], key: Key): boolean {
  const action = actions.find((action) => isKey(key, action.key) || (action.key === ANY_KEY && key.key !== "Shift"));
  if (!key.repeat || action?.repeats) action?.run();
  return action !== undefined;
}

const widthOf = (action: Action): number => action.key.length + 1 + action.label.length;

export const rowWidth = (row: readonly Action[]): number =>
  row.reduce((sum, action) => sum + GAP + widthOf(action), -GAP);

/** Shares actions among as few rows as the width allows. */
export function inRows(actions: readonly Action[], cols: number): Action[][] {
  const rows: Action[][] = [];
  for (const action of actions) {
    const last = rows.at(-1);
    if (last && rowWidth([...last, action]) <= cols) last.push(action);
    else rows.push([action]);
  }
  return rows;
}

/** Centres one row of actions in the first row of an area. */
export function drawActions(screen: Screen, area: Area, actions: readonly Action[], bg: Colour): void {
  let col = area.col + ((area.cols - rowWidth(actions)) >> 1);
  for (const action of actions) {
    const { key, label, run } = action;
    const cols = widthOf(action);
    screen.button({ col, row: area.row, cols, rows: 1 }, run, label);
    if (screen.device === "keyboard") {
      screen.text(screen.text(col, area.row, key, Colour.yellow, bg), area.row, ` ${label}`, Colour.grey, bg);
    } else screen.text(col, area.row, centred(label, cols), BUTTON_STYLE.fg, BUTTON_STYLE.bg);
    col += cols + GAP;
  }
}
