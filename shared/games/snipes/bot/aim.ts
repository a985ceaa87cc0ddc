import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, colsTo, ONE_CELL, overlaps, ROW_COLS, rowsTo, type Size } from "../../../grid/grid.ts";
import { bearing, dxOf, dyOf, HEADINGS, type Heading } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { muzzleOf } from "../rules/bullet.ts";
import { extrapolate, type PerceivedEntity } from "./entity.ts";

/** Who is shooting, and how fast its bullets fly. */
export interface Shooter {
  maze: Maze;
  cellsPerTick: number;
}

/** Where the target will be when a bullet fired from `body` at `tick` reaches it. */
export function leadTarget({ maze, cellsPerTick }: Shooter, body: Cell, target: PerceivedEntity, tick: number): Cell {
  const current = extrapolate(maze, target, tick);
  const cells = Math.max(Math.abs(colsTo(maze, body, current)), Math.abs(rowsTo(maze, body, current)));
  return extrapolate(maze, target, tick + Math.floor(cells / cellsPerTick));
}

/** The heading closest to the middle of a target at `aimPoint`. */
export const headingToward = (maze: Maze, body: Cell, aimPoint: Cell, { cols, rows }: Size): Heading =>
  bearing(colsTo(maze, body, aimPoint) + ((cols - 1) >> 1), rowsTo(maze, body, aimPoint) + ((rows - 1) >> 1) - 1);

/** The heading in which a shot would hit the target without bouncing, if there is one. */
export function sureShot(shooter: Shooter, body: Cell, target: PerceivedEntity, tick: number): Heading | undefined {
  const { maze } = shooter;
  const aimPoint = leadTarget(shooter, body, target, tick);
  const heading = headingToward(maze, body, aimPoint, target.size);
  const flight = { cell: muzzleOf(maze, body, heading), heading };
  const reach = Math.max(Math.abs(colsTo(maze, flight.cell, aimPoint)), Math.abs(rowsTo(maze, flight.cell, aimPoint)));
  for (let flown = 0; flown < reach + target.size.rows; flown++) {
    flyOneCell(maze, flight);
    if (flight.heading !== heading) return undefined;
    if (overlaps(maze, aimPoint, target.size, flight.cell, ONE_CELL)) return heading;
  }
  return undefined;
}

const distanceOutside = (value: number, min: number, max: number): number => Math.max(0, min - value, value - max);

/** Estimates the ticks of walking that put `aimPoint` in a line of fire from `body`, ignoring walls. */
export function ticksToLineUp(maze: Maze, body: Cell, aimPoint: Cell, { size }: PerceivedEntity): number {
  const heading = headingToward(maze, body, aimPoint, size);
  const muzzle = muzzleOf(maze, body, heading);
  const cols = colsTo(maze, aimPoint, muzzle);
  const rows = rowsTo(maze, aimPoint, muzzle);
  if (dyOf(heading) === 0) return ROW_COLS * distanceOutside(rows, 0, size.rows - 1);
  if (dxOf(heading) === 0) return distanceOutside(cols, 0, size.cols - 1);
  return dxOf(heading) === dyOf(heading)
    ? distanceOutside(cols - rows, 1 - size.rows, size.cols - 1)
    : distanceOutside(cols + rows, 0, size.cols + size.rows - 2);
}

/** A bot follows a bank shot no farther than this. */
const BANK_CELLS = 70;

/** The key that would hit a stationary target after a bounce, if there is one. */
export function bankShot(maze: Maze, body: Cell, { cell, size }: PerceivedEntity): Heading | undefined {
  return HEADINGS.find((heading) => {
    const flight = { cell: muzzleOf(maze, body, heading), heading };
    for (let flown = 0, hasBounced = false; flown < BANK_CELLS; flown++) {
      flyOneCell(maze, flight);
      hasBounced ||= flight.heading !== heading;
      if (overlaps(maze, cell, size, flight.cell, ONE_CELL)) return hasBounced;
    }
    return false;
  });
}
