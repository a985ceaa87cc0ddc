import type { MazePlan } from "../../../grid/maze.ts";

export const TICK_RATE = 25;

export const seconds = (count: number): number => Math.round(count * TICK_RATE);

/** A figure that grows with the level. */
export const atLevel = (
  { first, perLevel, max }: { first: number; perLevel: number; max: number },
  level: number,
): number => Math.min(max, first + perLevel * (level - 1));

export const MAZE: MazePlan = { rooms: { width: 19, height: 13 }, roomSize: { cols: 16, rows: 7 } };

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
  safeCells: 30,
  /** On level 1, snipes keep this far from a player who has not yet pressed a key, for this long. */
  reading: { cells: 10, ticks: seconds(12) },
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
  /** The share of its snipes that is out from the start. */
  outShare: { first: 1 / 3, perLevel: 0.015, max: 0.7 },
  /** They start within this many columns of it. */
  scatterCols: 56,
  growTicks: seconds(2),
  /** The share that bursts out of a hive that rises later. */
  burstShare: 0.8,
} as const;

export const SNIPE = {
  size: { cols: 2, rows: 1 },
  stepTicks: seconds(0.2),
  turnChance: 0.1,
  senseCells: 20,
  maxOut: 300,
} as const;

export const SPEAR = {
  ticksPerCell: 2,
  lifeTicks: seconds(4),
  /** A spitter throws on this share of its steps, at a player within range. */
  throwChance: { first: 0.02, perLevel: 0.05, max: 0.7 },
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
  /** On level 1, a hive leaves a life while a player has no more than these. */
  mercyLives: 4,
  /** A life comes with a short shield, since it lies where the snipes are. */
  lifeShieldTicks: seconds(9),
} as const;

export const QUEEN = {
  everyLevels: 5,
  size: { cols: 6, rows: 3 },
  /** The block of rooms that is merged into her hall. */
  hall: { cols: 3, rows: 3 },
  firstHits: 40,
  extraHits: 10,
  sharePerPlayer: 0.6,
  /** Her health is in so many parts. After each but the last, she shields herself. */
  phases: 5,
  /** A shield lasts until each part lost has taken this long, so that no gun cuts the fight short. */
  phaseTicks: seconds(6.5),
  minShieldTicks: seconds(0.6),
  wakeCells: 45,
  /** A volley shows for this long before it flies. */
  warningTicks: seconds(1),
  volleyTicks: { min: seconds(3), max: seconds(3.8) },
  angryVolleyTicks: { min: seconds(2.2), max: seconds(2.8) },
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
  restTicks: seconds(6),
} as const;

/** What each player after the first adds to a level. */
export const TEAM = {
  hiveShare: 1,
  hiveHits: 2,
  /** An escort shoots snipes and leaves the hives, so it counts for less than a player. */
  escortShare: 0.25,
  /** The further hives rise in so many waves, this far apart. */
  waves: 26,
  waveTicks: seconds(2),
  /** Each rises within about so many rooms of a player. */
  riseRooms: 2,
} as const;

export const DIRECTOR = {
  cycleTicks: seconds(20),
  peakTicks: seconds(12),
  /** How many snipes are kept near each player in a breather, and at a peak. */
  breather: 3,
  peak: { first: 4, perLevel: 1, max: 30 },
  /** Near is within this many columns, and a quarter as many rows. */
  nearCols: 26,
  /** On level 1 they stop farther off, where they seldom notice the player. */
  firstNearCols: 38,
  nearColsInDark: 18,
  /** So many more are always on their way, since they take seconds to arrive. */
  onTheWay: 2,
  /** A peak takes no more than this share of the snipes that are out, or a long lull would follow it. */
  maxShare: 0.4,
  /** When the last hive falls, snipes die if their route to every player is longer than this, in columns. */
  witherCols: 48,
} as const;

export const BARREL = { size: { cols: 2, rows: 1 }, blastCols: 11, fuseTicks: 3, damage: 2, roomShare: 0.3 } as const;

export const CRACKED_WALL = { hitsToBreak: 2, share: 0.3 } as const;

export const GATE = {
  share: 0.22,
  periodTicks: seconds(6),
  minPeriodTicks: seconds(4),
  warningTicks: seconds(1.2),
  liveTicks: seconds(1),
} as const;

export const TELEPORTER = { size: { cols: 4, rows: 1 }, pairs: 5, clearCols: 7 } as const;

export const DARKNESS = {
  /** How far a clear line of sight reaches. Each later round of the zones takes `stepCols` off it. */
  sightCols: 46,
  minSightCols: 30,
  stepCols: 4,
  /** Within this distance a snipe can be made out even behind a wall. */
  senseCols: 36,
} as const;

export const SPREADING = {
  everyTicks: seconds(9),
  minEveryTicks: seconds(6),
  growTicks: seconds(6),
  snipes: 6,
  maxBuds: 5,
} as const;

export const BATTLE = {
  /** A hive has this many inside, which lasts it the longest battle. */
  snipesPerHive: 250,
  /** No one spawns where a rival's shot would pass within so many cells of flight. */
  lineOfFireCells: 70,
  /** Where it can be, a spawn is this long a walk from every rival, and this far from every snipe. */
  spawnRooms: 7,
  spawnSnipeCells: 14,
  /** A gun is silent for this long after a spawn, or a key that is still held would end the shield at once. */
  holdFireTicks: seconds(1),
  /** A streak is told from this length on. */
  streak: 3,
} as const;

export const DEATHMATCH = {
  ticks: seconds(180),
  downTicks: seconds(0.8),
  hives: 2,
  /** A hive that is shot down grows again elsewhere, in this time. */
  growTicks: seconds(5),
  hiveHits: 10,
  snipesPerPlayer: 1,
  baseSnipes: 3,
  /** Each second, so many snipes are sent after each player who is standing still. */
  snipesPerCamper: 2,
} as const;

export const HIVE_WAR = {
  /** After this the Queens wither, and are dead within `witherTicks`. */
  ticks: seconds(300),
  witherTicks: seconds(50),
  downTicks: seconds(3),
  growTicks: seconds(3),
  /** For one player a side, plus so many for each further one. */
  hiveHits: { first: 6, perPlayer: 2 },
  queenHits: 140,
  snipesPerHive: 5,
  /** A marching snipe turns on an enemy who is this near, and bursts on an enemy snipe or Queen this near. */
  chaseCells: 14,
  clashCells: 2,
} as const;

export const SCORE = {
  snipe: 25,
  hive: 500,
  queen: 5000,
  player: 1000,
  bonusPerHive: 500,
  bonusLostPerSecond: 5,
} as const;
