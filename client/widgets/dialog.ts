import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { wrapped } from "../screen/words.ts";
import { type Action, drawActions, inRows, rowWidth } from "./actions.ts";

export interface Span {
  text: string;
  ink?: Colour;
  paper?: Colour;
  press?(): void;
}

/** A string is a paragraph, wrapped to fit. Spans make one row as they are. Both are centred. */
export type Line = string | readonly Span[];

export interface Dialog {
  title: string;
  lines: readonly Line[];
  actions: readonly Action[];
}

const PAPER = Colour.blue;
const NARROWEST_TEXT = 36;
const WIDEST_TEXT = 64;

export const paragraph = (text: string, ink: Colour): Span[][] =>
  wrapped(text, NARROWEST_TEXT).map((row) => [{ text: row, ink }]);

const lengthOf = (spans: readonly Span[]): number => spans.reduce((sum, span) => sum + span.text.length, 0);

export function drawSpans(screen: Screen, area: Area, spans: readonly Span[], usualPaper: Colour): void {
  let col = area.col + ((area.cols - lengthOf(spans)) >> 1);
  for (const { text, ink = Colour.white, paper = usualPaper, press } of spans) {
    if (press) screen.button({ col, row: area.row, cols: text.length, rows: 1 }, press);
    col = screen.text(col, area.row, text, ink, paper);
  }
}

export function drawFrame(screen: Screen, area: Area, title: string, paper: Colour = PAPER): void {
  const { col, row, cols, rows } = area;
  screen.fill(area, paper);
  const rule = "═".repeat(cols - 2);
  screen.text(col, row, `╔${rule}╗`, Colour.brightCyan, paper);
  screen.text(col, row + rows - 1, `╚${rule}╝`, Colour.brightCyan, paper);
  for (let side = row + 1; side < row + rows - 1; side++) {
    for (const at of [col, col + cols - 1]) screen.text(at, side, "║", Colour.brightCyan, paper);
  }
  if (title) drawSpans(screen, area, [{ text: ` ${title} `, ink: Colour.yellow }], paper);
}

/** A DOS box in the middle of an area. In a short area it gives up its blank rows. */
export function drawDialog(screen: Screen, { title, lines, actions }: Dialog, within: Area = screen.area): void {
  const widest = Math.min(WIDEST_TEXT, within.cols - 4);
  const text = lines.flatMap<readonly Span[]>((line) =>
    typeof line === "string" ? wrapped(line, widest).map((text) => (text ? [{ text }] : [])) : [line],
  );
  const actionRows = inRows(actions, widest);
  const roomy = [[], ...text, []];
  const body = roomy.length + actionRows.length + 2 <= within.rows ? roomy : text.filter((spans) => spans.length > 0);

  const textCols = Math.max(NARROWEST_TEXT, ...body.map(lengthOf), ...actionRows.map(rowWidth));
  const cols = Math.min(within.cols, textCols + 6);
  const rows = body.length + actionRows.length + 2;
  const box = {
    col: within.col + ((within.cols - cols) >> 1),
    row: within.row + ((within.rows - rows) >> 1),
    cols,
    rows,
  };
  screen.fill({ col: box.col - 2, row: Math.max(within.row, box.row - 1), cols: cols + 4, rows: rows + 2 });
  drawFrame(screen, box, title);
  let row = box.row;
  for (const spans of body) drawSpans(screen, { ...box, row: ++row }, spans, PAPER);
  for (const actionRow of actionRows) drawActions(screen, { ...box, row: ++row }, actionRow, PAPER);
}
