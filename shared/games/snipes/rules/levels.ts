import type { Maze } from "../../../grid/maze.ts";
import { buildMaze } from "../../../grid/maze-builder.ts";
import type { GameSettings } from "../../../match/game.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { nextSeed, seeded } from "../../../random.ts";
import { placeBarrels } from "./barrels.ts";
import { fixturesOf } from "./fixtures.ts";
import { placeForPlayer } from "./placement.ts";
import { newPlayer, spawnAt } from "./player.ts";
import { hivesAt, placeHives, scatterSnipes } from "./population.ts";
import { addProp } from "./props.ts";
import { hasQueen } from "./queen.ts";
import { CRACKED_WALL, LEVEL, PLAYER, QUEEN, SCORE, TICK_RATE } from "./tuning.ts";
import { type Arena, EventKind, modeOf, type Player, PropKind, type World } from "./world.ts";
import { hasFeature, zoneAt } from "./zones.ts";

export function mazeAt(level: number, seed: number): Maze {
  const hall = hasQueen(level) ? QUEEN.hall : undefined;
  const weakShare = hasFeature(level, "barrels") ? CRACKED_WALL.share : 0;
  return buildMaze({ ...zoneAt(level).plan, hall, weakShare }, seed);
}

/** A level with nothing in it but what follows from its seed. */
export const emptyLevel = (
  level: number,
  levelStart: number,
  maze: Maze,
  { gates, teleporters } = fixturesOf(level, maze),
): Omit<Arena, "tick" | "mode" | "players"> => ({
  level,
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

const unplayedLevel = (
  level: number,
  tick: number,
  seed: number,
): Omit<World, "tick" | "mode" | "players" | "seed"> => ({
  ...emptyLevel(level, tick, mazeAt(level, seed)),
  // Each level follows from the first seed alone, however the last was played, so a daily challenge is the same for all.
  random: seeded(~seed),
  teamSize: 0,
  plannedHives: 0,
  buds: 0,
  sentTo: [],
});

export const secondsToClear = (arena: Arena): number => Math.floor((arena.clearedAt - arena.levelStart) / TICK_RATE);

export const timeBonus = (arena: Arena): number =>
  Math.max(0, SCORE.bonusPerHive * hivesAt(arena.level) - SCORE.bonusLostPerSecond * secondsToClear(arena));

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
    seed,
    players: seats.map(newPlayer),
    ...unplayedLevel(level, 0, mazeSeed),
  };
  populate(world);
  return world;
}

function enterLevel(world: World, player: Player): void {
  if (world.level === 1) player.readsUntil = world.tick + PLAYER.reading.ticks;
  spawnAt(world, player, placeForPlayer(world, player, modeOf(world).spawnsBeside(world, player)?.body.cell));
}

export function addPlayer(world: World, seat: number): void {
  const player = newPlayer(seat);
  world.players = [...world.players.filter((other) => other.seat !== seat), player];
  // The bullets and offers of the seat's last holder are not this one's.
  world.offers = world.offers.filter((offer) => offer.seat !== seat);
  world.bullets = world.bullets.map((bullet) => (bullet?.owner === seat ? undefined : bullet));
  enterLevel(world, player);
}

function populate(world: World): void {
  const players = world.players.filter(({ hasLeft }) => !hasLeft);
  for (const player of players) {
    Object.assign(player, { onMaze: false, lives: Math.max(player.lives, 1), safeReturnAt: 0, offeredAt: -1 });
    player.levelStats = { shots: 0, hits: 0, killsBefore: player.kills };
  }
  for (const { cell, size } of world.maze.weakWalls)
    addProp(world, { kind: size.rows === 1 ? PropKind.wallAcross : PropKind.wallDown, cell });
  placeHives(world);
  if (hasFeature(world.level, "barrels")) placeBarrels(world);
  for (const player of players) if (player.vanishesAt === undefined) enterLevel(world, player);
  scatterSnipes(world);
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
    Object.assign(world, unplayedLevel(world.level + 1, world.tick, nextMazeSeed(world.maze.seed)));
    populate(world);
  }
}
