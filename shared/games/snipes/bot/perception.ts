// All that a bot learns of other things passes through here. A new enemy or pick-up is one more entry in a list.
import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, colsTo, distance, type Grid, ONE_CELL, ROW_COLS, rowsTo, type Size } from "../../../grid/grid.ts";
import { directionOf } from "../../../grid/heading.ts";
import { BREEDS } from "../rules/breeds.ts";
import { ownerOf, speedOf } from "../rules/bullet.ts";
import { type Pointer, pointerFrom } from "../rules/compass.ts";
import { sizeOf } from "../rules/hive.ts";
import { heartOf, isShielded } from "../rules/player.ts";
import { volleyOf } from "../rules/queen.ts";
import { spearCell } from "../rules/spear.ts";
import { PLAYER, QUEEN, SNIPE } from "../rules/tuning.ts";
import type { Arena, Bullet, Hive, Player } from "../rules/world.ts";
import { type Figure, span, still } from "./entity.ts";
import { type Lane, laneFrom } from "./spear-path.ts";

/** How far a screen reaches from the player in its centre. */
export const SIGHT: Size = { cols: 60, rows: 15 };

/** Nobody follows every snipe on the screen: only those within this span. */
const HEEDED_COLS = 44;
/** A pick-up within this span is worth fetching. */
const FETCH_COLS = 40;
/** A rival within this span is worth leaving the way for. */
const CHASE_COLS = 40;
/** Every other cell of a bullet's way is enough, since no player fits between them. */
const BULLET_WAY = { ticks: 12, everyCells: 2, nearCells: 10 };

export interface Threat extends Figure {
  /** How many cells to keep from it. */
  berth: number;
}

export interface Target extends Figure {
  /** Within this span it is worth stopping to line up a shot. */
  fightCols: number;
}

/** One look at the screen. */
export interface Sighting {
  tick: number;
  from: Cell;
  /** To keep away from. */
  threats: Threat[];
  /** To step out of. */
  lanes: Lane[];
  /** To shoot. */
  targets: Target[];
  /** To walk to. */
  goals: Figure[];
  /** To walk onto. */
  pickups: Cell[];
  /** To walk round. */
  obstacles: Figure[];
  mates: Cell[];
  /** By seat, for the next look to tell which way they went. */
  players: Record<number, Cell>;
  hivesLeft: number;
  pointer: Pointer | undefined;
}

export const isInSight = (grid: Grid, from: Cell, cell: Cell): boolean =>
  Math.abs(rowsTo(grid, from, cell)) <= SIGHT.rows && Math.abs(colsTo(grid, from, cell)) <= SIGHT.cols;

const isWithin = (grid: Grid, from: Cell, cell: Cell, cols: number): boolean =>
  isInSight(grid, from, cell) && span(grid, from, cell) <= cols;

export function look(arena: Arena, self: Player, last: Sighting | undefined): Sighting {
  const from = heartOf(arena, self);
  const seen: Sighting = {
    tick: arena.tick,
    from,
    threats: [],
    lanes: [],
    targets: [],
    goals: [],
    pickups: arena.pickups.map(({ cell }) => cell).filter((cell) => isWithin(arena.maze, from, cell, FETCH_COLS)),
    obstacles: [],
    mates: [],
    players: {},
    hivesLeft: arena.hives.length,
    pointer: pointerFrom(arena, from),
  };
  seeHives(arena, seen);
  seeSnipes(arena, seen);
  seeSpears(arena, seen);
  for (const other of arena.players) if (other !== self) seePlayer(arena, seen, other, last);
  if (arena.mode === "versus") {
    for (const bullet of arena.bullets) if (bullet && ownerOf(bullet) !== self.seat) seeBullet(arena, seen, bullet);
  }
  return seen;
}

function seeHives(arena: Arena, seen: Sighting): void {
  for (const hive of arena.hives) {
    if (!isInSight(arena.maze, seen.from, hive.cell)) continue;
    const figure = still(hive.cell, sizeOf(hive));
    seen.goals.push(figure);
    seen.obstacles.push(figure);
    seen.targets.push(Object.assign({ fightCols: hive.isQueen ? 30 : 22 }, figure));
    // A snipe may come out on any side.
    seen.threats.push(Object.assign({ berth: 3 }, figure));
    if (hive.isQueen) seeVolley(arena, seen, hive);
  }
}

function seeVolley({ maze, tick }: Arena, seen: Sighting, queen: Hive): void {
  if (tick >= queen.volleyAt || tick < queen.volleyAt - QUEEN.warningTicks) return;
  for (const { cell, heading } of volleyOf(maze, queen)) seen.lanes.push(laneFrom(maze, cell, heading, queen.volleyAt));
}

function seeSpears({ maze, tick, spears }: Arena, seen: Sighting): void {
  for (const spear of spears) {
    if (!spear) continue;
    const cell = spearCell(maze, spear, tick);
    if (isWithin(maze, seen.from, cell, HEEDED_COLS)) seen.lanes.push(laneFrom(maze, cell, spear.heading, tick));
  }
}

function seeSnipes({ maze, snipes }: Arena, seen: Sighting): void {
  for (const snipe of snipes) {
    if (!snipe || !isWithin(maze, seen.from, snipe.cell, HEEDED_COLS)) continue;
    const { cell, heading } = snipe;
    const { size, stepTicks } = BREEDS[snipe.kind];
    const since = snipe.stepsAt - stepTicks;
    const figure = {
      cell,
      size,
      heading,
      since,
      ticksPerCol: stepTicks,
      ticksPerRow: stepTicks,
      berth: stepTicks < SNIPE.stepTicks ? 5 : 4,
      fightCols: 18,
    };
    seen.threats.push(figure);
    seen.targets.push(figure);
  }
}

function seePlayer(arena: Arena, seen: Sighting, other: Player, last: Sighting | undefined): void {
  const { maze, tick } = arena;
  const { cell } = other.body;
  if (!other.onMaze || !isInSight(maze, seen.from, cell)) return;
  const before = last?.players[other.seat] ?? cell;
  const heading = directionOf(colsTo(maze, before, cell), rowsTo(maze, before, cell));
  const figure = { cell, size: PLAYER.size, heading, since: tick, ticksPerCol: 1, ticksPerRow: ROW_COLS };
  seen.players[other.seat] = cell;
  seen.obstacles.push(figure);
  if (arena.mode !== "versus") {
    seen.mates.push(cell);
  } else if (!isShielded(other, tick)) {
    seen.targets.push(Object.assign({ fightCols: CHASE_COLS }, figure));
    if (span(maze, seen.from, cell) <= CHASE_COLS) seen.goals.push(figure);
  }
}

/** A bullet is too fast to follow, so the threat is the way that it is about to fly down. */
function seeBullet({ maze }: Arena, seen: Sighting, { cell, heading, course }: Bullet): void {
  const flight = { cell, heading };
  for (let flown = 0; flown < BULLET_WAY.ticks * speedOf(course) && isInSight(maze, seen.from, flight.cell); flown++) {
    if (flown % BULLET_WAY.everyCells === 0 && distance(maze, seen.from, flight.cell) <= BULLET_WAY.nearCells) {
      seen.threats.push(Object.assign({ berth: 1 }, still(flight.cell, ONE_CELL)));
    }
    flyOneCell(maze, flight);
  }
}
