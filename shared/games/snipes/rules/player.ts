import { type Cell, markUnder, overlaps, type Size, shifted } from "../../../grid/grid.ts";
import { REWIND_TICKS } from "../../../protocol/input.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { newMazePlayer } from "../../maze/player.ts";
import { die } from "../../maze/presence.ts";
import { bodyAt, spawn } from "../../maze/rewind.ts";
import { PLAYER } from "./tuning.ts";
import { sprintOf, UPGRADES } from "./upgrades.ts";
import { walk } from "./walking.ts";
import { type Arena, type Body, Gun, isSolid, type Player } from "./world.ts";

export function newPlayer(seat: number, firingEndsShield = false): Player {
  return {
    gun: Gun.plain,
    gunUntil: 0,
    rapidUntil: 0,
    shieldUntil: 0,
    levelStats: { shots: 0, hits: 0, killsBefore: 0 },
    accuracy: 0,
    levelKills: 0,
    upgrades: UPGRADES.map(() => 0),
    picks: 0,
    offeredAt: -1,
    ramReadyAt: 0,
    isOnTeleporter: false,
    readsUntil: 0,
    isEscort: false,
    firingEndsShield,
    deaths: 0,
    accidents: 0,
    streak: 0,
    shotBy: undefined,
    // Last, since V8 would make every access slow if so many fields were added after it.
    ...newMazePlayer(seat, PLAYER.lives, { cell: 0, rowStep: 0 }),
  };
}

export const spawnAt = (arena: Arena, player: Player, cell: Cell): void => spawn(arena, player, { cell, rowStep: 0 });

/** On the middle row, which a player shoots sideways from and snipes head for. */
export const centreOf = (arena: Arena, player: Player): Cell => shifted(arena.maze, player.body.cell, 0, 1);

export function isShielded({ since, shieldUntil, firingEndsShield, reloadedAt }: Player, tick: number): boolean {
  const isNew = tick < since + PLAYER.wipeTicks + PLAYER.shieldTicks;
  return (isNew && !(firingEndsShield && reloadedAt > since)) || tick < shieldUntil;
}

/** Whether a hive, a prop or another player stands where this one would. */
export function isBlocked(arena: Arena, player: Player, cell: Cell): boolean {
  if (isSolid(markUnder(arena.maze, arena.occupants, cell, PLAYER.size))) return true;
  return arena.players.some(
    (other) =>
      other !== player && other.onMaze && overlaps(arena.maze, cell, PLAYER.size, other.body.cell, PLAYER.size),
  );
}

export const nextBody = (arena: Arena, player: Player, body: Body, tick: number): Body =>
  walk(arena.maze, body, player.input.move, sprintOf(player), tick, (cell) => isBlocked(arena, player, cell));

/** A late input may have moved the player over a thing between two ticks, so the steps since `from` count too. */
export function hasTouched(arena: Arena, player: Player, cell: Cell, size: Size, from: number): boolean {
  const earliest = Math.max(player.input.tick, arena.tick - REWIND_TICKS, from);
  for (let at = Math.min(earliest, arena.tick); at <= arena.tick; at++) {
    if (overlaps(arena.maze, bodyAt(arena, player, at).cell, PLAYER.size, cell, size)) return true;
  }
  return false;
}

export function loseLife(arena: Arena, player: Player, kind: number, detail: number): GameEvent {
  die(arena, player);
  return { kind, cell: player.body.cell, seat: player.seat, detail };
}
