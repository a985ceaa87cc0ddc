import { type Cell, cellAt, colsTo, distance, rowsTo, screenDistance, shifted } from "../../../grid/grid.ts";
import { bearing, dxOf, dyOf, type Heading, isDiagonal } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { minBy } from "../../../min-by.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { between } from "../../../random.ts";
import { centreOf } from "./player.ts";
import { throwSpear } from "./spear.ts";
import { QUEEN } from "./tuning.ts";
import { type Arena, EventKind, type Hive, type Player, SnipeKind, type World } from "./world.ts";

export const hasQueen = (level: number): boolean => level % QUEEN.everyLevels === 0;

export const queenOf = (arena: Arena): Hive | undefined => arena.hives.find((hive) => hive.isQueen);

/** Where she starts. */
export function middleOfHall(maze: Maze): Cell {
  const { hall, size } = QUEEN;
  return cellAt(
    maze,
    (hall.cols * maze.roomSize.cols - size.cols) >> 1,
    (hall.rows * maze.roomSize.rows - size.rows + 1) >> 1,
  );
}

export const isAngry = (queen: Hive): boolean => queen.hits * 2 >= queen.toughness;

export function wantsGuard(world: World, queen: Hive): boolean {
  const players = world.players.filter(({ lives }) => lives > 0).length;
  const guards = world.snipes.filter((snipe) => snipe?.kind === SnipeKind.guard).length;
  return isAwake(world, queen) && guards < (QUEEN.guardsAtOnce + players) * (isAngry(queen) ? 2 : 1);
}

/** How one kind of Queen fights. */
export interface QueenSpec {
  name: string;
  /** How to beat her, in a few words. */
  hint: string;
  /** Her toughness, as a share of the usual. */
  health: number;
  deflectsDirectShots?: boolean;
  /** Where her next attack starts, and which ways it goes. It is shown as a warning. */
  lanes(maze: Maze, queen: Hive): Lane[];
  /** For an attack that lasts longer than a tick. */
  isStriking?(queen: Hive, tick: number): boolean;
  /** Chooses what she does next. Only the server runs it. */
  plan(world: World, queen: Hive): void;
  /** Does what was planned, so clients predict it exactly. */
  act(arena: Arena, queen: Hive, players: readonly Player[], events: GameEvent[]): void;
}

export interface Lane {
  cell: Cell;
  heading: Heading;
}

export const middleOf = (maze: Maze, { cell }: Hive): Cell =>
  shifted(maze, cell, QUEEN.size.cols >> 1, QUEEN.size.rows >> 1);

export const isWarning = ({ strikesAt }: Hive, tick: number): boolean =>
  tick < strikesAt && tick >= strikesAt - QUEEN.warningTicks;

export const isAwake = (arena: Arena, queen: Hive): boolean =>
  queen.hits > 0 ||
  arena.players.some(({ onMaze, body }) => onMaze && distance(arena.maze, body.cell, queen.cell) <= QUEEN.wakeCells);

/** The centre of the nearest player. */
export const preyOf = (arena: Arena, queen: Hive): Cell | undefined =>
  minBy(
    arena.players.filter(({ onMaze }) => onMaze).map((player) => centreOf(arena, player)),
    (cell) => screenDistance(arena.maze, queen.cell, cell),
  );

export const headingTo = (maze: Maze, queen: Hive, cell: Cell): Heading =>
  bearing(colsTo(maze, middleOf(maze, queen), cell), rowsTo(maze, middleOf(maze, queen), cell));

export function planVolley(world: World, queen: Hive): void {
  if (world.tick < queen.strikesAt || !isAwake(world, queen)) return;
  const { min, max } = isAngry(queen) ? QUEEN.angryVolleyTicks : QUEEN.volleyTicks;
  queen.strikesAt = world.tick + between(world.random, min, max);
}

/** The cells along her edge from which an attack in one direction starts. */
export function lanesToward(maze: Maze, queen: Hive, heading: Heading): Lane[] {
  const { cols, rows } = QUEEN.size;
  const edgeOffsets = (step: number, length: number) =>
    step === 0 ? [...Array(length).keys()] : [step < 0 ? -1 : length];
  const corners = edgeOffsets(dxOf(heading), cols).flatMap((dx) =>
    edgeOffsets(dyOf(heading), rows).map((dy) => [dx, dy] as const),
  );
  // A single diagonal lane is too easy to dodge.
  const spots = isDiagonal(heading)
    ? corners.flatMap(([dx, dy]) => [-2, 0, 2].map((by) => [dx + by, dy] as const))
    : corners;
  return spots.map(([dx, dy]) => ({ cell: shifted(maze, queen.cell, dx, dy), heading }));
}

/** The `act` of a Queen who throws a spear down each of her lanes. */
export const volleyAlong =
  (lanes: QueenSpec["lanes"]): QueenSpec["act"] =>
  (arena, queen, _players, events) => {
    if (queen.strikesAt !== arena.tick) return;
    for (const { cell, heading } of lanes(arena.maze, queen)) throwSpear(arena, cell, heading, queen.side);
    events.push({ kind: EventKind.volley, cell: queen.cell, seat: 0, detail: 0 });
  };

/** A hit takes no more than is left of the present part of her health. Returns whether she has shielded herself. */
export function woundQueen({ tick }: Arena, queen: Hive, damage: number): boolean {
  const wasAngry = isAngry(queen);
  if (queen.hits === 0) queen.woundedAt = tick;
  const phase = Math.floor((queen.hits * QUEEN.phases) / queen.toughness) + 1;
  const limit = Math.ceil((phase * queen.toughness) / QUEEN.phases);
  queen.hits = Math.min(limit, queen.hits + damage);
  // An angry Queen's volley is wider than the one she warned of, so the warning starts again.
  if (!wasAngry && isAngry(queen) && queen.strikesAt >= tick)
    queen.strikesAt = Math.max(queen.strikesAt, tick + QUEEN.warningTicks);
  if (queen.hits < limit || phase === QUEEN.phases) return false;
  queen.shieldUntil = Math.max(tick + QUEEN.minShieldTicks, queen.woundedAt + phase * QUEEN.phaseTicks);
  return true;
}
