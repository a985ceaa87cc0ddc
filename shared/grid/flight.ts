import { type Cell, shifted } from "./grid.ts";
import { directionOf, dxOf, dyOf, type Heading, reversed } from "./heading.ts";
import { isWall, type Maze } from "./maze.ts";

export interface Flight {
  cell: Cell;
  heading: Heading;
}

/** Moves one cell, bouncing: a blocked axis reverses while a free one still advances. */
export function flyOneCell(maze: Maze, flight: Flight): void {
  const dx = dxOf(flight.heading);
  const dy = dyOf(flight.heading);
  const blockedAcross = dx !== 0 && isWall(maze, shifted(maze, flight.cell, dx, 0));
  const blockedDown = dy !== 0 && isWall(maze, shifted(maze, flight.cell, 0, dy));
  const next = shifted(maze, flight.cell, blockedAcross ? 0 : dx, blockedDown ? 0 : dy);
  if (isWall(maze, next)) {
    // Only the diagonal is blocked: the point of a corner.
    flight.heading = reversed(flight.heading);
  } else {
    flight.cell = next;
    flight.heading = directionOf(blockedAcross ? -dx : dx, blockedDown ? -dy : dy) as Heading;
  }
}
