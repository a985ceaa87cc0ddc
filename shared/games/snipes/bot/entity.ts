import { type Cell, colsTo, type Grid, ROW_COLS, rowsTo, type Size, shifted } from "../../../grid/grid.ts";
import { type Direction, dxOf, dyOf, NONE } from "../../../grid/heading.ts";
import { isWall, type Maze } from "../../../grid/maze.ts";

/** Anything that a bot sees: a bounding box with an apparent velocity. */
export interface PerceivedEntity {
  cell: Cell;
  size: Size;
  heading: Direction;
  /** The tick at which it reached `cell`. */
  since: number;
  ticksPerCol: number;
  ticksPerRow: number;
}

export const stationary = (cell: Cell, size: Size): PerceivedEntity => ({
  cell,
  size,
  heading: NONE,
  since: 0,
  ticksPerCol: 1,
  ticksPerRow: 1,
});

/** Where it will be if it keeps going. */
export function extrapolate(grid: Grid, entity: PerceivedEntity, tick: number): Cell {
  const { cell, heading, since, ticksPerCol, ticksPerRow } = entity;
  if (heading === NONE) return cell;
  const cols = Math.floor((tick - since) / ticksPerCol);
  const rows = Math.floor((tick - since) / ticksPerRow);
  return shifted(grid, cell, dxOf(heading) * cols, dyOf(heading) * rows);
}

/** Distance as it looks on the screen, in columns. */
export const screenDistance = (grid: Grid, from: Cell, to: Cell): number =>
  Math.abs(colsTo(grid, from, to)) + ROW_COLS * Math.abs(rowsTo(grid, from, to));

export function isWallBetween(maze: Maze, from: Cell, to: Cell): boolean {
  const cols = colsTo(maze, from, to);
  const rows = rowsTo(maze, from, to);
  const steps = Math.max(Math.abs(cols), Math.abs(rows));
  for (let step = 1; step < steps; step++) {
    const cell = shifted(maze, from, Math.round((cols * step) / steps), Math.round((rows * step) / steps));
    if (isWall(maze, cell)) return true;
  }
  return false;
}
