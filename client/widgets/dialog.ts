import type { Size } from "../../shared/grid/grid.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { wrapped } from "../screen/words.ts";
import { type Action, drawActions, inRows, rowWidth } from "./actions.ts";

export interface Span {
  text: string;
  ink?: Colour;
  paper?: Colour;
  press?(): void;
  /** What pressing it does, where the text does not say. */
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
export function drawDialog(screen: Screen, dialog: Dialog, within: Area = screen.area): void {
  const { title, lines, actions } = dialog;
  const fits = ({ cols, rows }: Size) => cols + NARROWEST_TEXT + 8 <= within.cols && rows + 2 <= within.rows;
  const picture = dialog.picture && fits(dialog.picture) ? dialog.picture : undefined;
  const aside = picture ? picture.cols + 2 : 0;

  const widest = picture ? NARROWEST_TEXT : Math.min(WIDEST_TEXT, within.cols - 4);
  const text = lines.flatMap<readonly Span[]>((line) =>
    typeof line === "string" ? wrapped(line, widest).map((text) => (text ? [{ text }] : [])) : [line],
  );
  const actionRows = inRows(actions, widest);
  const roomy = [[], ...text, []];
  const body = roomy.length + actionRows.length + 2 <= within.rows ? roomy : text.filter((spans) => spans.length > 0);

  const textCols = Math.max(NARROWEST_TEXT, ...body.map(lengthOf), ...actionRows.map(rowWidth));
  const cols = Math.min(within.cols, aside + textCols + 6);
  const rows = Math.max(body.length + actionRows.length, picture?.rows ?? 0) + 2;
  const box = {
    col: within.col + ((within.cols - cols) >> 1),
    row: within.row + ((within.rows - rows) >> 1),
    cols,
    rows,
  };
  screen.fill({ col: box.col - 2, row: Math.max(within.row, box.row - 1), cols: cols + 4, rows: rows + 2 });
  drawFrame(screen, box, title);
  picture?.draw(screen, { col: box.col + 2, row: box.row + 1, cols: picture.cols, rows: picture.rows });

  const column = { ...box, col: box.col + aside, cols: cols - aside };
  for (const [index, spans] of body.entries()) drawSpans(screen, { ...column, row: box.row + 1 + index }, spans, PAPER);
  for (const [index, actionRow] of actionRows.entries()) {
    drawActions(screen, { ...column, row: box.row + rows - 1 - actionRows.length + index }, actionRow, PAPER);
  }
}
