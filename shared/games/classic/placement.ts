// Where hives and players start.

import type { Cell } from "../../grid/grid.ts";
import { distance } from "../../grid/grid.ts";
import { inRoom, roomOf } from "../../grid/maze.ts";
import type { GameSettings } from "../../match/game.ts";
import { filled } from "../../protocol/slots.ts";
import { nextSeed, pick, seeded } from "../../random.ts";
import type { SpawnRules } from "../maze/presence.ts";
import { removePlayer as removeMazePlayer } from "../maze/presence.ts";
import { spawn } from "../maze/rewind.ts";
import { addHive, emptyArena, isFree, mazeOf } from "./collision.ts";
import { newPlayer, standingAt } from "./player.ts";
import { skillOf } from "./skill.ts";
import { PLAYER } from "./tuning.ts";
import type { Player, World } from "./world.ts";
import { modeOf } from "./world.ts";

/** The middle of a room that holds nothing. There are more rooms than there can be things. */
function freeRoom(world: World): Cell {
  const { maze, hives, snipes, players } = world;
  const things = [...hives, ...filled(snipes), ...players.filter(({ onMaze }) => onMaze).map(({ body }) => body)];
  const taken = new Set(things.map(({ cell }) => roomOf(maze, cell)));
  const middles = [...maze.doors.keys()].filter((room) => !taken.has(room)).map((room) => inRoom(maze, room, 3, 2));
  return pick(
    world.random,
    middles.filter((cell) => isFree(world, cell, PLAYER.size)),
  ) as Cell;
}

export function createWorld(settings: GameSettings, seats: readonly number[], seed: number): World {
  const random = seeded(seed);
  const world = { ...emptyArena(mazeOf(nextSeed(random)), skillOf(settings), settings.mode), random };
  while (world.hives.length < world.skill.hives) addHive(world, freeRoom(world));
  for (const seat of seats) addPlayer(world, seat);
  return world;
}

export function addPlayer(world: World, seat: number): void {
  const player = newPlayer(seat, world.skill.lives);
  world.players = world.players.filter((other) => other.seat !== seat).concat(player);
  spawn(world, player, standingAt(freeRoom(world)));
}

/** A leaver's score is saved at once, so their bullets must not add to it. */
export function removePlayer(world: World, seat: number): void {
  removeMazePlayer(world, seat);
  world.shots = world.shots.map((shot) => (shot?.owner === seat ? undefined : shot));
}

export const SPAWNING: SpawnRules<World, Player> = {
  downTicks: PLAYER.downTicks,
  lingerTicks: PLAYER.lingerTicks,
  safeReturnTicks: PLAYER.safeReturnTicks,
  modeOf,
  hasRoom: (world, _player, cell) => isFree(world, cell, PLAYER.size),
  isSafe: (world, _player, cell) =>
    isFree(world, cell, PLAYER.size) &&
    [...filled(world.snipes), ...filled(world.shots)].every(
      (enemy) => distance(world.maze, cell, enemy.cell) > PLAYER.safeCells,
    ),
  findPlace: freeRoom,
  spawnAt: (world, player, cell) => spawn(world, player, standingAt(cell)),
};
