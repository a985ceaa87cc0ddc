import { type Keymap, labelOf, labelOfShortcut, type Pad, type Shortcut } from "../../controls/keymap.ts";
import type { Art, LegendEntry } from "../../games/art.ts";
import { Colour } from "../../screen/palette.ts";
import type { InputDevice } from "../../screen/screen.ts";
import type { Span } from "../../widgets/dialog.ts";

const COLS = 35;
const LEGEND_ROWS = 10;
/** Headings as they lie round a centre. */
const COMPASS = [
  [7, 0, 1],
  [6, undefined, 2],
  [5, 4, 3],
];

function stickHelp({ verbs, drawMap }: Art) {
  const [move, fire] = [verbs.move.toLowerCase(), verbs.fire.toLowerCase()];
  const menu = `pause, ${drawMap ? "radar, " : ""}sound, leave.`;
  return {
    touch: [`Left thumb: drag to ${move}.`, `Right thumb: drag to ${fire}.`, `Menu: ${menu}`],
    gamepad: [`Left stick or pad: ${move}.`, `Right stick or A B X Y: ${fire}.`, `Start: ${menu}`],
  };
}

const row = (text: string, ink: Colour): Span[] => [{ text: text.padEnd(COLS).slice(0, COLS), ink }];

function compass(pad: Pad): string[] {
  const label = (heading?: number) => (heading === undefined ? "" : labelOf(pad[heading]?.[0] ?? "").slice(0, 4));
  const cols = Math.max(...pad.map((_, heading) => label(heading).length));
  const centred = (text: string) => text.padStart((cols + text.length) >> 1).padEnd(cols);
  return COMPASS.map((headings) => headings.map((heading) => centred(label(heading))).join(" "));
}

function keyRows({ verbs }: Art, { move, fire }: Keymap, reportsReleases: boolean): Span[][] {
  const [left, right] = [compass(move), compass(fire)];
  return [
    row(verbs.move.padEnd(20) + verbs.fire, Colour.brightCyan),
    ...left.map((keys, index) => row(keys.padEnd(20) + right[index], Colour.yellow)),
    row(reportsReleases ? "Two keys together make a diagonal." : "You walk on until . or 5 stops you.", Colour.grey),
  ];
}

function otherRows({ aim, handling, drawMap }: Art, { shortcuts }: Keymap): Span[][] {
  const pair = (left: string, shortcut: Shortcut, meaning: string) =>
    row(`${left.padEnd(14)}${shortcuts[shortcut]} ${meaning}`, Colour.grey);
  return [
    row(aim, Colour.white),
    handling?.canRun ? pair(`${labelOfShortcut(shortcuts.run)} run`, "widen", "widen the view") : row("", Colour.grey),
    pair(drawMap ? `${shortcuts.radar} radar` : "", "pause", "pause, if alone"),
    pair(`${shortcuts.mute} mute`, "invite", "copy the invite"),
    pair("Esc leave", "remove", "remove a player"),
  ];
}

const legendRow = ({ glyphs, ink, meaning }: LegendEntry): Span[] => [
  { text: glyphs.padEnd(3), ink, paper: Colour.black },
  { text: ` ${meaning}`.padEnd(COLS - 3) },
];

const sideBySide = (left: Span[][], right: Span[][]): Span[][] =>
  left.map((spans, index) => [...spans, { text: "  " }, ...(right[index] ?? row("", Colour.grey))]);

/** One page where two columns fit, and otherwise several. */
export function helpPages(
  art: Art,
  keymap: Keymap,
  reportsReleases: boolean,
  cols: number,
  device: InputDevice = "keyboard",
): Span[][][] {
  const [keys, others] =
    device === "keyboard"
      ? [keyRows(art, keymap, reportsReleases), otherRows(art, keymap)]
      : [stickHelp(art)[device].map((text) => row(text, Colour.yellow)), [row(art.aim, Colour.white)]];
  const [first, second] = [
    art.legend.slice(0, LEGEND_ROWS).map(legendRow),
    art.legend.slice(LEGEND_ROWS).map(legendRow),
  ];
  if (cols >= 2 * COLS + 6) return [[...sideBySide(keys, others), [], ...sideBySide(first, second)]];
  return [[...others, [], ...keys], first, second].filter((page) => page.length > 0);
}
