import { type Cell, shifted, stepped } from "../../../grid/grid.ts";
import { type Direction, dxOf, dyOf, type Heading, isDiagonal, NONE, turned } from "../../../grid/heading.ts";
import { clearsWalls, type Maze } from "../../../grid/maze.ts";
import { PLAYER } from "./tuning.ts";
import type { Body } from "./world.ts";

const isClear = (maze: Maze, cell: Cell): boolean => clearsWalls(maze, cell, PLAYER.size);

/** One tick of a player's walk. `isTaken` says where something other than a wall is in the way. */
function stepBody(maze: Maze, body: Body, move: Direction, isTaken: (cell: Cell) => boolean): Body {
  let { cell } = body;
  if (move === NONE) return { cell, rowStep: 0 };
  const heading = nudged(maze, cell, move);
  const dx = dxOf(heading);
  const dy = dyOf(heading);

  // Each axis is tried alone, so a blocked diagonal slides along the wall.
  const across = shifted(maze, cell, dx, 0);
  if (dx !== 0 && isClear(maze, across) && !isTaken(across)) cell = across;
  const down = shifted(maze, cell, 0, dy);
  const stepsDown = dy !== 0 && dy !== body.rowStep && isClear(maze, down) && !isTaken(down);
  return { cell: stepsDown ? down : cell, rowStep: stepsDown ? dy : 0 };
}

/** A straight move that clips the edge of an opening becomes a step sideways, toward it. */
function nudged(maze: Maze, cell: Cell, move: Heading): Heading {
  if (isDiagonal(move) || isClear(maze, stepped(maze, cell, move))) return move;

  for (let reach = 1; reach <= PLAYER.nudgeCells; reach++) {
    for (let eighths = 2; eighths >= -2; eighths -= 4) {
      const side = turned(move, eighths);
      const aside = stepped(maze, cell, side, reach);
      if (isClear(maze, stepped(maze, aside, move)) && isClear(maze, aside)) return side;
    }
  }
  return move;
}

/** One tick of walking. At rank 1 of Sprint every third tick has a second step, and at rank 2 every other. */
export function walk(
  maze: Maze,
  body: Body,
  move: Direction,
  sprint: number,
  tick: number,
  isBlocked: (cell: Cell) => boolean,
): Body {
  const next = stepBody(maze, body, move, isBlocked);
  return sprint > 0 && tick % (4 - sprint) === 0 ? stepBody(maze, next, move, isBlocked) : next;
}
