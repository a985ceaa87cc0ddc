import { cellAt } from "../../../grid/grid.ts";
import { buildMaze, type Maze } from "../../../grid/maze.ts";
import type { GameSettings } from "../../../match/game.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { nextSeed, seeded } from "../../../random.ts";
import { addHive, nextRelease } from "./hive.ts";
import { placeForHive, placeForPlayer } from "./placement.ts";
import { newPlayer, spawnAt } from "./player.ts";
import { hasQueen, queenToughness } from "./queen.ts";
import { LEVEL, MAZE, QUEEN, SCORE, TICK_RATE } from "./tuning.ts";
import { type Arena, EventKind, modeOf, type Player, type World } from "./world.ts";

export const hivesAt = (level: number): number => LEVEL.firstHives + Math.floor((level - 1) / LEVEL.levelsPerExtraHive);

const snipesPerHiveAt = (level: number): number => LEVEL.firstSnipesPerHive + LEVEL.extraSnipesPerHive * (level - 1);

export const snipesAt = (level: number): number =>
  hivesAt(level) * snipesPerHiveAt(level) + (hasQueen(level) ? QUEEN.guards : 0);

export const mazeAt = (level: number, seed: number): Maze =>
  buildMaze(hasQueen(level) ? { ...MAZE, hall: QUEEN.hall } : MAZE, seed);

export const secondsToClear = (arena: Arena): number => Math.floor((arena.clearedAt - arena.levelStart) / TICK_RATE);

export const timeBonus = (arena: Arena): number =>
  Math.max(0, SCORE.bonusPerHive * hivesAt(arena.level) - SCORE.bonusLostPerSecond * secondsToClear(arena));

/** A level's maze with nothing in it yet. */
function emptyLevel(level: number, tick: number, mazeSeed: number): Omit<Arena, "tick" | "mode" | "players"> {
  const maze = mazeAt(level, mazeSeed);
  return {
    level,
    levelStart: tick,
    clearedAt: 0,
    maze,
    occupants: new Uint16Array(maze.walls.length),
    hives: [],
    snipes: [],
    bullets: [],
    spears: [],
    pickups: [],
    snipesLeft: snipesAt(level),
  };
}

const nextMazeSeed = (seed: number): number => nextSeed(seeded(seed));

export function createWorld(
  { mode, level: first }: GameSettings,
  seats: readonly number[],
  seed: number,
  level = first,
): World {
  let mazeSeed = seed >>> 0;
  for (let passed = first; passed < level; passed++) mazeSeed = nextMazeSeed(mazeSeed);
  const world = {
    tick: 0,
    mode,
    random: seeded(seed),
    players: seats.map(newPlayer),
    ...emptyLevel(level, 0, mazeSeed),
  };
  populate(world);
  return world;
}

function enterLevel(world: World, player: Player): void {
  spawnAt(world, player, placeForPlayer(world, player, modeOf(world).spawnsBeside(world, player)?.body.cell));
}

export function addPlayer(world: World, seat: number): void {
  const player = newPlayer(seat);
  world.players = [...world.players.filter((other) => other.seat !== seat), player];
  // Bullets from the seat's last holder must not score for this one.
  world.bullets = world.bullets.map((bullet) => (bullet?.owner === seat ? undefined : bullet));
  enterLevel(world, player);
}

/** In the middle of her hall. */
function placeQueen(world: World): void {
  const { hall, size, guards } = QUEEN;
  const { cols, rows } = MAZE.roomSize;
  const cell = cellAt(world.maze, (hall.cols * cols - size.cols) >> 1, (hall.rows * rows - size.rows) >> 1);
  const players = world.players.filter(({ hasLeft }) => !hasLeft).length;
  addHive(world, {
    cell,
    isQueen: true,
    toughness: queenToughness(world.level, Math.max(1, players)),
    unreleased: guards,
  });
}

function populate(world: World): void {
  // Reseeding makes a level independent of how the last was played, so the daily challenge is the same for all.
  world.random = seeded(~world.maze.seed);
  if (hasQueen(world.level)) placeQueen(world);
  for (let hives = 0; hives < hivesAt(world.level); hives++) {
    const unreleased = snipesPerHiveAt(world.level);
    addHive(world, { cell: placeForHive(world), unreleased, releasesAt: nextRelease(world) });
  }
  for (const player of world.players) player.onMaze = false;
  for (const player of world.players) {
    if (player.hasLeft) continue;
    player.lives = Math.max(player.lives, 1);
    player.safeReturnAt = 0;
    player.levelStats = { shots: 0, hits: 0, killsBefore: player.kills };
    if (player.vanishesAt === undefined) enterLevel(world, player);
  }
}

export function advanceLevel(world: World, events: GameEvent[]): void {
  if (world.clearedAt === 0 && world.hives.length === 0 && world.snipesLeft === 0) {
    world.clearedAt = world.tick;
    world.spears = [];
    for (const player of world.players.filter(({ hasLeft }) => !hasLeft)) {
      const { shots, hits, killsBefore } = player.levelStats;
      player.score += timeBonus(world);
      player.accuracy = Math.min(100, Math.round((100 * hits) / Math.max(1, shots)));
      player.levelKills = player.kills - killsBefore;
    }
    events.push({ kind: EventKind.levelCleared, cell: 0, seat: 0, detail: 0 });
  } else if (world.clearedAt > 0 && world.tick >= world.clearedAt + LEVEL.restTicks) {
    Object.assign(world, emptyLevel(world.level + 1, world.tick, nextMazeSeed(world.maze.seed)));
    populate(world);
  }
}
