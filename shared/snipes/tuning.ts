import type { MazePlan } from "../grid/maze.ts";

export const TICK_RATE = 25;

const seconds = (count: number): number => Math.round(count * TICK_RATE);

export const MAZE: MazePlan = { rooms: { width: 20, height: 16 }, roomSize: { cols: 16, rows: 7 } };

export const PLAYER = {
  size: { cols: 2, rows: 3 },
  lives: 5,
  /** How far a straight move is steered round the edge of an opening. */
  nudgeCells: 2,
  /** Long enough to see what hit you. */
  downTicks: seconds(0.5),
  wipeTicks: seconds(1),
  shieldTicks: seconds(2),
  /** In Versus a dropped player stands this long, so that dropping is no way to dodge. */
  lingerTicks: seconds(3),
  /** A player appears at least this far from every enemy, where the maze has such a place. */
  safeCells: 40,
  blinkMs: 500,
} as const;

export const BULLET = {
  cellsPerTick: 4,
  lifeTicks: seconds(2),
  reloadTicks: seconds(0.2),
  mostInFlight: 10,
  flashMs: 250,
} as const;

export const HIVE = {
  size: { cols: 2, rows: 2 },
  hitsToDestroy: 3,
  releaseTicks: { least: seconds(2), most: seconds(4) },
  flashMs: 75,
  flashKeptPerHit: 2 / 3,
  fastestFlashMs: 10,
} as const;

export const SNIPE = {
  size: { cols: 2, rows: 1 },
  stepTicks: seconds(0.2),
  turnChance: 0.1,
  senseCells: 20,
} as const;

export const LEVEL = {
  firstHives: 5,
  levelsPerExtraHive: 5,
  firstSnipesPerHive: 20,
  extraSnipesPerHive: 2,
  /** Hives release this much faster with each level: twice as fast by level 51. */
  hurryPerLevel: 0.02,
  /** The breather between a cleared level and the next. */
  restTicks: seconds(3),
} as const;

export const SCORE = {
  snipe: 25,
  hive: 500,
  player: 1000,
  bonusPerHive: 500,
  bonusLostPerSecond: 5,
} as const;
