// How things step, and what stands in their way.
import {
  type Cell,
  distance,
  type Grid,
  mark,
  markUnder,
  ONE_CELL,
  overlaps,
  type Size,
  shifted,
  stepped,
  yOf,
} from "../../grid/grid.ts";
import { dxOf, dyOf, type Heading, isDiagonal } from "../../grid/heading.ts";
import { clearsWalls, type Maze } from "../../grid/maze.ts";
import { buildMaze } from "../../grid/maze-builder.ts";
import { minBy } from "../../min-by.ts";
import type { Skill } from "./skill.ts";
import { HIVE, MAZE, PLAYER, SNIPE } from "./tuning.ts";
import { type Arena, HIVE_MARK, type Player, type Snipe } from "./world.ts";

export const mazeOf = (seed: number): Maze => buildMaze(MAZE, seed);

export const emptyArena = (maze: Maze, skill: Skill, mode: string): Arena => ({
  tick: 0,
  level: 1,
  mode,
  skill,
  maze,
  occupants: new Uint16Array(maze.walls.length),
  players: [],
  hives: [],
  snipes: [],
  shots: [],
  explosions: [],
  snipesDestroyed: 0,
  ghostsDestroyed: 0,
});

/** Every third row, a diagonal takes a second column. That makes it run from corner to corner of a room. */
export const isLongStep = (grid: Grid, from: Cell, heading: Heading): boolean =>
  isDiagonal(heading) && (yOf(grid, from) + Math.max(0, dyOf(heading))) % 3 === 0;

export const stepFrom = (grid: Grid, from: Cell, heading: Heading): Cell =>
  shifted(grid, from, dxOf(heading) * (isLongStep(grid, from, heading) ? 2 : 1), dyOf(heading));

export const playerOn = ({ maze, players }: Arena, cell: Cell, size: Size, except?: Player): Player | undefined =>
  players.find(
    (player) => player !== except && player.onMaze && overlaps(maze, cell, size, player.body.cell, PLAYER.size),
  );

/** `self` is never in its own way. */
export function isFree(arena: Arena, cell: Cell, size: Size, self?: Player | Snipe): boolean {
  const ownMark = self && "slot" in self ? self.slot + 1 : 0;
  return (
    clearsWalls(arena.maze, cell, size) &&
    markUnder(arena.maze, arena.occupants, cell, size, ownMark) === 0 &&
    !playerOn(arena, cell, size, self && "seat" in self ? self : undefined)
  );
}

/** A long step jumps over nothing. */
export const canStep = (arena: Arena, from: Cell, heading: Heading, size: Size, self: Player | Snipe): boolean =>
  isFree(arena, stepped(arena.maze, from, heading), size, self) &&
  (!isLongStep(arena.maze, from, heading) || isFree(arena, stepFrom(arena.maze, from, heading), size, self));

export const nearestPlayer = ({ maze, players }: Arena, from: Cell): Player | undefined =>
  minBy(
    players.filter(({ onMaze }) => onMaze),
    ({ body }) => distance(maze, from, body.cell),
  );

const sizeOf = ({ isGhost }: Snipe): Size => (isGhost ? ONE_CELL : SNIPE.size);

export function addSnipe(arena: Arena, snipe: Snipe): void {
  arena.snipes[snipe.slot] = snipe;
  mark(arena.maze, arena.occupants, snipe.cell, sizeOf(snipe), snipe.slot + 1);
}

export function removeSnipe(arena: Arena, snipe: Snipe): void {
  arena.snipes[snipe.slot] = undefined;
  mark(arena.maze, arena.occupants, snipe.cell, sizeOf(snipe), 0);
}

export function stepForward(arena: Arena, snipe: Snipe): void {
  removeSnipe(arena, snipe);
  snipe.cell = stepFrom(arena.maze, snipe.cell, snipe.heading);
  addSnipe(arena, snipe);
}

export function addHive(arena: Arena, cell: Cell): void {
  arena.hives.push({ cell, triesAt: 0 });
  mark(arena.maze, arena.occupants, cell, HIVE.size, HIVE_MARK);
}
