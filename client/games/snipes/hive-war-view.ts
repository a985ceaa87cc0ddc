import { healthOf, hivesHeld, hiveWar, isExposed, leadingSide } from "../../../shared/games/snipes/modes/hive-war.ts";
import { QUEEN } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, EventKind } from "../../../shared/games/snipes/rules/world.ts";
import { wrap, xOf } from "../../../shared/grid/grid.ts";
import { BOTH_SIDES, otherSide, type Side, sideOf } from "../../../shared/protocol/sides.ts";
import { SIDE_COLOURS, SIDE_GLYPHS } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import { drawSpans, type Span } from "../../widgets/dialog.ts";
import { clockItem, entrance, isInFight, isNear } from "./battle-view.ts";
import { compassItem, type ModeView } from "./mode-view.ts";
import { ZONE_STYLES, type ZoneStyle } from "./zones.ts";

const NAMES = hiveWar.sides as readonly [string, string];
const BAR_COLS = 8;

/** Each half of the maze has walls of its own. */
const STYLES: Record<Side, ZoneStyle> = {
  0: { ...ZONE_STYLES.halls, fg: Colour.red, floorFg: Colour.darkGrey },
  1: { ...ZONE_STYLES.halls, joints: ZONE_STYLES.grid.joints, fg: Colour.cyan, floorFg: Colour.darkGrey },
};

const titleOf = (side: Side): string => `${SIDE_GLYPHS[side]} ${NAMES[side]}`;

const percentSpan = (arena: Arena, side: Side): Span => ({
  text: `${Math.ceil(100 * healthOf(arena, side))}%`.padStart(4),
});

/** It empties away from the middle of the screen. Brackets are her shield. */
function barSpans(arena: Arena, side: Side): Span[] {
  const full = "█".repeat(Math.ceil(healthOf(arena, side) * BAR_COLS));
  const bar = side === 0 ? full.padEnd(BAR_COLS, "░") : full.padStart(BAR_COLS, "░");
  const [before, behind, fg] = isExposed(arena, side) ? ["!", "!", Colour.yellow] : ["(", ")", Colour.white];
  return [
    { text: before, fg },
    { text: bar, fg: SIDE_COLOURS[side] },
    { text: behind, fg },
  ];
}

export const hiveWarView: ModeView = {
  describe: () => hiveWar.name,

  status(arena, { followed }) {
    const [own, leading] = [sideOf(followed), leadingSide(arena)];
    const lead =
      leading === undefined
        ? { text: "Even" }
        : { text: `${titleOf(leading)} lead`, short: `${SIDE_GLYPHS[leading]} lead`, fg: SIDE_COLOURS[leading] };
    return [
      { text: titleOf(own), short: SIDE_GLYPHS[own], fg: SIDE_COLOURS[own] },
      clockItem(arena, "Queens wither"),
      { text: `Hives ${hivesHeld(arena, own)}:${hivesHeld(arena, otherSide(own))}` },
      lead,
    ];
  },

  hints(arena, { centre, followed }) {
    const own = sideOf(followed);
    const targets = hiveWar.targetsOf(arena, followed);
    if (isExposed(arena, otherSide(own))) return compassItem(arena, centre, "Kill their Queen", targets);
    if (isExposed(arena, own))
      return compassItem(arena, centre, "Save your Queen: take a hive", targets, Colour.yellow);
    return compassItem(arena, centre, "Take a hive", targets);
  },

  styleAt({ maze }, cell) {
    const fromHall = xOf(maze, cell) - (QUEEN.hall.cols * maze.roomSize.cols) / 2;
    return STYLES[wrap(fromHall + maze.width / 4, maze.width) < maze.width / 2 ? 0 : 1];
  },

  /** Both Queens' health, with who holds the hives between them. */
  drawCaptions(screen, arena, { area }) {
    const hives = BOTH_SIDES.map((side) => ({
      text: SIDE_GLYPHS[side].repeat(hivesHeld(arena, side)),
      fg: Colour.black,
      bg: SIDE_COLOURS[side],
    }));
    const [left, right, gap] = [percentSpan(arena, 0), percentSpan(arena, 1), { text: " " }];
    drawSpans(
      screen,
      area,
      [left, gap, ...barSpans(arena, 0), gap, ...hives, gap, ...barSpans(arena, 1), gap, right],
      Colour.black,
    );
  },

  drawEntrance: entrance((seat) => [
    hiveWar.name,
    seat === undefined ? hiveWar.description : `You are on the ${titleOf(sideOf(seat))}`,
  ]),

  pointsFor({ kind, seat, detail }, followed) {
    if (kind === EventKind.playerShot) return detail === followed ? "+1" : undefined;
    return seat === followed && kind === EventKind.hiveDestroyed ? "Yours!" : undefined;
  },

  announce({ kind, seat }, nameOf) {
    if (kind === EventKind.hiveDestroyed) return `${nameOf(seat)} took a hive for the ${titleOf(sideOf(seat))}`;
    return kind === EventKind.queenDestroyed ? `The Queen of ${NAMES[otherSide(sideOf(seat))]} is dead!` : undefined;
  },

  interestIn(arena, player) {
    const target = hiveWar.targetsOf(arena, player.seat).find(({ cell }) => isNear(arena, player, cell));
    const isAtQueen = target !== undefined && isExposed(arena, otherSide(sideOf(player.seat)));
    return 4 * Number(isAtQueen) + 2 * Number(target !== undefined) + Number(isInFight(arena, player));
  },
};
