import { type Cell, shifted } from "../grid/grid.ts";
import { type Direction, dxOf, dyOf } from "../grid/heading.ts";
import { clearsWalls, type Maze } from "../grid/maze.ts";
import { PLAYER } from "./tuning.ts";
import type { Body } from "./world.ts";

/** One tick of a player's walk. `isTaken` says where something other than a wall is in the way. */
export function stride(maze: Maze, body: Body, move: Direction, isTaken: (cell: Cell) => boolean): Body {
  const [dx, dy] = nudged(maze, body.cell, dxOf(move), dyOf(move));
  const fits = (cell: Cell) => clearsWalls(maze, cell, PLAYER.size) && !isTaken(cell);

  // Each axis is tried alone, so a blocked diagonal slides along the wall.
  const across = shifted(maze, body.cell, dx, 0);
  const cell = dx !== 0 && fits(across) ? across : body.cell;
  const down = shifted(maze, cell, 0, dy);
  return dy !== 0 && dy !== body.rowStep && fits(down) ? { cell: down, rowStep: dy } : { cell, rowStep: 0 };
}

/** A straight move that clips the edge of an opening becomes a step sideways, toward it. */
function nudged(maze: Maze, cell: Cell, dx: number, dy: number): [number, number] {
  const isClear = (cols: number, rows: number) => clearsWalls(maze, shifted(maze, cell, cols, rows), PLAYER.size);
  const isStraight = (dx === 0) !== (dy === 0);
  if (!isStraight || isClear(dx, dy)) return [dx, dy];

  for (let reach = 1; reach <= PLAYER.nudgeCells; reach++) {
    for (const side of [1, -1]) {
      const [cols, rows] = [dy * side, dx * side];
      if (isClear(cols * reach, rows * reach) && isClear(cols * reach + dx, rows * reach + dy)) return [cols, rows];
    }
  }
  return [dx, dy];
}
