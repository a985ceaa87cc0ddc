// Where things start, and players who come, go, die or lose their connection.
import type { Cell } from "../../grid/grid.ts";
import { inRoom, roomOf } from "../../grid/maze.ts";
import type { GameSettings } from "../../match/game.ts";
import { filled } from "../../protocol/slots.ts";
import { nextSeed, pick, seeded } from "../../random.ts";
import { type PlayerStats, statsOf } from "../maze/player.ts";
import { playerAt, spawn } from "../maze/rewind.ts";
import { addHive, emptyArena, isFree, mazeOf } from "./collision.ts";
import { newPlayer, standingAt } from "./player.ts";
import { skillOf } from "./skill.ts";
import { PLAYER } from "./tuning.ts";
import type { Player, World } from "./world.ts";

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

export function createWorld(rules: GameSettings, seats: readonly number[], seed: number): World {
  const random = seeded(seed);
  const world = { ...emptyArena(mazeOf(nextSeed(random)), skillOf(rules), rules.mode), random };
  while (world.hives.length < world.skill.hives) addHive(world, freeRoom(world));
  for (const seat of seats) addPlayer(world, seat);
  return world;
}

export function addPlayer(world: World, seat: number, stats?: PlayerStats): void {
  const player = { ...newPlayer(seat, world.skill.lives), ...stats };
  world.players = world.players.filter((other) => other.seat !== seat).concat(player);
  // Bullets from the seat's last holder must not score for this one.
  world.shots = world.shots.map((shot) => (shot?.owner === seat ? undefined : shot));
  if (player.lives > 0) spawn(world, player, standingAt(freeRoom(world)));
}

export function removePlayer(world: World, seat: number): PlayerStats | undefined {
  const leaver = playerAt(world, seat);
  if (!leaver) return undefined;
  const stats = statsOf(leaver);
  Object.assign(leaver, { lives: 0, onMaze: false, hasLeft: true });
  return stats;
}

export function setAway(world: World, seat: number, isAway: boolean): void {
  const player = playerAt(world, seat);
  if (!player) return;
  const { vanishesAt = Number.POSITIVE_INFINITY, onMaze, lives, body } = player;
  player.vanishesAt = isAway ? world.tick + (world.mode === "versus" ? PLAYER.lingerTicks : 0) : undefined;
  // One who vanished returns to the same spot, if it is free.
  if (!isAway && vanishesAt <= world.tick && !onMaze && lives > 0 && isFree(world, body.cell, PLAYER.size))
    spawn(world, player, standingAt(body.cell));
}

export function updatePresence(world: World, player: Player): void {
  const { tick } = world;
  if (player.vanishesAt !== undefined) player.onMaze &&= tick < player.vanishesAt;
  else if (!player.onMaze && player.lives > 0 && tick >= player.since + PLAYER.downTicks)
    spawn(world, player, standingAt(freeRoom(world)));
}
