import { type Cell, colsTo, distance, type Grid, ROW_COLS, rowsTo, shifted } from "../../../grid/grid.ts";
import { bearing, dxOf, dyOf, type Heading } from "../../../grid/heading.ts";
import { minBy } from "../../../min-by.ts";

/** The status bar's arrow. */
export interface Compass {
  heading: Heading;
  cells: number;
}

export function compassTo(maze: Grid, from: Cell, targets: readonly { cell: Cell }[]): Compass | undefined {
  const nearest = minBy(targets, ({ cell }) => distance(maze, from, cell));
  if (!nearest) return undefined;
  const heading = bearing(colsTo(maze, from, nearest.cell), ROW_COLS * rowsTo(maze, from, nearest.cell));
  return { heading, cells: distance(maze, from, nearest.cell) };
}

/** Estimates the cell that the compass points at. With only eight headings, it is rough. */
export function pointedAt(grid: Grid, from: Cell, { heading, cells }: Compass): Cell {
  const across = ROW_COLS * dxOf(heading);
  const down = dyOf(heading);
  const steps = Math.min(cells / (Math.abs(across) + Math.abs(down)), down === 0 ? grid.width / 4 : grid.height / 2);
  return shifted(grid, from, Math.round(across * steps), Math.round(down * steps));
}
