import type { Maze } from "../../../grid/maze.ts";
import { buildMaze } from "../../../grid/maze-builder.ts";
import { nextSeed, seeded } from "../../../random.ts";
import { fixturesOf } from "./fixtures.ts";
import { hivesAt } from "./population.ts";
import { hasQueen } from "./queen.ts";
import { CRACKED_WALL, QUEEN, SCORE, TICK_RATE } from "./tuning.ts";
import type { Arena, World } from "./world.ts";
import { hasFeature, sightColsAt, zoneAt } from "./zones.ts";

export function mazeAt(level: number, seed: number): Maze {
  const hall = hasQueen(level) ? QUEEN.hall : undefined;
  const weakShare = hasFeature(level, "barrels") ? CRACKED_WALL.share : 0;
  return buildMaze({ ...zoneAt(level).plan, hall, weakShare }, seed);
}

/** What stays from level to level. */
type RoundField = "tick" | "mode" | "players" | "builtFor" | "clockTicks" | "seed";

/** A level with nothing in it but what follows from its seed. */
export const emptyLevel = (
  level: number,
  levelStart: number,
  maze: Maze,
  { gates, teleporters } = fixturesOf(level, maze),
): Omit<Arena, RoundField> => ({
  level,
  zone: zoneAt(level).id,
  sightCols: hasFeature(level, "darkness") ? sightColsAt(level) : 0,
  levelStart,
  clearedAt: 0,
  maze,
  gates,
  teleporters,
  occupants: new Uint16Array(maze.walls.length),
  hives: [],
  snipes: [],
  bullets: [],
  spears: [],
  pickups: [],
  props: [],
  offers: [],
  buriedHives: 0,
  hivesTotal: 0,
  snipesTotal: 0,
  snipesLeft: 0,
});

export const unplayedLevel = (level: number, tick: number, maze: Maze): Omit<World, RoundField> => ({
  ...emptyLevel(level, tick, maze),
  // Each level follows from the first seed alone, however the last was played, so a daily challenge is the same for all.
  random: seeded(~maze.seed),
  teamSize: 0,
  plannedHives: 0,
  buds: 0,
  sentTo: [],
});

export const secondsToClear = (arena: Arena): number => Math.floor((arena.clearedAt - arena.levelStart) / TICK_RATE);

export const timeBonus = (arena: Arena): number =>
  Math.max(0, SCORE.bonusPerHive * hivesAt(arena.level) - SCORE.bonusLostPerSecond * secondsToClear(arena));

export const nextMazeSeed = (seed: number): number => nextSeed(seeded(seed));
