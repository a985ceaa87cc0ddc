import { type Cell, shifted, stepped } from "../../grid/grid.ts";
import { dxOf, dyOf, type Heading, isDiagonal, NONE } from "../../grid/heading.ts";
import type { Maze } from "../../grid/maze.ts";
import { between, seeded } from "../../random.ts";
import { newMazePlayer } from "../maze/player.ts";
import type { MovementRules } from "../maze/rewind.ts";
import { canStep, isFree, stepFrom } from "./collision.ts";
import { launch } from "./shot.ts";
import { PLAYER, SHOTS } from "./tuning.ts";
import type { Arena, Body, Player } from "./world.ts";

/** Offsets from the player's top-left cell, by heading. */
const MUZZLE_COLS = [0, 2, 2, 2, 1, -1, -1, -1] as const;
const MUZZLE_ROWS = [-1, -1, 0, 2, 2, 2, 0, -1] as const;

export const muzzleOf = (maze: Maze, body: Cell, aim: Heading): Cell =>
  shifted(maze, body, MUZZLE_COLS[aim], MUZZLE_ROWS[aim]);

export const standingAt = (cell: Cell): Body => ({ cell, steppedAt: -PLAYER.stepTicks });

export const newPlayer = (seat: number, lives: number): Player => newMazePlayer(seat, lives, standingAt(0));

/** As much of a blocked step as can be taken. */
function slide(arena: Arena, player: Player, from: Cell, move: Heading): Cell {
  const { maze } = arena;
  const parts = [stepped(maze, from, move), shifted(maze, from, dxOf(move), 0), shifted(maze, from, 0, dyOf(move))];
  return parts.find((cell) => isFree(arena, cell, PLAYER.size, player)) ?? from;
}

export const MOVEMENT: MovementRules<Arena, Player> = {
  next(arena, player, body, tick) {
    const { move, run } = player.input;
    if (move === NONE || body.isShocked || (!run && tick < body.steppedAt + PLAYER.stepTicks)) return body;
    if (canStep(arena, body.cell, move, PLAYER.size, player))
      return { cell: stepFrom(arena.maze, body.cell, move), steppedAt: tick };
    if (arena.skill.isElectric) return { ...body, isShocked: true };
    const cell = slide(arena, player, body.cell, move);
    return cell === body.cell ? body : { cell, steppedAt: tick };
  },

  isBlocked: (arena, player, { cell }) => !isFree(arena, cell, PLAYER.size, player),

  fire(arena, player, { cell }, tick) {
    const { fire, run, lagTicks } = player.input;
    if (fire === NONE || run || tick < player.reloadedAt) return;
    // Seeded from what a client knows too, so that it can predict the bounces.
    const random = seeded(arena.maze.seed + tick * 8 + player.seat);
    const bounces = arena.skill.bounces && isDiagonal(fire) ? between(random, 1, SHOTS.maxBounces) : 0;
    const bullet = {
      cell: muzzleOf(arena.maze, cell, fire),
      heading: fire,
      owner: player.seat,
      bounces,
      at: tick,
      lagTicks,
    };
    if (launch(arena, bullet)) player.reloadedAt = tick + PLAYER.reloadTicks;
  },
};
