// Where snakes start, and start again.
import { type Cell, cellAt, distance, stepped } from "../../grid/grid.ts";
import { Heading } from "../../grid/heading.ts";
import { SIDES } from "../../grid/maze.ts";
import type { GameSettings } from "../../match/game.ts";
import { minBy } from "../../min-by.ts";
import { below, pick, seeded } from "../../random.ts";
import { addSegment, bodyOf } from "./segments.ts";
import { buildWalls, FIELD, type Field, newSnake, optionsOf, SNAKE, type Snake, type World } from "./world.ts";

/** A new snake needs this many free cells in a line, its own body included. */
const RUNWAY = 9;
const TRIES = 30;
const DUEL_STARTS = [
  [cellAt(FIELD, 3, 7), Heading.right],
  [cellAt(FIELD, 36, 14), Heading.left],
] as const;

export const isBlocked = (field: Field, cell: Cell): boolean =>
  field.walls[cell] === 1 || field.snakes.some(({ body }) => body.includes(cell));

export function createWorld(settings: GameSettings, seats: readonly number[], seed: number): World {
  const options = optionsOf(settings);
  const startsAt = options.arena ? 0 : SNAKE.countdownTicks;
  const snakes = seats.map(newSnake);
  const world: World = {
    tick: 0,
    level: 1,
    options,
    startsAt,
    grid: FIELD,
    walls: buildWalls(options),
    snakes,
    segments: [],
    fruit: [],
    random: seeded(seed),
    nextFruitAt: 0,
  };
  for (const [index, snake] of snakes.entries()) {
    const start = options.arena ? undefined : DUEL_STARTS[index];
    if (start) placeSnake(world, snake, start[0], start[1]);
    else spawnSnake(world, snake);
  }
  return world;
}

export function placeSnake(
  field: Field,
  snake: Snake,
  origin: Cell,
  heading: Heading,
  length: number = SNAKE.firstLength,
): void {
  for (const [slot, segment] of field.segments.entries())
    if (segment?.seat === snake.seat) field.segments[slot] = undefined;
  Object.assign(snake, { isAlive: true, since: field.tick, steps: length, length });
  addSegment(field, { seat: snake.seat, origin, heading, start: 0 });
  snake.body = bodyOf(field, snake);
}

/** Far from the other heads, with a clear run ahead. On a crowded field it may have to wait for another tick. */
export function spawnSnake(world: World, snake: Snake): void {
  const tries = Array.from({ length: TRIES }, () => ({
    origin: below(world.random, world.walls.length),
    heading: pick(world.random, SIDES) as Heading,
  }));
  const clear = tries.filter(({ origin, heading }) =>
    Array.from({ length: RUNWAY }, (_, step) => stepped(FIELD, origin, heading, step + 1)).every(
      (cell) => !isBlocked(world, cell) && !world.fruit.includes(cell),
    ),
  );
  const heads = world.snakes.flatMap(({ body }) => body.slice(0, 1));
  const best = minBy(
    clear,
    ({ origin }) => -Math.min(RUNWAY * 2, ...heads.map((head) => distance(FIELD, origin, head))),
  );
  if (best) placeSnake(world, snake, best.origin, best.heading);
}
