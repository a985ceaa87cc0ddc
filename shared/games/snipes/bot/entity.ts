import { type Cell, type Grid, type Size, shifted } from "../../../grid/grid.ts";
import { type Direction, dxOf, dyOf, NONE } from "../../../grid/heading.ts";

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
