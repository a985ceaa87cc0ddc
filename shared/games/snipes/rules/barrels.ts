import { type Cell, isInBlast, nearestCellOf, type Size } from "../../../grid/grid.ts";
import { inRoom } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { between, chance } from "../../../random.ts";
import { playerAt } from "../../maze/player.ts";
import { hitHive, sizeOf } from "./hive.ts";
import { addProp, damageProp, removeProp, sizeOfProp } from "./props.ts";
import { blastSnipes, hasRoomForSnipe } from "./snipe.ts";
import { BARREL } from "./tuning.ts";
import { type Arena, EventKind, PropKind, type World } from "./world.ts";

/** Barrels stand in short rows along a room's top or bottom, near enough to set one another off. */
export function placeBarrels(world: World): void {
  const { maze, random } = world;
  const { cols, rows } = maze.roomSize;
  for (const room of maze.doors.keys()) {
    if (!chance(random, BARREL.roomShare)) continue;
    const row = chance(random, 0.5) ? 1 : rows - 1;
    for (let col = between(random, 2, 6); col < cols - 2; col += between(random, 5, 9)) {
      const cell = inRoom(maze, room, col, row);
      if (hasRoomForSnipe(world, cell)) addProp(world, { kind: PropKind.barrel, cell });
    }
  }
}

/** A blast kills snipes, hurts hives, breaks cracked walls and lights other barrels. It spares players. */
export function explodeBarrels(arena: Arena, events: GameEvent[]): void {
  const { maze, props } = arena;
  for (let slot = 0; slot < props.length; slot++) {
    const barrel = props[slot];
    const lighter = barrel?.explodesAt === arena.tick && playerAt(arena, barrel.seat);
    if (!lighter) continue;
    const reaches = (cell: Cell, size: Size) =>
      isInBlast(maze, barrel.cell, BARREL.blastCols, nearestCellOf(maze, cell, size, barrel.cell));
    removeProp(arena, slot, barrel);
    events.push({ kind: EventKind.barrelExploded, cell: barrel.cell, seat: barrel.seat, detail: 0 });
    blastSnipes(arena, barrel.cell, BARREL.blastCols, lighter, events);
    for (const hive of arena.hives.filter((hive) => reaches(hive.cell, sizeOf(hive))).sort((a, b) => a.id - b.id))
      hitHive(arena, hive.cell, lighter, events, BARREL.damage);
    for (const [other, prop] of props.entries()) {
      if (prop && reaches(prop.cell, sizeOfProp(maze, prop.kind)))
        damageProp(arena, other, prop.cell, lighter, BARREL.damage, events);
    }
  }
}
