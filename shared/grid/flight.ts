import { type Cell, cellAt, yOf } from "./grid.ts";
import { directionOf, dxOf, dyOf, type Heading, reversed } from "./heading.ts";
import { isWall, type Maze } from "./maze.ts";

export interface Flight {
  cell: Cell;
  heading: Heading;
}

/** Moves one cell, bouncing: a blocked axis reverses while a free one still advances. */
export function flyOneCell(maze: Maze, flight: Flight): void {
  const y = yOf(maze, flight.cell);
  const x = flight.cell - y * maze.width;
  const dx = dxOf(flight.heading);
  const dy = dyOf(flight.heading);
  const blockedAcross = dx !== 0 && isWall(maze, cellAt(maze, x + dx, y));
  const blockedDown = dy !== 0 && isWall(maze, cellAt(maze, x, y + dy));
  const next = cellAt(maze, blockedAcross ? x : x + dx, blockedDown ? y : y + dy);
  if (isWall(maze, next)) {
    // Only the diagonal is blocked: the point of a corner.
    flight.heading = reversed(flight.heading);
    return;
  }
  flight.cell = next;
  if (blockedAcross || blockedDown)
    flight.heading = directionOf(blockedAcross ? -dx : dx, blockedDown ? -dy : dy) as Heading;
}
