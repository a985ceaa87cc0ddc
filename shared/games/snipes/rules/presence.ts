// Players who come, go, or lose their connection while a level is under way.

import { filled } from "../../../protocol/slots.ts";
import { type PlayerStats, statsOf } from "../../maze/player.ts";
import { playerAt } from "../../maze/rewind.ts";
import { ownerOf } from "./bullet.ts";
import { enterLevel } from "./levels.ts";
import { hasRoomForPlayer, placeForPlayer } from "./placement.ts";
import { newPlayer, spawnAt } from "./player.ts";
import { PLAYER } from "./tuning.ts";
import type { World } from "./world.ts";

type PlayerRecord = PlayerStats & { level: number };

export function addPlayer(world: World, seat: number, record?: PlayerRecord): void {
  const player = newPlayer(seat);
  if (record) {
    const { level, ...kept } = record;
    player.levelStats.killsBefore = kept.kills;
    Object.assign(player, kept, { lives: level < world.level ? Math.max(1, kept.lives) : kept.lives });
  }
  world.players = [...world.players.filter((other) => other.seat !== seat), player];
  // Bullets from the seat's last holder must not score for this one.
  for (const bullet of filled(world.bullets)) if (ownerOf(bullet) === seat) world.bullets[bullet.slot] = undefined;
  if (player.lives > 0) enterLevel(world, player);
}

export function removePlayer(world: World, seat: number): PlayerRecord | undefined {
  const player = playerAt(world, seat);
  if (!player) return undefined;
  const record = { ...statsOf(player), level: world.level };
  Object.assign(player, { hasLeft: true, onMaze: false, lives: 0, since: world.tick });
  return record;
}

export function setAway(world: World, seat: number, isAway: boolean): void {
  const player = playerAt(world, seat);
  if (!player) return;
  if (isAway) {
    player.vanishesAt = world.tick + (world.mode === "versus" ? PLAYER.lingerTicks : 0);
  } else if (player.vanishesAt !== undefined) {
    player.vanishesAt = undefined;
    if (player.onMaze || player.lives === 0) return;
    const { cell } = player.body;
    spawnAt(world, player, hasRoomForPlayer(world, player, cell) ? cell : placeForPlayer(world, player));
  }
}

/** Takes those who are away off the maze, and brings back those who were down. */
export function updatePresence(world: World): void {
  for (const player of world.players) {
    if (player.vanishesAt !== undefined) {
      if (world.tick >= player.vanishesAt) player.onMaze = false;
    } else if (!player.onMaze && player.lives > 0 && world.tick >= player.since + PLAYER.downTicks) {
      spawnAt(world, player, placeForPlayer(world, player));
    }
  }
}
