import { type Cell, ONE_CELL, overlaps, stepped } from "../../../grid/grid.ts";
import type { Heading } from "../../../grid/heading.ts";
import { isWall, type Maze } from "../../../grid/maze.ts";
import type { GameEvent, Trajectory } from "../../../protocol/packing.ts";
import type { Side } from "../../../protocol/sides.ts";
import { freeSlot } from "../../../protocol/slots.ts";
import { isShielded, loseLife } from "./player.ts";
import { PLAYER, SPEAR } from "./tuning.ts";
import { type Arena, EventKind, type Player, PROP_MARK, spares } from "./world.ts";

/** A spear has no state besides its trajectory. */
export const spearCell = (maze: Maze, { origin, heading, start }: Trajectory, tick: number): Cell =>
  stepped(maze, origin, heading, Math.floor((tick - start) / SPEAR.ticksPerCell));

export function throwSpear(arena: Arena, origin: Cell, heading: Heading, side?: Side): void {
  if (!isWall(arena.maze, origin)) arena.spears[freeSlot(arena.spears)] = { origin, heading, start: arena.tick, side };
}

/** A spear ends at a wall, a prop or a player, and passes over everything else. */
export function flySpears(arena: Arena, targets: readonly Player[], events: GameEvent[]): void {
  const { maze, spears, tick } = arena;
  for (let slot = 0; slot < spears.length; slot++) {
    const spear = spears[slot];
    if (!spear) continue;
    const cell = spearCell(maze, spear, tick);
    const isOver = isWall(maze, cell) || arena.occupants[cell] === PROP_MARK || tick >= spear.start + SPEAR.lifeTicks;
    const victim = isOver
      ? undefined
      : targets.find(
          (target) =>
            target.onMaze && !spares(spear, target) && overlaps(maze, target.body.cell, PLAYER.size, cell, ONE_CELL),
        );
    if (victim && !isShielded(victim, tick)) events.push(loseLife(arena, victim, EventKind.playerSpeared, 0));
    if (victim || isOver) spears[slot] = undefined;
  }
}
