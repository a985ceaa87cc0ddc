// The original game's constants. Times are in ticks, and distances in cells.
import type { MazePlan } from "../../grid/maze.ts";

/** The PC's timer. */
export const TICK_RATE = 18.2;

export const MAZE: MazePlan = { rooms: { width: 16, height: 20 }, roomSize: { cols: 8, rows: 6 }, breaches: 64 };

export const PLAYER = {
  size: { cols: 2, rows: 2 },
  stepTicks: 2,
  reloadTicks: 4,
  downTicks: 12,
  /** In Versus, dropping the connection is no way to dodge. */
  lingerTicks: 36,
  safeReturnTicks: 546,
  /** One who returns from a dropped connection with an enemy this near is put elsewhere. */
  safeCells: 10,
};

export const HIVE = { size: { cols: 2, rows: 2 }, minWaitTicks: 5, quickensEvery: 256, firstOdds: 16 };

export const SNIPE = {
  size: { cols: 2, rows: 1 },
  firstTicks: 4,
  straightTicks: 6,
  diagonalTicks: 8,
  stepChance: 3 / 4,
  aimChance: 3 / 4,
};

export const SPEAR = { slantCells: 2, diagonalError: 8, maxHalvings: 10 };

export const GHOST = { firstTicks: 2, stepTicks: 3, strayCells: 20, blastCells: 4 };

export const SHOTS = { max: 51, moreEachPlayer: 20, maxBounces: 8 };

export const SCORE = { snipe: 1, hive: 50, player: 100 };
