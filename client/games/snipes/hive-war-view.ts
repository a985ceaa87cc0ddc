import { healthOf, hivesHeld, hiveWar, isExposed, leadingSide } from "../../../shared/games/snipes/modes/hive-war.ts";
import { HIVE_WAR, QUEEN } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind } from "../../../shared/games/snipes/rules/world.ts";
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
      clockItem(arena, HIVE_WAR.ticks, "Queens wither"),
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

  /** Both Queens' health, with who holds each hive between them. Brackets are a shield. */
  drawCaptions(screen, arena, { area }) {
    const [left, right] = BOTH_SIDES.map((side): Span[] => {
      const full = Math.ceil(healthOf(arena, side) * BAR_COLS);
      const bar = "█".repeat(full)[side === 0 ? "padEnd" : "padStart"](BAR_COLS, "░");
      const [before, behind] = isExposed(arena, side) ? "!!" : "()";
      const percent = String(Math.ceil(100 * healthOf(arena, side))).padStart(3);
      const edge = isExposed(arena, side) ? Colour.yellow : Colour.white;
      return [
        { text: SIDE_GLYPHS[side].repeat(hivesHeld(arena, side)), fg: Colour.black, bg: SIDE_COLOURS[side] },
        { text: side === 0 ? `${behind} ` : ` ${before}`, fg: edge },
        { text: bar, fg: SIDE_COLOURS[side] },
        { text: side === 0 ? `${percent}% ${before}` : `${behind} ${percent}%`, fg: edge },
      ];
    }) as [Span[], Span[]];
    drawSpans(screen, area, [...left.reverse(), ...right], Colour.black);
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
