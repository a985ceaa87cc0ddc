import { type Cell, cellAt, type Grid, mark, type Size } from "../../grid/grid.ts";
import type { Heading } from "../../grid/heading.ts";
import type { GameSettings } from "../../match/game.ts";
import { type Controls, IDLE } from "../../protocol/input.ts";
import type { Random } from "../../random.ts";

export const TICK_RATE = 20;

/** With its walls. At two columns a cell, it fills an 80 × 24 screen under the status bar. */
export const FIELD: Grid = { width: 40, height: 22 };

export const OPTIONS = {
  arena: { min: 0, max: 1, default: 1 },
  walls: { min: 0, max: 1, default: 0 },
  speed: { min: 1, max: 5, default: 3 },
  fruitPoints: { min: 1, max: 99, default: 10 },
  /** How long an arena lasts. At 0 it never ends. */
  minutes: { min: 0, max: 10, default: 3 },
};
export type Options = Record<keyof typeof OPTIONS, number>;

export const optionsOf = ({ options = {} }: GameSettings): Options =>
  Object.fromEntries(Object.entries(OPTIONS).map(([name, range]) => [name, options[name] ?? range.default])) as Options;

export const SNAKE = {
  firstLength: 3,
  /** How many turns can be queued. */
  maxQueuedTurns: 2,
  countdownTicks: 3 * TICK_RATE,
  downTicks: 2 * TICK_RATE,
  /** A snake that comes back waits this long before it moves, so that its player can find it. */
  spawnPauseTicks: TICK_RATE,
  maxFruit: 6,
  /** In an arena there is more, and it grows faster, for each snake past this many. */
  fedSnakes: 3,
  fruitTicks: { min: TICK_RATE / 2, max: 3 * TICK_RATE },
} as const;

/** A straight stretch. A body is the last few steps of its segments, so only turns are ever sent. */
export interface Segment {
  seat: number;
  /** The head's cell before the segment's first step. */
  origin: Cell;
  heading: Heading;
  /** The snake's `steps` before the segment's first step. */
  start: number;
}

export interface Snake {
  seat: number;
  isAlive: boolean;
  /** The tick at which it last appeared, or died. */
  since: number;
  /** Steps taken. It starts at the snake's length, as if the head had come from the tail's cell. */
  steps: number;
  length: number;
  fruit: number;
  hasLeft: boolean;
  isAway: boolean;
  /** Head first. Derived from the segments. */
  body: Cell[];
  keys: Controls;
}

export interface Field {
  tick: number;
  level: 1;
  options: Options;
  /** Nothing moves before this tick. */
  startsAt: number;
  grid: Grid;
  walls: Uint8Array;
  snakes: Snake[];
  /** By slot. A segment that the tail has passed stays until its slot is needed. */
  segments: (Segment | undefined)[];
  fruit: (Cell | undefined)[];
}

export interface World extends Field {
  random: Random;
  nextFruitAt: number;
}

export const EventKind = { ate: 0, crashed: 1 } as const;

/** Infinite in a duel, and in an arena with no clock. */
export const ticksLeft = ({ options, tick }: Field): number =>
  options.arena && options.minutes > 0 ? options.minutes * 60 * TICK_RATE - tick : Number.POSITIVE_INFINITY;

export const ticksPerStep = ({ speed }: Options): number => OPTIONS.speed.max + 1 - speed;

export const snakeAt = (field: Field, seat: number): Snake | undefined =>
  field.snakes.find((snake) => snake.seat === seat);

export function newSnake(seat: number): Snake {
  return {
    seat,
    isAlive: false,
    since: 0,
    steps: 0,
    length: 0,
    fruit: 0,
    hasLeft: false,
    isAway: false,
    body: [],
    keys: IDLE,
  };
}

const across = (cols: number): Size => ({ cols, rows: 1 });
const down = (rows: number): Size => ({ cols: 1, rows });

const BORDER = [
  [0, 0, across(40)],
  [0, 21, across(40)],
  [0, 0, down(22)],
  [39, 0, down(22)],
] as const;
const INNER_WALLS = [
  [7, 5, across(9)],
  [24, 5, across(9)],
  [7, 16, across(9)],
  [24, 16, across(9)],
  [19, 8, down(6)],
  [20, 8, down(6)],
] as const;

export function buildWalls(options: Options): Uint8Array {
  const walls = new Uint8Array(FIELD.width * FIELD.height);
  for (const [x, y, size] of [...BORDER, ...(options.walls ? INNER_WALLS : [])])
    mark(FIELD, walls, cellAt(FIELD, x, y), size, 1);
  return walls;
}
