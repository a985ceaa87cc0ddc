// A bot learns of other things only through here. To support a new enemy or pick-up, add it to these lists.
import { flyOneCell } from "../../../grid/flight.ts";
import {
  type Cell,
  colsTo,
  distance,
  type Grid,
  isInBlast,
  nearestCellOf,
  ONE_CELL,
  ROW_COLS,
  rowsTo,
  type Size,
  screenDistance,
} from "../../../grid/grid.ts";
import { directionOf } from "../../../grid/heading.ts";
import { minBy } from "../../../min-by.ts";
import { modeOf } from "../modes/index.ts";
import { BREEDS } from "../rules/breeds.ts";
import { speedOf } from "../rules/bullet.ts";
import { type Compass, compassTo } from "../rules/compass.ts";
import { gateState } from "../rules/fixtures.ts";
import { sizeOf } from "../rules/hive.ts";
import { centreOf, isShielded } from "../rules/player.ts";
import { sizeOfProp } from "../rules/props.ts";
import { isWarning } from "../rules/queen.ts";
import { QUEENS } from "../rules/queens.ts";
import { canMakeOut } from "../rules/sight.ts";
import { spearCell } from "../rules/spear.ts";
import { BARREL, PLAYER, SNIPE } from "../rules/tuning.ts";
import { type Arena, type Bullet, type Player, PropKind, spares } from "../rules/world.ts";
import { type PerceivedEntity, stationary } from "./entity.ts";
import { objectivesOf } from "./objectives.ts";
import { type SpearPath, spearPathFrom } from "./spear-path.ts";

/** How far a screen reaches from the player in its centre. */
export const SIGHT: Size = { cols: 60, rows: 15 };

/** Like a person, a bot tracks only the snipes and spears within this distance. */
const ATTENTION_COLS = 44;
/** A pick-up within this distance is worth fetching. */
const FETCH_COLS = 40;
/** A rival within this distance is worth chasing. */
const CHASE_COLS = 40;
/** An escort shoots only snipes that are this near, and leaves the rest to the people. */
const ESCORT_COLS = 12;
const IN_THE_WAY_COLS = 5;
/** A bot takes aim at a Queen again this long before her shield drops. */
const SHIELD_NOTICE_TICKS = 20;
/** Sampling every other cell of a bullet's path is enough, since no player fits between them. */
const BULLET_PATH = { ticks: 12, everyCells: 2, nearCells: 10 };

export interface Threat extends PerceivedEntity {
  /** How many cells to keep from it. */
  clearance: number;
}

export interface Target extends PerceivedEntity {
  /** Within this distance it is worth stopping to line up a shot. */
  fightCols: number;
  needsBounce?: boolean;
  isRival?: boolean;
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
  /** The nearby teleporters, and where each leads. */
  shortcuts: { cell: Cell; to: Cell }[];
  allies: Cell[];
  /** For an escort, the nearest person. It stays with them. */
  leader: Cell | undefined;
  /** Positions by seat, from which the next perception derives their headings. */
  players: Record<number, Cell>;
  hivesLeft: number;
  compass: Compass | undefined;
  /** In a battle, where the radar says to go. */
  objectives: Cell[] | undefined;
}

export const isInSight = (grid: Grid, from: Cell, cell: Cell): boolean =>
  Math.abs(rowsTo(grid, from, cell)) <= SIGHT.rows && Math.abs(colsTo(grid, from, cell)) <= SIGHT.cols;

const isWithin = (grid: Grid, from: Cell, cell: Cell, cols: number): boolean =>
  isInSight(grid, from, cell) && screenDistance(grid, from, cell) <= cols;

export function perceive(arena: Arena, self: Player, last: Perception | undefined): Perception {
  const from = centreOf(arena, self);
  const people = self.isEscort ? arena.players.filter(({ isEscort, onMaze }) => onMaze && !isEscort) : [];
  const leader = minBy(
    people.map((person) => centreOf(arena, person)),
    (cell) => screenDistance(arena.maze, from, cell),
  );
  const perception: Perception = {
    tick: arena.tick,
    from,
    threats: [],
    spearPaths: [],
    targets: [],
    destinations: [],
    pickups: [
      ...arena.offers.filter(({ seat }) => seat === self.seat).slice(0, 1),
      ...(leader === undefined ? arena.pickups : []),
    ]
      .map(({ cell }) => cell)
      .filter((cell) => isWithin(arena.maze, from, cell, FETCH_COLS)),
    obstacles: [],
    shortcuts: [],
    allies: [],
    leader,
    players: {},
    hivesLeft: arena.hives.length,
    compass: compassTo(arena.maze, from, modeOf(arena).targetsOf(arena, self.seat)),
    objectives: objectivesOf(arena, self),
  };
  seeHives(arena, perception, self);
  seeSnipes(arena, perception, self);
  seeSpears(arena, perception, self);
  seeProps(arena, perception);
  seeFixtures(arena, perception);
  for (const other of arena.players) if (other !== self) seePlayer(arena, perception, self, other, last);
  const { isHostile } = modeOf(arena);
  for (const bullet of arena.bullets)
    if (bullet && isHostile(bullet.owner, self.seat)) seeBullet(arena, perception, bullet);
  return perception;
}

function seeHives({ maze, tick, hives }: Arena, perception: Perception, self: Player): void {
  for (const hive of hives) {
    if (!isInSight(maze, perception.from, hive.cell)) continue;
    const entity = stationary(hive.cell, sizeOf(hive));
    const queen = hive.isQueen ? QUEENS[hive.queenKind] : undefined;
    perception.obstacles.push(entity);
    if (spares(hive, self)) continue;
    // A snipe may come out on any side.
    perception.threats.push(Object.assign({ clearance: 3 }, entity));
    const isAttacking = queen && (isWarning(hive, tick) || queen.isStriking?.(hive, tick));
    for (const { cell, heading } of isAttacking ? queen.lanes(maze, hive) : [])
      perception.spearPaths.push(spearPathFrom(maze, cell, heading, Math.max(tick, hive.strikesAt)));
    if (perception.leader !== undefined && !queen) continue;
    perception.destinations.push(entity);
    if (tick >= hive.shieldUntil - SHIELD_NOTICE_TICKS)
      perception.targets.push(
        Object.assign({ fightCols: queen ? 30 : 22, needsBounce: queen?.deflectsDirectShots }, entity),
      );
  }
}

/** A prop is shot if it is in the way, and a barrel also if its blast would reach a snipe or a hive. */
function seeProps({ maze, props }: Arena, perception: Perception): void {
  const { from, targets } = perception;
  const enemies = [...targets];
  for (const prop of props) {
    if (!prop) continue;
    const size = sizeOfProp(maze, prop.kind);
    const nearest = nearestCellOf(maze, prop.cell, size, from);
    if (!isWithin(maze, from, nearest, ATTENTION_COLS)) continue;
    perception.obstacles.push(stationary(prop.cell, size));
    const isInTheWay = screenDistance(maze, from, nearest) <= IN_THE_WAY_COLS;
    const isUseful =
      prop.kind === PropKind.barrel && enemies.some(({ cell }) => isInBlast(maze, prop.cell, BARREL.blastCols, cell));
    if (isInTheWay || isUseful)
      targets.push(Object.assign({ fightCols: isInTheWay ? IN_THE_WAY_COLS : 0 }, stationary(nearest, ONE_CELL)));
  }
}

function seeFixtures(arena: Arena, perception: Perception): void {
  const { maze, gates, teleporters } = arena;
  const { from } = perception;
  for (const gate of gates) {
    if (isInSight(maze, from, gate.cell) && gateState(arena, gate) !== "off")
      perception.threats.push(Object.assign({ clearance: 2 }, stationary(gate.cell, gate.size)));
  }
  for (const [index, cell] of teleporters.entries()) {
    if (isWithin(maze, from, cell, FETCH_COLS)) perception.shortcuts.push({ cell, to: teleporters[index ^ 1] as Cell });
  }
}

function seeSpears({ maze, tick, spears }: Arena, perception: Perception, self: Player): void {
  for (const spear of spears) {
    if (!spear || spares(spear, self)) continue;
    const cell = spearCell(maze, spear, tick);
    if (isWithin(maze, perception.from, cell, ATTENTION_COLS))
      perception.spearPaths.push(spearPathFrom(maze, cell, spear.heading, tick));
  }
}

function seeSnipes(arena: Arena, perception: Perception, self: Player): void {
  const { maze, snipes } = arena;
  for (const snipe of snipes) {
    if (!snipe || spares(snipe, self) || !isWithin(maze, perception.from, snipe.cell, ATTENTION_COLS)) continue;
    const { cell, heading } = snipe;
    if (!canMakeOut(arena, perception.from, cell)) continue;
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
    if (perception.leader === undefined || isWithin(maze, perception.from, cell, ESCORT_COLS))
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
    perception.targets.push(Object.assign({ fightCols: CHASE_COLS, isRival: true }, entity));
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
