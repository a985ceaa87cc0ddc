import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, colsTo, ONE_CELL, overlaps, ROW_COLS, rowsTo, type Size } from "../../../grid/grid.ts";
import { bearing, dxOf, dyOf, type Heading } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { muzzleOf } from "../rules/bullet.ts";
import { expectedAt, type Figure } from "./entity.ts";

/** Who is shooting, and how fast its bullets fly. */
export interface Gunner {
  maze: Maze;
  cellsPerTick: number;
}

/** Where to aim at a target from `body` at a tick: where it will be when the bullet gets there. */
export function lead({ maze, cellsPerTick }: Gunner, body: Cell, target: Figure, tick: number): Cell {
  const now = expectedAt(maze, target, tick);
  const cells = Math.max(Math.abs(colsTo(maze, body, now)), Math.abs(rowsTo(maze, body, now)));
  return expectedAt(maze, target, tick + Math.floor(cells / cellsPerTick));
}

/** Toward the middle of a target at `mark`. */
export const roughlyAt = (maze: Maze, body: Cell, mark: Cell, { cols, rows }: Size): Heading =>
  bearing(colsTo(maze, body, mark) + ((cols - 1) >> 1), rowsTo(maze, body, mark) + ((rows - 1) >> 1) - 1);

/** The key that would hit a target, if there is one. It does not count on a lucky bounce. */
export function shotAt(gunner: Gunner, body: Cell, target: Figure, tick: number): Heading | undefined {
  const { maze } = gunner;
  const mark = lead(gunner, body, target, tick);
  const heading = roughlyAt(maze, body, mark, target.size);
  const flight = { cell: muzzleOf(maze, body, heading), heading };
  const reach = Math.max(Math.abs(colsTo(maze, flight.cell, mark)), Math.abs(rowsTo(maze, flight.cell, mark)));
  for (let flown = 0; flown < reach + target.size.rows; flown++) {
    flyOneCell(maze, flight);
    if (flight.heading !== heading) return undefined;
    if (overlaps(maze, mark, target.size, flight.cell, ONE_CELL)) return heading;
  }
  return undefined;
}

const outside = (value: number, least: number, most: number): number => Math.max(0, least - value, value - most);

/** About how many ticks' walk `body` is from having a target at `mark` in a line of fire, walls aside. */
export function offLine(maze: Maze, body: Cell, mark: Cell, { size }: Figure): number {
  const heading = roughlyAt(maze, body, mark, size);
  const muzzle = muzzleOf(maze, body, heading);
  const cols = colsTo(maze, mark, muzzle);
  const rows = rowsTo(maze, mark, muzzle);
  if (dyOf(heading) === 0) return ROW_COLS * outside(rows, 0, size.rows - 1);
  if (dxOf(heading) === 0) return outside(cols, 0, size.cols - 1);
  return dxOf(heading) === dyOf(heading)
    ? outside(cols - rows, 1 - size.rows, size.cols - 1)
    : outside(cols + rows, 0, size.cols + size.rows - 2);
}
