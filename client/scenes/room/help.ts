import { Heading } from "../../../shared/grid/heading.ts";
import type { GameControls } from "../../controls/held-keys.ts";
import { type DirectionKeys, type Keymap, labelOf, labelOfShortcut, type Shortcut } from "../../controls/keymap.ts";
import type { Platform } from "../../platform/platform.ts";
import type { ClientGame, LegendEntry } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { centred, wrapped } from "../../screen/text.ts";
import type { Action } from "../../widgets/actions.ts";
import { ANY_KEY } from "../../widgets/actions.ts";
import type { Box, Dialog, Span } from "../../widgets/dialog.ts";

const COLS = 35;
const LEGEND_ROWS = 10;
/** The most that fit the smallest screen. */
const PAGE_ROWS = 15;

function stickHelp({ controls: { verbs, canRun }, renderer }: ClientGame) {
  const [move, fire] = [verbs.move.toLowerCase(), verbs.fire.toLowerCase()];
  const menu = `pause, ${renderer.drawMap ? "radar, " : ""}sound, leave.`;
  const run = (how: string) => (canRun ? [how] : []);
  return {
    touch: verbs.onlyTurns
      ? ["Swipe anywhere to turn.", `Menu: ${menu}`]
      : [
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

const BLANK = row("", Colour.grey);

/** The keys laid out as on the keyboard. S means down, but sits in the middle. */
function compass(keymap: Keymap, pad: DirectionKeys, onlyTurns?: boolean): string[] {
  const [up, upRight, right, downRight, down, downLeft, left, upLeft] = pad.map((codes) =>
    labelOf(keymap, codes.find((code) => code !== "KeyS" || codes !== pad[Heading.down]) ?? "").slice(0, 4),
  );
  const centre = pad[Heading.down]?.includes("KeyS") ? labelOf(keymap, "KeyS") : "";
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

function keyRows({ verbs }: GameControls, keymap: Keymap, reportsReleases: boolean): Span[][] {
  const { onlyTurns } = verbs;
  const [left, right] = [compass(keymap, keymap.move, onlyTurns), compass(keymap, keymap.fire, onlyTurns)];
  const walking = reportsReleases ? "Two keys together make a diagonal." : "You walk on until . or 5 stops you.";
  return [
    row(verbs.move.padEnd(20) + verbs.fire, Colour.brightCyan),
    ...left.map((keys, index) => row(keys.padEnd(20) + right[index], Colour.yellow)),
    row(onlyTurns ? "You cannot stop or turn back." : walking, Colour.grey),
  ];
}

function otherRows(
  { controls, renderer }: ClientGame,
  aim: string,
  { shortcuts }: Keymap,
  hasSound: boolean,
): Span[][] {
  const pair = (left: string, shortcut: Shortcut, meaning: string) =>
    row(`${left.padEnd(14)}${shortcuts[shortcut]} ${meaning}`, Colour.grey);
  return [
    row(aim, Colour.white),
    ...(controls.canRun ? [pair(`${labelOfShortcut(shortcuts.run)} run`, "widen", "widen the view")] : []),
    pair(renderer.drawMap ? `${shortcuts.radar} radar` : "", "pause", "pause"),
    pair(hasSound ? `${shortcuts.mute} mute` : "", "invite", "copy the invite"),
    pair(`${shortcuts.chat} chat`, "host", "host's menu"),
    pair("Esc leave", "remove", "remove a player"),
  ];
}

function legendRows({ glyphs, fg, bg = Colour.black, meaning }: LegendEntry): Span[][] {
  const sprite = { text: glyphs.padEnd(3), fg, bg: glyphs ? bg : undefined };
  const cols = COLS - sprite.text.length;
  return wrapped(meaning, cols - 1).map((text, index) => [
    index === 0 ? sprite : { text: "   " },
    { text: ` ${text}`.padEnd(cols) },
  ]);
}

const inChunks = <T>(items: T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));

const sideBySide = (left: Span[][] = [], right: Span[][] = []): Span[][] =>
  Array.from({ length: Math.max(left.length, right.length) }, (_, index) => [
    ...(left[index] ?? BLANK),
    { text: "  " },
    ...(right[index] ?? BLANK),
  ]);

/** Two columns to a page where they fit, and otherwise one. */
export function helpPages(
  clientGame: ClientGame,
  keymap: Keymap,
  { reportsReleases, beep }: Pick<Platform, "reportsReleases" | "beep">,
  { cols, device }: Pick<Screen, "cols" | "device">,
  spectatorActions?: readonly Action[],
  aim = clientGame.info.aim,
): Span[][][] {
  const { legend, chapters = {} } = clientGame.info;
  const watching = spectatorActions?.map(({ key, label }) =>
    row(device === "keyboard" ? key.padEnd(8) + label : label, Colour.yellow),
  );
  const [keys, others] = watching
    ? [watching, [row(aim, Colour.white)]]
    : device === "keyboard"
      ? [keyRows(clientGame.controls, keymap, reportsReleases), otherRows(clientGame, aim, keymap, beep !== undefined)]
      : [stickHelp(clientGame)[device].map((text) => row(text, Colour.yellow)), [row(aim, Colour.white)]];
  const legendColumns = inChunks(legend.flatMap(legendRows), LEGEND_ROWS);
  const columns = Object.entries(chapters).flatMap(([heading, entries]) =>
    inChunks([row(heading, Colour.brightCyan), ...entries.flatMap(legendRows)], PAGE_ROWS),
  );
  if (cols < 2 * COLS + 6) return [[...others, [], ...keys], ...legendColumns, ...columns];
  const [first, second, ...rest] = legendColumns;
  return [
    [...sideBySide(keys, others), [], ...sideBySide(first, second)],
    ...inChunks([...rest, ...columns], 2).map(([left, right]) => (right ? sideBySide(left, right) : (left ?? []))),
  ];
}

/** `pages` is asked at each draw, since their number depends on the screen. */
export function helpBox(pages: () => Span[][][], close: () => void): Box {
  let turns = 0;
  const more = { key: "Tab", label: "More", run: () => turns++ };
  const back = { key: ANY_KEY, label: "Back", run: close };
  const dialog = (): Dialog => {
    const all = pages();
    const page = turns % all.length;
    return {
      title: all.length > 1 ? `Help ${page + 1}/${all.length}` : "Help",
      lines: all[page] ?? [],
      actions: all.length > 1 ? [more, back] : [back],
    };
  };
  return { dialog, pauses: true };
}
