import { type Cell, distance, screenDistance } from "../../../grid/grid.ts";
import { NONE, turned } from "../../../grid/heading.ts";
import { isWallBetween, type Maze, roomOf } from "../../../grid/maze.ts";
import { minBy } from "../../../min-by.ts";
import { chance, type Random } from "../../../random.ts";
import { type Compass, pointedAt } from "../rules/compass.ts";
import { TELEPORTER, TICK_RATE } from "../rules/tuning.ts";
import type { Perception } from "./perception.ts";

/** Where a bot is going. It commits to one goal, or it would oscillate between two hives as each became nearer. */
export interface Goal {
  cell: Cell;
  /** True if the bot saw something there; false if it is an estimate from the compass. */
  isSeen: boolean;
  /** A pick-up, an offer or a teleporter: it must be walked onto, and comes before any other goal. */
  isPickup?: boolean;
  hivesLeft: number;
  until: number;
  /** An estimate is redone once the compass shows a distance below this. */
  rethinkCells: number;
}

/** How long a goal is pursued. A moving target's position is soon out of date. */
const TIMEOUT_TICKS = {
  fixed: 40 * TICK_RATE,
  moving: 2 * TICK_RATE,
  rival: TICK_RATE / 2,
  splitUp: 6 * TICK_RATE,
  pickup: 10 * TICK_RATE,
};
/** An estimate is redone when this share of the distance is left. */
const RETHINK_SHARE = 0.6;
/** A bot goes another way if a team-mate within `allyCols` is ahead of it, and over half of `cells` remain. */
const SPLIT_UP = { allyCols: 30, cells: 40 };

/** A teleporter is worth a detour if it saves this many columns. */
const SHORTCUT_COLS = 60;
/** An escort is content within this distance of its leader. */
const ESCORT_COLS = 16;

const stepOnto = (cell: Cell, hivesLeft: number, until: number): Goal => ({
  cell,
  isSeen: true,
  isPickup: true,
  hivesLeft,
  until,
  rethinkCells: 0,
});

export function chooseGoal(
  maze: Maze,
  perception: Perception,
  current: Goal | undefined,
  random: Random,
): Goal | undefined {
  const goal = chooseDestination(maze, perception, current, random);
  if (!goal || goal.isPickup) return goal;
  const { from, tick, hivesLeft, shortcuts } = perception;
  const shortcut = shortcuts.find(
    ({ cell, to }) =>
      roomOf(maze, cell) === roomOf(maze, from) &&
      screenDistance(maze, from, cell) > TELEPORTER.clearCols &&
      screenDistance(maze, to, goal.cell) + SHORTCUT_COLS < screenDistance(maze, from, goal.cell),
  );
  return shortcut ? stepOnto(shortcut.cell, hivesLeft, tick + TIMEOUT_TICKS.moving) : goal;
}

function chooseDestination(
  maze: Maze,
  perception: Perception,
  current: Goal | undefined,
  random: Random,
): Goal | undefined {
  const { from, tick, compass, hivesLeft, leader } = perception;
  const kept = current && isStillValid(maze, perception, current) ? current : undefined;
  if (kept?.isPickup) return kept;
  const pickup = perception.pickups.find((cell) => !isLeftToAlly(maze, perception, cell));
  if (pickup !== undefined) return stepOnto(pickup, hivesLeft, tick + TIMEOUT_TICKS.pickup);

  if (perception.objectives) return chooseObjective(maze, perception, perception.objectives, current);
  if (leader !== undefined) {
    const isBeside = screenDistance(maze, from, leader) <= ESCORT_COLS && !isWallBetween(maze, from, leader);
    return isBeside ? undefined : { cell: leader, isSeen: true, hivesLeft, until: tick, rethinkCells: 0 };
  }
  const free = perception.destinations.filter(({ cell }) => !isLeftToAlly(maze, perception, cell));
  const nearest = minBy(free, ({ cell }) => screenDistance(maze, from, cell));
  if (nearest && !kept?.isSeen) {
    const timeoutTicks = nearest.heading === NONE ? TIMEOUT_TICKS.fixed : TIMEOUT_TICKS.moving;
    return { cell: nearest.cell, isSeen: true, hivesLeft, until: tick + timeoutTicks, rethinkCells: 0 };
  }
  if (kept || !compass) return kept;

  const cell = pointedAt(maze, from, compass);
  if (hivesLeft > 1 && isLeftToAlly(maze, perception, cell)) {
    const aside: Compass = {
      heading: turned(compass.heading, chance(random, 0.5) ? 3 : -3),
      cells: 2 * SPLIT_UP.cells,
    };
    return {
      cell: pointedAt(maze, from, aside),
      isSeen: false,
      hivesLeft,
      until: tick + TIMEOUT_TICKS.splitUp,
      rethinkCells: 0,
    };
  }
  const until = tick + (hivesLeft > 0 ? TIMEOUT_TICKS.fixed : TIMEOUT_TICKS.moving);
  return { cell, isSeen: false, hivesLeft, until, rethinkCells: compass.cells * RETHINK_SHARE };
}

/** A place is kept to while it is an objective, and a rival's last place for a moment. */
function chooseObjective(maze: Maze, perception: Perception, objectives: Cell[], current?: Goal): Goal | undefined {
  const { from, tick, hivesLeft } = perception;
  if (current && !current.isPickup && (tick < current.until || objectives.includes(current.cell))) return current;
  const cost = (cell: Cell) =>
    screenDistance(maze, from, cell) + (isLeftToAlly(maze, perception, cell) ? SPLIT_UP.cells : 0);
  const cell = minBy(objectives, cost);
  return cell === undefined
    ? undefined
    : { cell, isSeen: true, hivesLeft, until: tick + TIMEOUT_TICKS.rival, rethinkCells: 0 };
}

function isStillValid(maze: Maze, perception: Perception, goal: Goal): boolean {
  if (perception.tick >= goal.until || perception.hivesLeft !== goal.hivesLeft) return false;
  if ((perception.compass?.cells ?? 0) < goal.rethinkCells) return false;

  const hasArrived = roomOf(maze, perception.from) === roomOf(maze, goal.cell);
  return (
    !hasArrived ||
    perception.pickups.includes(goal.cell) ||
    perception.shortcuts.some(({ cell }) => cell === goal.cell) ||
    perception.destinations.some(({ cell }) => cell === goal.cell)
  );
}

function isLeftToAlly(maze: Maze, { from, allies }: Perception, nearest: Cell): boolean {
  const cells = distance(maze, from, nearest);
  return (
    cells > SPLIT_UP.cells / 2 &&
    allies.some(
      (ally) => screenDistance(maze, from, ally) <= SPLIT_UP.allyCols && distance(maze, ally, nearest) < cells,
    )
  );
}
