import { type Cell, distance, shifted } from "../../../grid/grid.ts";
import { dxOf, dyOf, HEADINGS, type Heading, isDiagonal } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { between } from "../../../random.ts";
import { throwSpear } from "./spear.ts";
import { QUEEN } from "./tuning.ts";
import { type Arena, EventKind, type Hive, SnipeKind, type World } from "./world.ts";

export const hasQueen = (level: number): boolean => level % QUEEN.everyLevels === 0;

export const queenOf = (arena: Arena): Hive | undefined => arena.hives.find((hive) => hive.isQueen);

export const isAngry = (queen: Hive): boolean => queen.hits * 2 >= queen.toughness;

/** Each further player adds less than a whole share, since they cannot all line up at once. */
export const queenToughness = (level: number, players: number): number =>
  Math.round(
    (QUEEN.firstHits + QUEEN.extraHits * (level / QUEEN.everyLevels - 1)) * (1 + QUEEN.sharePerPlayer * (players - 1)),
  );

/** Where the next volley's spears start. It is straight or diagonal while she is calm, and both once angry. */
export function volleyOf(maze: Maze, queen: Hive): { cell: Cell; heading: Heading }[] {
  const { cols, rows } = QUEEN.size;
  const edgeOffsets = (step: number, length: number) =>
    step === 0 ? [...Array(length).keys()] : [step < 0 ? -1 : length];
  return HEADINGS.filter((heading) => isAngry(queen) || heading % 2 === queen.volleyAt % 2).flatMap((heading) => {
    const corners = edgeOffsets(dxOf(heading), cols).flatMap((dx) =>
      edgeOffsets(dyOf(heading), rows).map((dy) => [dx, dy] as const),
    );
    // A single diagonal spear is too easy to dodge.
    const spots = isDiagonal(heading)
      ? corners.flatMap(([dx, dy]) => [-2, 0, 2].map((by) => [dx + by, dy] as const))
      : corners;
    return spots.map(([dx, dy]) => ({ cell: shifted(maze, queen.cell, dx, dy), heading }));
  });
}

/** The volley was announced a second before, so clients predict it exactly. */
export function fireVolley(arena: Arena, queen: Hive, events: GameEvent[]): void {
  if (queen.volleyAt !== arena.tick) return;
  for (const { cell, heading } of volleyOf(arena.maze, queen)) throwSpear(arena, cell, heading);
  events.push({ kind: EventKind.volley, cell: queen.cell, seat: 0, detail: 0 });
}

const isAwake = (arena: Arena, queen: Hive): boolean =>
  queen.hits > 0 ||
  arena.players.some(({ onMaze, body }) => onMaze && distance(arena.maze, body.cell, queen.cell) <= QUEEN.wakeCells);

export function planVolley(world: World, queen: Hive): void {
  if (world.tick < queen.volleyAt || !isAwake(world, queen)) return;
  const { min, max } = isAngry(queen) ? QUEEN.angryVolleyTicks : QUEEN.volleyTicks;
  queen.volleyAt = world.tick + between(world.random, min, max);
}

export function wantsGuard(world: World, queen: Hive): boolean {
  const players = world.players.filter(({ lives }) => lives > 0).length;
  const guards = world.snipes.filter((snipe) => snipe?.kind === SnipeKind.guard).length;
  return isAwake(world, queen) && guards < (QUEEN.guardsAtOnce + players) * (isAngry(queen) ? 2 : 1);
}
