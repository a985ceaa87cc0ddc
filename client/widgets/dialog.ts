import type { Size } from "../../shared/grid/grid.ts";
import type { Key } from "../platform/platform.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { centredIn } from "../screen/screen.ts";
import { wrapped } from "../screen/text.ts";
import { type Action, BUTTON_STYLE, drawActions, inRows, rowWidth } from "./actions.ts";

export interface Span {
  text: string;
  fg?: Colour;
  bg?: Colour;
  press?(): void;
  /** What a screen reader says in place of the text. */
  label?: string;
}

/** A string is a paragraph, wrapped to fit. Spans make one row as they are. Both are centred. */
export type Line = string | readonly Span[];

export interface Picture extends Size {
  draw(screen: Screen, area: Area): void;
}

export interface Dialog {
  title: string;
  /** Shown beside the text, where there is room. */
  picture?: Picture;
  lines: readonly Line[];
  /** Shown to someone who has no keyboard. */
  keypad?: Keypad;
  actions: readonly Action[];
  /** In place of the middle. At the top, its first rows stay put while it grows; at the bottom, a game can go on above it. */
  edge?: "top" | "bottom";
}

const BACKGROUND = Colour.blue;
/** With fewer, as on a phone held sideways, buttons take the whole width. */
const ROOMY_ROWS = 30;
export const NARROWEST_TEXT = 36;
export const WIDEST_TEXT = 64;

export const paragraph = (text: string, fg: Colour, cols = NARROWEST_TEXT): Span[][] =>
  wrapped(text, cols).map((row) => [{ text: row, fg }]);

/** Blank rows between rows of buttons. A row is 16 CSS pixels on a phone, and a finger wants 44. */
export const widestGapOn = ({ device }: Screen): number => ({ keyboard: 0, gamepad: 1, touch: 2 })[device];

export const lengthOf = (spans: readonly Span[]): number => spans.reduce((sum, span) => sum + span.text.length, 0);

/** Pads rows to one length, so that centring leaves them lined up on the left. */
export function leftAligned(rows: readonly (readonly Span[])[]): Span[][] {
  const cols = Math.max(0, ...rows.map(lengthOf));
  return rows.map((spans) => [...spans, { text: " ".repeat(cols - lengthOf(spans)) }]);
}

const hasButton = (spans: readonly Span[] = []): boolean => spans.some(({ press }) => press);

export function drawSpans(screen: Screen, area: Area, spans: readonly Span[], defaultBg: Colour): void {
  if (!hasButton(spans)) screen.say(spans.map(({ text, label = text }) => label).join(""));
  let col = area.col + ((area.cols - lengthOf(spans)) >> 1);
  for (const { text, fg = Colour.white, bg = defaultBg, press, label = text } of spans) {
    if (press) screen.button({ col, row: area.row, cols: text.length, rows: 1 }, press, label);
    col = screen.text(col, area.row, text, fg, bg);
  }
}

export function drawFrame(screen: Screen, area: Area, title: string, bg: Colour = BACKGROUND): void {
  const { col, row, cols, rows } = area;
  screen.fill(area, bg);
  const rule = "═".repeat(cols - 2);
  screen.text(col, row, `╔${rule}╗`, Colour.brightCyan, bg);
  screen.text(col, row + rows - 1, `╚${rule}╝`, Colour.brightCyan, bg);
  for (let side = row + 1; side < row + rows - 1; side++) {
    for (const at of [col, col + cols - 1]) screen.text(at, side, "║", Colour.brightCyan, bg);
  }
  if (title) screen.text(col + ((cols - title.length - 2) >> 1), row, ` ${title} `, Colour.yellow, bg);
}

type Rows = (readonly Span[])[];

const withGaps = (text: Rows, gap: number): Rows =>
  text.flatMap((spans, index) =>
    hasButton(spans) && hasButton(text[index + 1]) ? [spans, ...Array.from({ length: gap }, () => [])] : [spans],
  );

/** Sets rows of buttons as far apart as `max` rows allow. The actions get the last `footRows`. */
function spaced(text: Rows, actionRows: number, max: number, screen: Screen) {
  // A finger needs a blank row between buttons, even if that takes a second page.
  const leastGap = screen.device === "touch" ? 1 : 0;
  const footRowsAt = (gap: number) => Math.max(0, actionRows * (gap + 1) - Math.max(0, gap - 1));
  for (let gap = widestGapOn(screen); gap >= leastGap; gap--) {
    const body = [[], ...withGaps(text, gap), []];
    if (body.length + footRowsAt(gap) <= max) return { body, gap, footRows: footRowsAt(gap) };
  }
  const body = withGaps(
    text.filter((spans) => spans.length > 0),
    leastGap,
  );
  if (leastGap > 0 && hasButton(body.at(-1))) body.push([]);
  return { body, gap: leastGap, footRows: Math.max(0, footRowsAt(leastGap) - leastGap) };
}

/** The page that is showing, under a button that turns it. */
function pageOf(screen: Screen, title: string, body: Rows, rows: number): Rows {
  const pageRows = Math.max(1, rows - 3);
  const pages = Math.ceil(body.length / pageRows);
  const page = screen.turned.title === title ? screen.turned.pages % pages : 0;
  const more = {
    ...BUTTON_STYLE,
    text: `  More: ${page + 1} of ${pages}  `,
    press: () => Object.assign(screen.turned, { title, pages: page + 1 }),
  };
  return [
    ...Array.from({ length: pageRows + 1 }, (_, row) => (row < pageRows && body[page * pageRows + row]) || []),
    [more],
    [],
  ];
}

/** A DOS box in the middle of an area. In a short area it gives up its blank rows, and then takes the whole screen. */
export function drawDialog(screen: Screen, dialog: Dialog, area: Area = screen.area): void {
  const { title, lines, keypad, actions } = dialog;
  const fits = ({ cols, rows }: Size) => cols + NARROWEST_TEXT + 7 <= area.cols && rows + 2 <= area.rows;
  const isCramped = screen.device === "touch" && area.rows < ROOMY_ROWS;
  const picture = dialog.picture && fits(dialog.picture) && !isCramped ? dialog.picture : undefined;
  const aside = picture ? picture.cols + 2 : 0;

  const widest = picture ? NARROWEST_TEXT : Math.min(WIDEST_TEXT, area.cols - 4);
  const text = lines.flatMap<readonly Span[]>((line) =>
    typeof line === "string" ? wrapped(line, widest).map((text) => (text ? [{ text }] : [])) : [line],
  );
  if (keypad && screen.device !== "keyboard") text.push([], ...keypadRows(keypad, area.cols - 4));
  const actionRows = inRows(actions, isCramped ? area.cols - 4 : widest);
  const within =
    [area, screen.area].find(({ rows }) => {
      const { body, footRows } = spaced(text, actionRows.length, rows - 2, screen);
      return body.length + footRows + 2 <= rows;
    }) ?? screen.area;
  const { body: whole, gap, footRows } = spaced(text, actionRows.length, within.rows - 2, screen);
  const bodyRows = within.rows - 2 - footRows;
  const body = whole.length > bodyRows && screen.device === "touch" ? pageOf(screen, title, whole, bodyRows) : whole;
  const textCols = Math.max(NARROWEST_TEXT, ...whole.map(lengthOf), ...actionRows.map(rowWidth));
  const cols = Math.min(within.cols, aside + textCols + 6);
  const rows = Math.max(body.length + footRows, picture?.rows ?? 0) + 2;
  const box = centredIn(within, cols, rows);
  if (dialog.edge) box.row = within.row + (dialog.edge === "top" ? 0 : within.rows - rows);
  screen.fill({ col: box.col - 2, row: Math.max(within.row, box.row - 1), cols: cols + 4, rows: rows + 2 });
  screen.startPage(title);
  drawFrame(screen, box, title);
  picture?.draw(screen, { col: box.col + 2, row: box.row + 1, cols: picture.cols, rows: picture.rows });

  const column = { ...box, col: box.col + aside, cols: cols - aside };
  for (const [index, spans] of body.entries())
    drawSpans(screen, { ...column, row: box.row + 1 + index }, spans, BACKGROUND);
  for (const [index, actionRow] of actionRows.entries()) {
    drawActions(screen, { ...column, row: box.row + rows - 1 - footRows + index * (gap + 1) }, actionRow, BACKGROUND);
  }
}

export interface Keypad {
  characters: string;
  press(key: Key): void;
}

const MAX_IN_A_ROW = 13;

/** Buttons that type, each as if its key were pressed. */
function keypadRows({ characters, press }: Keypad, cols: number): Span[][] {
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

export const MENU_BUTTON = { cols: 8, rows: 3 };

/** In the top right corner of the maze, away from both thumbs. */
export function drawMenuButton(screen: Screen, { row }: Area, press: () => void): void {
  const area = { col: screen.cols - MENU_BUTTON.cols, row, ...MENU_BUTTON };
  drawFrame(screen, area, "");
  screen.text(area.col + 2, area.row + 1, "Menu", Colour.white, Colour.blue);
  screen.button(area, press, "Menu");
}

/** A dialog that is opened over something else, and has a state of its own. */
export interface Box {
  dialog(): Dialog;
  /** Whether a lone player's game waits while it is open. */
  pauses?: boolean;
  /** For keys that are not among the dialog's actions. */
  press?(key: Key): boolean;
}

/** Shows a box in place of any other. With none, it closes the one that is open. */
export type ShowBox = (box?: Box) => void;
