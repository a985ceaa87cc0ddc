import { type Cell, markUnder, overlaps, shifted } from "../../../grid/grid.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { newMazePlayer } from "../../maze/player.ts";
import { die } from "../../maze/presence.ts";
import { spawn } from "../../maze/rewind.ts";
import { PLAYER } from "./tuning.ts";
import { stepBody } from "./walking.ts";
import { type Arena, type Body, Gun, HIVE_MARK, modeOf, type Player } from "./world.ts";

export function newPlayer(seat: number): Player {
  return {
    ...newMazePlayer(seat, PLAYER.lives, { cell: 0, rowStep: 0 }),
    gun: Gun.plain,
    gunUntil: 0,
    rapidUntil: 0,
    shieldUntil: 0,
    levelStats: { shots: 0, hits: 0, killsBefore: 0 },
    accuracy: 0,
    levelKills: 0,
  };
}

export const spawnAt = (arena: Arena, player: Player, cell: Cell): void => spawn(arena, player, { cell, rowStep: 0 });

/** On the middle row, which a player shoots sideways from and snipes head for. */
export const centreOf = (arena: Arena, player: Player): Cell => shifted(arena.maze, player.body.cell, 0, 1);

export const isShielded = (player: Player, tick: number): boolean =>
  tick < player.since + PLAYER.wipeTicks + PLAYER.shieldTicks || tick < player.shieldUntil;

/** Whether a hive or another player stands where this one would. */
export function isBlocked(arena: Arena, player: Player, cell: Cell): boolean {
  if (markUnder(arena.maze, arena.occupants, cell, PLAYER.size) === HIVE_MARK) return true;
  return arena.players.some(
    (other) =>
      other !== player && other.onMaze && overlaps(arena.maze, cell, PLAYER.size, other.body.cell, PLAYER.size),
  );
}

export const nextBody = (arena: Arena, player: Player, body: Body): Body =>
  stepBody(arena.maze, body, player.input.move, (cell) => isBlocked(arena, player, cell));

export function loseLife(arena: Arena, player: Player, kind: number, detail: number): GameEvent {
  die(arena, modeOf(arena), player);
  return { kind, cell: player.body.cell, seat: player.seat, detail };
}
