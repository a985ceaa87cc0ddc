import type { Cell } from "../../grid/grid.ts";
import type { GameEvent } from "../../protocol/packing.ts";
import { freeSlot } from "../../protocol/slots.ts";
import { below, between } from "../../random.ts";
import { isBlocked, spawnSnake } from "./placement.ts";
import { cellAtStep, segmentsOf } from "./segments.ts";
import { EventKind, type Field, SNAKE, type Snake, ticksLeft, ticksPerStep, type World } from "./world.ts";

export function removeSnake(field: Field, snake: Snake): void {
  Object.assign(snake, { isAlive: false, since: field.tick, body: [] });
}

export const isMoving = (field: Field, snake: Snake): boolean =>
  snake.isAlive && field.tick >= field.startsAt && field.tick >= snake.since + SNAKE.spawnPauseTicks;

/** The part of a tick that uses no randomness. All heads move at once, so two that meet both die. */
export function move(field: Field, snakes: readonly Snake[], events: GameEvent[]): void {
  field.tick++;
  // A duel waits for a player who dropped, and then counts down again.
  if (!field.options.arena && field.snakes.some(({ isAway }) => isAway))
    field.startsAt = field.tick + SNAKE.countdownTicks;
  if (field.tick % ticksPerStep(field.options) !== 0) return;

  const movers = snakes.filter((snake) => isMoving(field, snake));
  const heads = movers.map((snake) => cellAtStep(field, segmentsOf(field, snake.seat), ++snake.steps));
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
      removeSnake(field, snake);
      events.push({ kind: EventKind.crashed, cell, seat: snake.seat, detail: 0 });
    } else if (slot >= 0) {
      field.fruit[slot] = undefined;
      snake.fruit++;
      events.push({ kind: EventKind.ate, cell, seat: snake.seat, detail: 0 });
    }
  }
}

function growFruit(world: World): void {
  const hasNoFruit = world.fruit.every((cell) => cell === undefined);
  if (world.tick < world.nextFruitAt && !hasNoFruit) return;
  const slot = freeSlot(world.fruit);
  const cell = below(world.random, world.walls.length);
  if (isBlocked(world, cell) || world.fruit.includes(cell)) return;
  const plenty = Math.max(1, world.snakes.filter(({ hasLeft }) => !hasLeft).length / SNAKE.fedSnakes);
  if (slot < SNAKE.maxFruit * plenty) world.fruit[slot] = cell;
  world.nextFruitAt = world.tick + between(world.random, SNAKE.fruitTicks.min, SNAKE.fruitTicks.max) / plenty;
}

export const isOver = (field: Field): boolean =>
  field.options.arena ? ticksLeft(field) <= 0 : field.snakes.some(({ isAlive }) => !isAlive);

export function step(world: World): GameEvent[] {
  const events: GameEvent[] = [];
  if (isOver(world)) return events;
  move(world, world.snakes, events);
  growFruit(world);
  for (const snake of world.options.arena ? world.snakes : []) {
    if (!snake.isAlive && !snake.hasLeft && !snake.isAway && world.tick >= snake.since + SNAKE.downTicks)
      spawnSnake(world, snake);
  }
  return events;
}
