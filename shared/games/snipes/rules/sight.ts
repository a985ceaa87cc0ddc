import { type Cell, screenDistance } from "../../../grid/grid.ts";
import { isWallBetween } from "../../../grid/maze.ts";
import { DARKNESS } from "./tuning.ts";
import type { Arena } from "./world.ts";

/** Whether a player at `from` can make out a snipe that is on their screen. */
export function canMakeOut({ maze, sightCols }: Arena, from: Cell, cell: Cell): boolean {
  if (sightCols === 0) return true;
  const cols = screenDistance(maze, from, cell);
  return cols <= DARKNESS.senseCols || (cols <= sightCols && !isWallBetween(maze, from, cell));
}
