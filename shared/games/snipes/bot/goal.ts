import { type Cell, distance } from "../../../grid/grid.ts";
import { NONE, turned } from "../../../grid/heading.ts";
import { type Maze, roomOf } from "../../../grid/maze.ts";
import { lowest } from "../../../min-by.ts";
import { chance, type Random } from "../../../random.ts";
import { type Pointer, pointedAt } from "../rules/compass.ts";
import { TICK_RATE } from "../rules/tuning.ts";
import { span } from "./entity.ts";
import type { Sighting } from "./perception.ts";

/** Where a bot is going. It keeps to one, or a detour that brings another hive nearer would turn it round for ever. */
export interface Errand {
  cell: Cell;
  /** Whether it saw something there, or only goes by the pointer. */
  isSure: boolean;
  /** A pick-up must be walked onto, and comes before all else since it does not wait. */
  isPickup?: boolean;
  hivesLeft: number;
  until: number;
  /** A guess is made afresh once the pointer reads less than this. */
  rethinkCells: number;
}

/** How long to make for a place: what moves is soon elsewhere. */
const PATIENCE = { fixed: 40 * TICK_RATE, moving: 2 * TICK_RATE, parting: 6 * TICK_RATE, pickup: 10 * TICK_RATE };
/** A guess is worth improving when this share of the distance is left. */
const RETHINK_SHARE = 0.6;
/** Behind a team-mate this near, with this far to go, a bot strikes out on its own. */
const PARTING = { mateCols: 30, cells: 40 };

export function chooseErrand(
  maze: Maze,
  seen: Sighting,
  current: Errand | undefined,
  random: Random,
): Errand | undefined {
  const { from, tick, pointer, hivesLeft } = seen;
  const kept = current && isStillOn(maze, seen, current) ? current : undefined;
  if (kept?.isPickup) return kept;
  const pickup = seen.pickups.find((cell) => !isLeftToMate(maze, seen, cell));
  if (pickup !== undefined) {
    return { cell: pickup, isSure: true, isPickup: true, hivesLeft, until: tick + PATIENCE.pickup, rethinkCells: 0 };
  }

  const free = seen.goals.filter(({ cell }) => !isLeftToMate(maze, seen, cell));
  const goal = lowest(free, ({ cell }) => span(maze, from, cell));
  if (goal && !kept?.isSure) {
    const patience = goal.heading === NONE ? PATIENCE.fixed : PATIENCE.moving;
    return { cell: goal.cell, isSure: true, hivesLeft, until: tick + patience, rethinkCells: 0 };
  }
  if (kept || !pointer) return kept;

  const cell = pointedAt(maze, from, pointer);
  if (hivesLeft > 1 && isLeftToMate(maze, seen, cell)) {
    const aside: Pointer = { heading: turned(pointer.heading, chance(random, 0.5) ? 3 : -3), cells: 2 * PARTING.cells };
    return {
      cell: pointedAt(maze, from, aside),
      isSure: false,
      hivesLeft,
      until: tick + PATIENCE.parting,
      rethinkCells: 0,
    };
  }
  const until = tick + (hivesLeft > 0 ? PATIENCE.fixed : PATIENCE.moving);
  return { cell, isSure: false, hivesLeft, until, rethinkCells: pointer.cells * RETHINK_SHARE };
}

function isStillOn(maze: Maze, seen: Sighting, errand: Errand): boolean {
  if (seen.tick >= errand.until || seen.hivesLeft !== errand.hivesLeft) return false;
  if ((seen.pointer?.cells ?? 0) < errand.rethinkCells) return false;
  const hasArrived = roomOf(maze, seen.from) === roomOf(maze, errand.cell);
  return !hasArrived || seen.pickups.includes(errand.cell) || seen.goals.some(({ cell }) => cell === errand.cell);
}

function isLeftToMate(maze: Maze, { from, mates }: Sighting, goal: Cell): boolean {
  const cells = distance(maze, from, goal);
  return (
    cells > PARTING.cells / 2 &&
    mates.some((mate) => span(maze, from, mate) <= PARTING.mateCols && distance(maze, mate, goal) < cells)
  );
}
