import type { Art } from "../../games/art.ts";
import { Colour } from "../../screen/palette.ts";
import type { Line, Span } from "../../widgets/dialog.ts";

const COLS = 34;

const row = (text: string, ink: Colour): Span[] => [{ text: text.padEnd(COLS), ink }];

export function helpLines({ aim, legend }: Art): Line[] {
  return [
    aim,
    "",
    row("    Move               Fire", Colour.brightCyan),
    row("   ↑      7 8 9        Q W E", Colour.yellow),
    row(" ← ↓ →    4   6        A   D", Colour.yellow),
    row("          1 2 3        Z X C", Colour.yellow),
    row("Two keys together make a diagonal.", Colour.grey),
    "",
    ...legend.map(({ glyphs, ink, meaning }) => [
      { text: ` ${glyphs.padEnd(2)} `, ink, paper: Colour.black },
      { text: ` ${meaning}`.padEnd(COLS - 4) },
    ]),
    "",
    row("P pause, if alone   I copy invite", Colour.grey),
    row("K remove a player   Esc leave", Colour.grey),
  ];
}
