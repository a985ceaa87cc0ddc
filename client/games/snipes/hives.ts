import { CHARGE_TICKS } from "../../../shared/games/snipes/rules/huntress.ts";
import { isWarning } from "../../../shared/games/snipes/rules/queen.ts";
import { QUEENS } from "../../../shared/games/snipes/rules/queens.ts";
import { HIVE, QUEEN, SPREADING } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, type Hive, QueenKind } from "../../../shared/games/snipes/rules/world.ts";
import { shifted, stepped } from "../../../shared/grid/grid.ts";
import { isWall } from "../../../shared/grid/maze.ts";
import { SIDE_COLOURS } from "../../render/game-source.ts";
import { Colour, dimmed } from "../../screen/palette.ts";
import type { Viewport } from "../maze/viewport.ts";
import { forDisc } from "./shapes.ts";
import { hiveColour, hiveRows, SHIELD_COLOUR, WARNING } from "./sprites.ts";

/** The radius of the ground round a hive that is about to fall, and round a whole one. */
const GROUND_COLS = { min: 1.5, max: 6 };
const LANE_CELLS = 16;

/** From 0 to 1: how much of it has grown, or is left. */
function strengthOf({ growsAt, hits, toughness }: Hive, tick: number): number {
  if (growsAt === 0) return 1 - hits / toughness;
  return Math.max(0, 1 - (growsAt - tick) / (toughness === 1 ? SPREADING.growTicks : HIVE.growTicks));
}

export function drawGround(viewport: Viewport, { hives, tick }: Arena): void {
  const { min, max } = GROUND_COLS;
  for (const hive of hives) {
    if (hive.isQueen || !viewport.shows(hive.cell, max)) continue;
    forDisc(HIVE.size, min + (max - min) * strengthOf(hive, tick), (dx, dy, out) =>
      viewport.draw(
        hive.cell,
        out < 0.6 ? "▒" : "░",
        hive.side === undefined ? Colour.green : dimmed(SIDE_COLOURS[hive.side]),
        dx,
        dy,
      ),
    );
  }
}

/** The lanes of a Queen's next attack creep out from her. */
export function drawLanes(viewport: Viewport, { maze, tick }: Arena, queen: Hive): void {
  if (!isWarning(queen, tick)) return;
  const progress = Math.min(1, 3 * (1 - (queen.strikesAt - tick) / QUEEN.warningTicks));
  const length = queen.queenKind === QueenKind.huntress ? CHARGE_TICKS : LANE_CELLS;
  for (const { cell, heading } of QUEENS[queen.queenKind].lanes(maze, queen)) {
    for (let steps = 0; steps < progress * length; steps++) {
      const at = stepped(maze, cell, heading, steps);
      if (isWall(maze, at)) break;
      viewport.draw(at, WARNING.glyphs, WARNING.fg, 0, 0, WARNING.bg);
    }
  }
}

export function drawHive(viewport: Viewport, hive: Hive, tick: number, now: number): void {
  if (tick < hive.shieldUntil) {
    const { cols, rows } = QUEEN.size;
    const rule = "─".repeat(cols);
    const shield = [`╭${rule}╮`, ...new Array(rows).fill(`(${" ".repeat(cols)})`), `╰${rule}╯`];
    viewport.drawRows(
      shifted(viewport.maze, hive.cell, -1, -1),
      shield,
      hive.side === undefined ? SHIELD_COLOUR : Colour.white,
    );
  }
  viewport.drawRows(hive.cell, hiveRows(hive), hiveColour(hive, now));
}
