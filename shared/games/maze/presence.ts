// Players who die, leave or lose their connection, and who come back.

import type { Cell } from "../../grid/grid.ts";
import type { Snapshot } from "../../match/game.ts";
import type { MazeMode } from "./mode.ts";
import { type MazeArena, type MazePlayer, type PlayerStats, playerAt, statsOf } from "./player.ts";

/** Where and when one game puts a player on the maze. */
export interface SpawnRules<World, Player> {
  /** From a death to the respawn. */
  downTicks: number;
  /** How long a dropped player stays where rivals can shoot them, so that dropping is no way to dodge. */
  lingerTicks: number;
  modeOf(world: World): MazeMode;
  hasRoom(world: World, player: Player, cell: Cell): boolean;
  findPlace(world: World, player: Player): Cell;
  spawnAt(world: World, player: Player, cell: Cell): void;
}

export function die({ tick }: Snapshot, mode: MazeMode, player: MazePlayer): void {
  player.onMaze = false;
  player.since = tick;
  mode.onDeath(player);
}

export function removePlayer(arena: MazeArena, seat: number): PlayerStats | undefined {
  const player = playerAt(arena, seat);
  if (!player) return undefined;
  const stats = statsOf(player);
  Object.assign(player, { hasLeft: true, onMaze: false, lives: 0, since: arena.tick });
  return stats;
}

export function setAway<Player extends MazePlayer, World extends MazeArena<Player>>(
  world: World,
  seat: number,
  isAway: boolean,
  rules: SpawnRules<World, Player>,
): void {
  const player = playerAt(world, seat);
  if (!player) return;
  const hadVanished = player.vanishesAt !== undefined && player.vanishesAt <= world.tick && !player.onMaze;
  player.vanishesAt = isAway ? world.tick + (rules.modeOf(world).hasRivals ? rules.lingerTicks : 0) : undefined;
  if (isAway || !hadVanished || player.lives === 0) return;
  const { cell } = player.body;
  rules.spawnAt(world, player, rules.hasRoom(world, player, cell) ? cell : rules.findPlace(world, player));
}

/** Takes those who are away off the maze, and respawns the dead. */
export function updatePresence<Player extends MazePlayer, World extends MazeArena<Player>>(
  world: World,
  rules: SpawnRules<World, Player>,
): void {
  for (const player of world.players) {
    if (player.vanishesAt !== undefined) {
      if (world.tick >= player.vanishesAt) player.onMaze = false;
    } else if (!player.onMaze && player.lives > 0 && world.tick >= player.since + rules.downTicks) {
      rules.spawnAt(world, player, rules.findPlace(world, player));
    }
  }
}
