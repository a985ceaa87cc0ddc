// Players who die, leave or lose their connection, and who come back.

import type { Cell } from "../../grid/grid.ts";
import type { Refunds, Snapshot } from "../../match/game.ts";
import type { MazeMode } from "./mode.ts";
import { type MazeArena, type MazePlayer, playerAt } from "./player.ts";

/** Where and when one game puts a player on the maze. */
export interface SpawnRules<World, Player> {
  /** From a death to the respawn. */
  downTicks: number;
  /** How long a dropped player stays where rivals can shoot them, so that dropping is no way to dodge. */
  lingerTicks: number;
  /** After a protected return, the next is so long in coming. Otherwise dropping again and again would be a shield. */
  safeReturnTicks: number;
  modeOf(world: World): MazeMode;
  hasRoom(world: World, player: Player, cell: Cell): boolean;
  /** Whether a player who spawns there is out of danger for a moment. */
  isSafe(world: World, player: Player, cell: Cell): boolean;
  findPlace(world: World, player: Player): Cell;
  spawnAt(world: World, player: Player, cell: Cell): void;
}

/** What it costs is for the mode's `onDeath` to say. */
export function die({ tick }: Snapshot, player: MazePlayer): void {
  player.onMaze = false;
  player.since = tick;
  player.diedAt = tick;
}

export function removePlayer(arena: MazeArena, seat: number): void {
  const player = playerAt(arena, seat);
  if (player) Object.assign(player, { hasLeft: true, onMaze: false, lives: 0, since: arena.tick });
}

/** Whether no player has another to shoot at. */
export const isPeaceful = (arena: MazeArena, mode: MazeMode): boolean => !mode.hasRivals || arena.players.length === 1;

export const refundsIn = <World extends MazeArena>(modeOf: (world: World) => MazeMode): Refunds<World> => ({
  isAllowed: (world) => isPeaceful(world, modeOf(world)),
  diedAt: (world, seat) => playerAt(world, seat)?.diedAt ?? -1,
  giveBackLife(world, seat) {
    const player = playerAt(world, seat);
    if (player) player.lives++;
  },
});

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
  // One who was dead respawns as usual.
  if (isAway || !hadVanished || player.lives === 0 || player.diedAt >= player.since) return;
  const { body, since } = player;
  const isProtected = world.tick >= player.safeReturnAt;
  const canStay = isProtected ? rules.isSafe(world, player, body.cell) : rules.hasRoom(world, player, body.cell);
  rules.spawnAt(world, player, canStay ? body.cell : rules.findPlace(world, player));
  if (isProtected) player.safeReturnAt = world.tick + rules.safeReturnTicks;
  // A shield runs from `since`.
  else player.since = since;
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
