import { type Cell, colsTo, rowsTo, stepped } from "../../../grid/grid.ts";
import { dxOf, dyOf, type Heading } from "../../../grid/heading.ts";
import { isWall, type Maze } from "../../../grid/maze.ts";
import { PLAYER, SPEAR } from "../rules/tuning.ts";

/** The line that a spear is flying down, or is about to. */
export interface SpearPath {
  cell: Cell;
  heading: Heading;
  /** The tick at which the spear is at `cell`. */
  start: number;
  cells: number;
}

/** A spear's path is traced no farther. */
const MAX_CELLS = 30;

export function spearPathFrom(maze: Maze, cell: Cell, heading: Heading, start: number): SpearPath {
  let cells = 0;
  while (cells < MAX_CELLS && !isWall(maze, stepped(maze, cell, heading, cells))) cells++;
  return { cell, heading, start, cells };
}

/** The steps until a spear enters a body's extent on one axis. With no motion on that axis: 0 or never. */
function stepsToEnter(offset: number, length: number, step: number): number {
  if (step !== 0) return step > 0 ? offset : 1 - length - offset;
  return offset <= 0 && offset > -length ? 0 : Number.POSITIVE_INFINITY;
}

/** How long a player could stand at `body` from `tick` before this spear struck. */
export function ticksToStrike(
  maze: Maze,
  { cell, heading, start, cells }: SpearPath,
  body: Cell,
  tick: number,
): number {
  const { cols, rows } = PLAYER.size;
  const across = stepsToEnter(colsTo(maze, cell, body), cols, dxOf(heading));
  const down = stepsToEnter(rowsTo(maze, cell, body), rows, dyOf(heading));
  const enters = Math.max(across, down, 0, Math.floor((tick - start) / SPEAR.ticksPerCell));
  const leaves = Math.min(cells, dxOf(heading) ? across + cols : cells, dyOf(heading) ? down + rows : cells);
  return enters < leaves ? Math.max(0, start + enters * SPEAR.ticksPerCell - tick) : Number.POSITIVE_INFINITY;
}
