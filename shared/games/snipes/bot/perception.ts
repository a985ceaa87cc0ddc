// A bot learns of other things only through here. To support a new enemy or pick-up, add it to these lists.
import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, colsTo, distance, type Grid, ONE_CELL, ROW_COLS, rowsTo, type Size } from "../../../grid/grid.ts";
import { directionOf } from "../../../grid/heading.ts";
import { BREEDS } from "../rules/breeds.ts";
import { speedOf } from "../rules/bullet.ts";
import { type Compass, compassFrom } from "../rules/compass.ts";
import { sizeOf } from "../rules/hive.ts";
import { centreOf, isShielded } from "../rules/player.ts";
import { volleyOf } from "../rules/queen.ts";
import { spearCell } from "../rules/spear.ts";
import { PLAYER, QUEEN, SNIPE } from "../rules/tuning.ts";
import type { Arena, Bullet, Hive, Player } from "../rules/world.ts";
import { modeOf } from "../rules/world.ts";
import { type PerceivedEntity, screenDistance, stationary } from "./entity.ts";
import { type SpearPath, spearPathFrom } from "./spear-path.ts";

/** How far a screen reaches from the player in its centre. */
export const SIGHT: Size = { cols: 60, rows: 15 };

/** Like a person, a bot tracks only the snipes and spears within this distance. */
const ATTENTION_COLS = 44;
/** A pick-up within this distance is worth fetching. */
const FETCH_COLS = 40;
/** A rival within this distance is worth chasing. */
const CHASE_COLS = 40;
/** Sampling every other cell of a bullet's path is enough, since no player fits between them. */
const BULLET_PATH = { ticks: 12, everyCells: 2, nearCells: 10 };

export interface Threat extends PerceivedEntity {
  /** How many cells to keep from it. */
  clearance: number;
}

export interface Target extends PerceivedEntity {
  /** Within this distance it is worth stopping to line up a shot. */
  fightCols: number;
}

/** What a bot sees on its screen at one tick. */
export interface Perception {
  tick: number;
  from: Cell;
  /** To keep away from. */
  threats: Threat[];
  /** To step out of. */
  spearPaths: SpearPath[];
  /** To shoot. */
  targets: Target[];
  /** To walk to. */
  destinations: PerceivedEntity[];
  /** To walk onto. */
  pickups: Cell[];
  /** To walk round. */
  obstacles: PerceivedEntity[];
  allies: Cell[];
  /** Positions by seat, from which the next perception derives their headings. */
  players: Record<number, Cell>;
  hivesLeft: number;
  compass: Compass | undefined;
}

export const isInSight = (grid: Grid, from: Cell, cell: Cell): boolean =>
  Math.abs(rowsTo(grid, from, cell)) <= SIGHT.rows && Math.abs(colsTo(grid, from, cell)) <= SIGHT.cols;

const isWithin = (grid: Grid, from: Cell, cell: Cell, cols: number): boolean =>
  isInSight(grid, from, cell) && screenDistance(grid, from, cell) <= cols;

export function perceive(arena: Arena, self: Player, last: Perception | undefined): Perception {
  const from = centreOf(arena, self);
  const perception: Perception = {
    tick: arena.tick,
    from,
    threats: [],
    spearPaths: [],
    targets: [],
    destinations: [],
    pickups: arena.pickups.map(({ cell }) => cell).filter((cell) => isWithin(arena.maze, from, cell, FETCH_COLS)),
    obstacles: [],
    allies: [],
    players: {},
    hivesLeft: arena.hives.length,
    compass: compassFrom(arena, from),
  };
  seeHives(arena, perception);
  seeSnipes(arena, perception);
  seeSpears(arena, perception);
  for (const other of arena.players) if (other !== self) seePlayer(arena, perception, self, other, last);
  const { isHostile } = modeOf(arena);
  for (const bullet of arena.bullets)
    if (bullet && isHostile(bullet.owner, self.seat)) seeBullet(arena, perception, bullet);
  return perception;
}

function seeHives(arena: Arena, perception: Perception): void {
  for (const hive of arena.hives) {
    if (!isInSight(arena.maze, perception.from, hive.cell)) continue;
    const entity = stationary(hive.cell, sizeOf(hive));
    perception.destinations.push(entity);
    perception.obstacles.push(entity);
    perception.targets.push(Object.assign({ fightCols: hive.isQueen ? 30 : 22 }, entity));
    // A snipe may come out on any side.
    perception.threats.push(Object.assign({ clearance: 3 }, entity));
    if (hive.isQueen) seeVolley(arena, perception, hive);
  }
}

function seeVolley({ maze, tick }: Arena, perception: Perception, queen: Hive): void {
  if (tick >= queen.volleyAt || tick < queen.volleyAt - QUEEN.warningTicks) return;
  for (const { cell, heading } of volleyOf(maze, queen))
    perception.spearPaths.push(spearPathFrom(maze, cell, heading, queen.volleyAt));
}

function seeSpears({ maze, tick, spears }: Arena, perception: Perception): void {
  for (const spear of spears) {
    if (!spear) continue;
    const cell = spearCell(maze, spear, tick);
    if (isWithin(maze, perception.from, cell, ATTENTION_COLS))
      perception.spearPaths.push(spearPathFrom(maze, cell, spear.heading, tick));
  }
}

function seeSnipes({ maze, snipes }: Arena, perception: Perception): void {
  for (const snipe of snipes) {
    if (!snipe || !isWithin(maze, perception.from, snipe.cell, ATTENTION_COLS)) continue;
    const { cell, heading } = snipe;
    const { size, stepTicks } = BREEDS[snipe.kind];
    const since = snipe.stepsAt - stepTicks;
    const entity = {
      cell,
      size,
      heading,
      since,
      ticksPerCol: stepTicks,
      ticksPerRow: stepTicks,
      clearance: stepTicks < SNIPE.stepTicks ? 5 : 4,
      fightCols: 18,
    };
    perception.threats.push(entity);
    perception.targets.push(entity);
  }
}

function seePlayer(
  arena: Arena,
  perception: Perception,
  self: Player,
  other: Player,
  last: Perception | undefined,
): void {
  const { maze, tick } = arena;
  const { cell } = other.body;
  if (!other.onMaze || !isInSight(maze, perception.from, cell)) return;
  const before = last?.players[other.seat] ?? cell;
  const heading = directionOf(colsTo(maze, before, cell), rowsTo(maze, before, cell));
  const entity = { cell, size: PLAYER.size, heading, since: tick, ticksPerCol: 1, ticksPerRow: ROW_COLS };
  perception.players[other.seat] = cell;
  perception.obstacles.push(entity);
  if (!modeOf(arena).isHostile(self.seat, other.seat)) {
    perception.allies.push(cell);
  } else if (!isShielded(other, tick)) {
    perception.targets.push(Object.assign({ fightCols: CHASE_COLS }, entity));
    if (screenDistance(maze, perception.from, cell) <= CHASE_COLS) perception.destinations.push(entity);
  }
}

/** A bullet is too fast to track, so the cells of its coming path become stationary threats. */
function seeBullet({ maze }: Arena, perception: Perception, bullet: Bullet): void {
  const flight = { cell: bullet.cell, heading: bullet.heading };
  for (
    let flown = 0;
    flown < BULLET_PATH.ticks * speedOf(bullet) && isInSight(maze, perception.from, flight.cell);
    flown++
  ) {
    if (flown % BULLET_PATH.everyCells === 0 && distance(maze, perception.from, flight.cell) <= BULLET_PATH.nearCells) {
      perception.threats.push(Object.assign({ clearance: 1 }, stationary(flight.cell, ONE_CELL)));
    }
    flyOneCell(maze, flight);
  }
}
