// A running player's screen is ahead of the shooter's, so the victim may never see the bullet arrive.
// So the end of its flight is sent as an event, and drawn where the victim died.
import { flyOneCell } from "../../../grid/flight.ts";
import type { Cell } from "../../../grid/grid.ts";
import type { Maze } from "../../../grid/maze.ts";
import { type GameEvent, MAX_RAY_CELLS, packRay, unpackRay } from "../../../protocol/packing.ts";
import { type Bullet, EventKind } from "./world.ts";

export function tracerOf(maze: Maze, { trajectory, flown }: Bullet, victim: number): GameEvent {
  const cells = Math.min(flown, MAX_RAY_CELLS);
  const flight = { cell: trajectory.origin, heading: trajectory.heading };
  for (let skipped = cells; skipped < flown; skipped++) flyOneCell(maze, flight);
  return { kind: EventKind.tracer, cell: flight.cell, seat: victim, detail: packRay(flight.heading, cells) };
}

/** The last cell is where it struck. */
export function tracerCells(maze: Maze, { cell, detail }: GameEvent): Cell[] {
  const { heading, cells } = unpackRay(detail);
  const flight = { cell, heading };
  const path = [cell];
  while (path.length <= cells) {
    flyOneCell(maze, flight);
    path.push(flight.cell);
  }
  return path;
}
