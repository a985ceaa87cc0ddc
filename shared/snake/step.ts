import { type Cell, cellAt, distance, stepped } from "../grid/grid.ts";
import { Heading } from "../grid/heading.ts";
import { SIDES } from "../grid/maze.ts";
import type { Rules } from "../match/game.ts";
import type { GameEvent } from "../protocol/event.ts";
import { below, between, pick, seeded } from "../random.ts";
import { lowest } from "../ranking.ts";
import { addLeg, bodyOf, cellAtStep, legsOf } from "./legs.ts";
import {
  buildWalls,
  FIELD,
  type Field,
  Happening,
  newSnake,
  optionsOf,
  SNAKE,
  type Snake,
  ticksPerStep,
  type World,
} from "./world.ts";

/** A new snake has this many free cells before its tail's end, its own body included. */
const RUNWAY = 9;
const TRIES = 30;
const DUEL_STARTS = [
  [cellAt(FIELD, 3, 7), Heading.right],
  [cellAt(FIELD, 36, 14), Heading.left],
] as const;

export const isBlocked = (field: Field, cell: Cell): boolean =>
  field.walls[cell] === 1 || field.snakes.some(({ body }) => body.includes(cell));

export function createWorld(rules: Rules, seats: readonly number[], seed: number): World {
  const options = optionsOf(rules);
  const startsAt = options.arena ? 0 : SNAKE.countdownTicks;
  const snakes = seats.map(newSnake);
  const world: World = {
    tick: 0,
    level: 1,
    options,
    startsAt,
    walls: buildWalls(options),
    snakes,
    legs: [],
    fruit: [],
    random: seeded(seed),
    nextFruitAt: 0,
  };
  for (const [index, snake] of snakes.entries()) {
    const start = options.arena ? undefined : DUEL_STARTS[index];
    if (start) lay(world, snake, start[0], start[1]);
    else hatch(world, snake);
  }
  return world;
}

export function lay(
  field: Field,
  snake: Snake,
  origin: Cell,
  heading: Heading,
  length: number = SNAKE.firstLength,
): void {
  for (const [slot, leg] of field.legs.entries()) if (leg?.seat === snake.seat) field.legs[slot] = undefined;
  Object.assign(snake, { isAlive: true, since: field.tick, steps: length, length });
  addLeg(field, { seat: snake.seat, origin, heading, start: 0 });
  snake.body = bodyOf(field, snake);
}

/** Far from the other heads, with a clear run ahead. On a crowded field it may have to wait for another tick. */
export function hatch(world: World, snake: Snake): void {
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
  const best = lowest(
    clear,
    ({ origin }) => -Math.min(RUNWAY * 2, ...heads.map((head) => distance(FIELD, origin, head))),
  );
  if (best) lay(world, snake, best.origin, best.heading);
}

export function takeOff(field: Field, snake: Snake): void {
  Object.assign(snake, { isAlive: false, since: field.tick, body: [] });
}

export const isMoving = (field: Field, snake: Snake): boolean =>
  snake.isAlive && field.tick >= field.startsAt && field.tick >= snake.since + SNAKE.findTicks;

/** The part of a tick that leaves nothing to chance. All heads move at once, so two that meet both die. */
export function move(field: Field, snakes: readonly Snake[], events: GameEvent[]): void {
  field.tick++;
  // A duel waits for a player who dropped, and then counts down again.
  if (!field.options.arena && field.snakes.some(({ isAway }) => isAway))
    field.startsAt = field.tick + SNAKE.countdownTicks;
  if (field.tick % ticksPerStep(field.options) !== 0) return;

  const movers = snakes.filter((snake) => isMoving(field, snake));
  const heads = movers.map((snake) => cellAtStep(legsOf(field, snake.seat), ++snake.steps));
  for (const [index, snake] of movers.entries()) {
    const cell = heads[index] as Cell;
    if (field.fruit.includes(cell)) snake.length++;
    snake.body = [cell, ...snake.body].slice(0, snake.length);
  }
  const isCrowded = (cell: Cell) => field.snakes.flatMap(({ body }) => body.filter((part) => part === cell)).length > 1;
  const crashed = heads.map((cell) => field.walls[cell] === 1 || isCrowded(cell));
  for (const [index, snake] of movers.entries()) {
    const cell = heads[index] as Cell;
    const slot = field.fruit.indexOf(cell);
    if (crashed[index]) {
      takeOff(field, snake);
    } else if (slot >= 0) {
      field.fruit[slot] = undefined;
      snake.fruit++;
    }
    if (crashed[index] || slot >= 0)
      events.push({ kind: crashed[index] ? Happening.crashed : Happening.ate, cell, seat: snake.seat, detail: 0 });
  }
}

function growFruit(world: World): void {
  const isBare = world.fruit.every((cell) => cell === undefined);
  if (world.tick < world.nextFruitAt && !isBare) return;
  const free = world.fruit.indexOf(undefined);
  const slot = free < 0 ? world.fruit.length : free;
  const cell = below(world.random, world.walls.length);
  if (isBlocked(world, cell) || world.fruit.includes(cell)) return;
  if (slot < SNAKE.mostFruit) world.fruit[slot] = cell;
  world.nextFruitAt = world.tick + between(world.random, SNAKE.fruitTicks.least, SNAKE.fruitTicks.most);
}

export const isOver = (field: Field): boolean => !field.options.arena && field.snakes.some(({ isAlive }) => !isAlive);

export function advance(world: World): GameEvent[] {
  const events: GameEvent[] = [];
  if (isOver(world)) return events;
  move(world, world.snakes, events);
  growFruit(world);
  for (const snake of world.options.arena ? world.snakes : []) {
    if (!snake.isAlive && !snake.hasLeft && !snake.isAway && world.tick >= snake.since + SNAKE.downTicks)
      hatch(world, snake);
  }
  return events;
}
