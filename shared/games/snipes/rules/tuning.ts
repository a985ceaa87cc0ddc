import type { MazePlan } from "../../../grid/maze.ts";

export const TICK_RATE = 25;

const seconds = (count: number): number => Math.round(count * TICK_RATE);

export const MAZE: MazePlan = { rooms: { width: 20, height: 16 }, roomSize: { cols: 16, rows: 7 } };

export const PLAYER = {
  size: { cols: 2, rows: 3 },
  lives: 5,
  maxLives: 9,
  /** How far a straight move is steered round the edge of an opening. */
  nudgeCells: 2,
  /** Long enough to see what hit you. */
  downTicks: seconds(0.5),
  wipeTicks: seconds(1),
  shieldTicks: seconds(2),
  /** In Versus a dropped player stands this long, so that dropping is no way to dodge. */
  lingerTicks: seconds(3),
  safeReturnTicks: seconds(30),
  /** A player appears at least this far from every enemy, where the maze has such a place. */
  safeCells: 40,
  blinkMs: 500,
} as const;

export const BULLET = {
  cellsPerTick: 4,
  lifeTicks: seconds(2),
  reloadTicks: seconds(0.2),
  maxInFlight: 10,
  flashMs: 250,
} as const;

export const HIVE = {
  size: { cols: 2, rows: 2 },
  hitsToDestroy: 3,
  releaseTicks: { min: seconds(2), max: seconds(4) },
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

export const SPEAR = {
  ticksPerCell: 2,
  lifeTicks: seconds(4),
  /** A spitter throws on this share of its steps, at a player within range. */
  throwChance: 0.15,
  rangeCells: { min: 8, max: 40 },
} as const;

export const PICKUP = {
  size: { cols: 3, rows: 1 },
  waitTicks: seconds(20),
  shieldTicks: seconds(12),
  rapidTicks: seconds(20),
  rapidReloadTicks: 2,
  gunTicks: seconds(30),
  bombCols: 40,
} as const;

export const QUEEN = {
  everyLevels: 5,
  size: { cols: 6, rows: 3 },
  /** The block of rooms that is merged into her hall. */
  hall: { cols: 3, rows: 3 },
  firstHits: 40,
  extraHits: 10,
  sharePerPlayer: 0.6,
  wakeCells: 45,
  /** A volley shows for this long before it flies. */
  warningTicks: seconds(1),
  volleyTicks: { min: seconds(2.4), max: seconds(3.2) },
  angryVolleyTicks: { min: seconds(1.6), max: seconds(2.2) },
  guards: 24,
  /** Plus one for each player, and twice as many when she is angry. */
  guardsAtOnce: 2,
  guardTicks: seconds(2),
  leashCells: 26,
} as const;

export const LEVEL = {
  firstHives: 5,
  levelsPerExtraHive: 5,
  firstSnipesPerHive: 20,
  extraSnipesPerHive: 2,
  /** Hives release this much faster with each level: twice as fast by level 51. */
  hurryPerLevel: 0.02,
  /** The pause between a cleared level and the next. */
  restTicks: seconds(4),
} as const;

export const SCORE = {
  snipe: 25,
  hive: 500,
  queen: 5000,
  player: 1000,
  bonusPerHive: 500,
  bonusLostPerSecond: 5,
} as const;
