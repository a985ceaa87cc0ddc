import { buildMaze } from "../grid/maze.ts";
import type { Rules } from "../match/game.ts";
import { nextSeed, seeded } from "../random.ts";
import { addHive, nextRelease } from "./hive.ts";
import { placeForHive, placeForPlayer } from "./placement.ts";
import { newPlayer, place } from "./player.ts";
import { LEVEL, MAZE, SCORE, TICK_RATE } from "./tuning.ts";
import type { Arena, Player, World } from "./world.ts";

export const hivesAt = (level: number): number => LEVEL.firstHives + Math.floor((level - 1) / LEVEL.levelsPerExtraHive);

export const snipesPerHiveAt = (level: number): number =>
  LEVEL.firstSnipesPerHive + LEVEL.extraSnipesPerHive * (level - 1);

export const snipesAt = (level: number): number => hivesAt(level) * snipesPerHiveAt(level);

export const secondsToClear = (arena: Arena): number => Math.floor((arena.clearedAt - arena.levelStart) / TICK_RATE);

export const timeBonus = (arena: Arena): number =>
  Math.max(0, SCORE.bonusPerHive * hivesAt(arena.level) - SCORE.bonusLostPerSecond * secondsToClear(arena));

/** A level's maze with nothing in it yet. */
function emptyLevel(level: number, tick: number, mazeSeed: number): Omit<Arena, "tick" | "mode" | "players"> {
  const maze = buildMaze(MAZE, mazeSeed);
  return {
    level,
    levelStart: tick,
    clearedAt: 0,
    maze,
    occupants: new Uint16Array(maze.walls.length),
    hives: [],
    snipes: [],
    bullets: [],
    snipesLeft: snipesAt(level),
  };
}

export function createWorld({ mode, level }: Rules, seats: readonly number[], seed: number): World {
  const world = {
    tick: 0,
    mode,
    random: seeded(seed),
    players: seats.map(newPlayer),
    ...emptyLevel(level, 0, seed >>> 0),
  };
  populate(world);
  return world;
}

/** In Co-op a newcomer to the level appears beside the team. */
export function enterLevel(world: World, player: Player): void {
  const companion = world.mode === "coop" ? world.players.find((other) => other.onMaze) : undefined;
  place(world, player, placeForPlayer(world, player, companion?.body.cell));
}

function populate(world: World): void {
  // Each level follows from the first seed alone, however the last was played, so a daily challenge is the same for all.
  world.random = seeded(~world.maze.seed);
  while (world.hives.length < hivesAt(world.level)) {
    const unreleased = snipesPerHiveAt(world.level);
    addHive(world, { cell: placeForHive(world), hits: 0, unreleased, releasesAt: nextRelease(world) });
  }
  for (const player of world.players) player.onMaze = false;
  for (const player of world.players) {
    if (player.hasLeft) continue;
    player.lives = Math.max(player.lives, 1);
    if (player.vanishesAt === undefined) enterLevel(world, player);
  }
}

export function advanceLevel(world: World): void {
  if (world.clearedAt === 0 && world.hives.length === 0 && world.snipesLeft === 0) {
    world.clearedAt = world.tick;
    for (const player of world.players) if (!player.hasLeft) player.score += timeBonus(world);
  } else if (world.clearedAt > 0 && world.tick >= world.clearedAt + LEVEL.restTicks) {
    Object.assign(world, emptyLevel(world.level + 1, world.tick, nextSeed(seeded(world.maze.seed))));
    populate(world);
  }
}
