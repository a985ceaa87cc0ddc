import { Heading } from "../../../shared/grid/heading.ts";
import type { GameControls } from "../../controls/held-keys.ts";
import { type DirectionKeys, type Keymap, labelOf, labelOfShortcut, type Shortcut } from "../../controls/keymap.ts";
import type { ClientGame, LegendEntry } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { centred } from "../../screen/text.ts";
import type { Span } from "../../widgets/dialog.ts";

const COLS = 35;
const LEGEND_ROWS = 10;

function stickHelp({ controls: { verbs, canRun }, renderer }: ClientGame) {
  const [move, fire] = [verbs.move.toLowerCase(), verbs.fire.toLowerCase()];
  const menu = `pause, ${renderer.drawMap ? "radar, " : ""}sound, leave.`;
  const run = (how: string) => (canRun ? [how] : []);
  return {
    touch: [
      `Left thumb: drag to ${move}.`,
      ...run("Drag it far to run, if not firing."),
      `Right thumb: drag to ${fire}.`,
      `Menu: ${menu}`,
    ],
    gamepad: [
      `Left stick or pad: ${move}.`,
      `Right stick or A B X Y: ${fire}.`,
      ...run("Right shoulder: run."),
      `Start: ${menu}`,
    ],
  };
}

const row = (text: string, fg: Colour): Span[] => [{ text: text.padEnd(COLS).slice(0, COLS), fg }];

/** The keys laid out as on the keyboard. S means down, but sits in the middle. */
function compass(pad: DirectionKeys, onlyTurns?: boolean): string[] {
  const [up, upRight, right, downRight, down, downLeft, left, upLeft] = pad.map((codes) =>
    labelOf(codes.find((code) => code !== "KeyS" || codes !== pad[Heading.down]) ?? "").slice(0, 4),
  );
  const centre = pad[Heading.down]?.includes("KeyS") ? "S" : "";
  const rows = onlyTurns
    ? [["", up], [left, centre || down, right], []]
    : [
        [upLeft, up, upRight],
        [left, centre, right],
        [downLeft, down, downRight],
      ];
  const cols = Math.max(...rows.flat().map((label = "") => label.length));
  return rows.map((labels) => labels.map((label = "") => centred(label, cols)).join(" "));
}

function keyRows({ verbs, onlyTurns }: GameControls, { move, fire }: Keymap, reportsReleases: boolean): Span[][] {
  const [left, right] = [compass(move, onlyTurns), compass(fire, onlyTurns)];
  const walking = reportsReleases ? "Two keys together make a diagonal." : "You walk on until . or 5 stops you.";
  return [
    row(verbs.move.padEnd(20) + verbs.fire, Colour.brightCyan),
    ...left.map((keys, index) => row(keys.padEnd(20) + right[index], Colour.yellow)),
    row(onlyTurns ? "You cannot stop or turn back." : walking, Colour.grey),
  ];
}

function otherRows({ info, controls, renderer }: ClientGame, { shortcuts }: Keymap): Span[][] {
  const pair = (left: string, shortcut: Shortcut, meaning: string) =>
    row(`${left.padEnd(14)}${shortcuts[shortcut]} ${meaning}`, Colour.grey);
  return [
    row(info.aim, Colour.white),
    controls.canRun ? pair(`${labelOfShortcut(shortcuts.run)} run`, "widen", "widen the view") : row("", Colour.grey),
    pair(renderer.drawMap ? `${shortcuts.radar} radar` : "", "pause", "pause, if alone"),
    pair(`${shortcuts.mute} mute`, "invite", "copy the invite"),
    pair("Esc leave", "remove", "remove a player"),
  ];
}

const legendRow = ({ glyphs, fg, meaning }: LegendEntry): Span[] => [
  { text: glyphs.padEnd(3), fg, bg: Colour.black },
  { text: ` ${meaning}`.padEnd(COLS - 3) },
];

const sideBySide = (left: Span[][], right: Span[][]): Span[][] =>
  left.map((spans, index) => [...spans, { text: "  " }, ...(right[index] ?? row("", Colour.grey))]);

/** One page where two columns fit, and otherwise several. */
export function helpPages(
  clientGame: ClientGame,
  keymap: Keymap,
  reportsReleases: boolean,
  { cols, device }: Pick<Screen, "cols" | "device">,
): Span[][][] {
  const { aim, legend } = clientGame.info;
  const [keys, others] =
    device === "keyboard"
      ? [keyRows(clientGame.controls, keymap, reportsReleases), otherRows(clientGame, keymap)]
      : [stickHelp(clientGame)[device].map((text) => row(text, Colour.yellow)), [row(aim, Colour.white)]];
  const [first, second] = [legend.slice(0, LEGEND_ROWS).map(legendRow), legend.slice(LEGEND_ROWS).map(legendRow)];
  if (cols >= 2 * COLS + 6) return [[...sideBySide(keys, others), [], ...sideBySide(first, second)]];
  return [[...others, [], ...keys], first, second].filter((page) => page.length > 0);
}
