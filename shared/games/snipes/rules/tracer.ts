// A running player's screen is ahead of the shooter's, so the victim may never see the bullet arrive.
// The last of its flight is sent as an event, and stays on show where they fell.
import { flyOneCell } from "../../../grid/flight.ts";
import type { Cell } from "../../../grid/grid.ts";
import type { Heading } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/event.ts";
import { type Bullet, EventKind } from "./world.ts";

/** As many as fit in an event's detail, above the heading. */
const MAX_CELLS = 31;

export function tracerOf(maze: Maze, { trajectory, flown }: Bullet, victim: number): GameEvent {
  const cells = Math.min(flown, MAX_CELLS);
  const flight = { cell: trajectory.origin, heading: trajectory.heading };
  for (let skipped = cells; skipped < flown; skipped++) flyOneCell(maze, flight);
  return { kind: EventKind.tracer, cell: flight.cell, seat: victim, detail: (cells << 3) | flight.heading };
}

/** The last of them is where it struck. */
export function tracerCells(maze: Maze, { cell, detail }: GameEvent): Cell[] {
  const flight = { cell, heading: (detail & 7) as Heading };
  const cells = [cell];
  while (cells.length <= detail >> 3) {
    flyOneCell(maze, flight);
    cells.push(flight.cell);
  }
  return cells;
}
