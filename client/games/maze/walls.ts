import { type Cell, shifted } from "../../../shared/grid/grid.ts";
import type { Maze } from "../../../shared/grid/maze.ts";

/** By which neighbours are walls: 1 above, 2 right, 4 below, 8 left. */
export const DOUBLE_JOINTS = "╬║═╚║║╔╠═╝═╩╗╣╦╬";

export function jointAt(maze: Maze, cell: Cell, joints = DOUBLE_JOINTS): string {
  const at = (dx: number, dy: number) => maze.walls[shifted(maze, cell, dx, dy)] ?? 0;
  return joints.charAt(at(0, -1) + 2 * at(1, 0) + 4 * at(0, 1) + 8 * at(-1, 0));
}
