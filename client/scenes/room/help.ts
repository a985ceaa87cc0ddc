import type { Art, LegendEntry } from "../../games/art.ts";
import { Colour } from "../../screen/palette.ts";
import type { Span } from "../../widgets/dialog.ts";

const COLS = 35;
const LEGEND_ROWS = 10;

const row = (text: string, ink: Colour): Span[] => [{ text: text.padEnd(COLS), ink }];

const keyRows = (): Span[][] => [
  row("    Move               Fire", Colour.brightCyan),
  row("   ↑      7 8 9        Q W E", Colour.yellow),
  row(" ← ↓ →    4   6        A   D", Colour.yellow),
  row("          1 2 3        Z X C", Colour.yellow),
  row("Two keys together make a diagonal.", Colour.grey),
];

const otherRows = ({ aim }: Art): Span[][] => [
  row(aim, Colour.white),
  row("", Colour.grey),
  row("R radar       P pause, if alone", Colour.grey),
  row("M mute        I copy the invite", Colour.grey),
  row("Esc leave     K remove a player", Colour.grey),
];

const legendRow = ({ glyphs, ink, meaning }: LegendEntry): Span[] => [
  { text: glyphs.padEnd(3), ink, paper: Colour.black },
  { text: ` ${meaning}`.padEnd(COLS - 3) },
];

const sideBySide = (left: Span[][], right: Span[][]): Span[][] =>
  left.map((spans, index) => [...spans, { text: "  " }, ...(right[index] ?? row("", Colour.grey))]);

/** One page where two columns fit, and otherwise several. */
export function helpPages(art: Art, cols: number): Span[][][] {
  const [first, second] = [
    art.legend.slice(0, LEGEND_ROWS).map(legendRow),
    art.legend.slice(LEGEND_ROWS).map(legendRow),
  ];
  if (cols >= 2 * COLS + 6) return [[...sideBySide(keyRows(), otherRows(art)), [], ...sideBySide(first, second)]];
  return [[...otherRows(art), [], ...keyRows()], first, second].filter((page) => page.length > 0);
}
