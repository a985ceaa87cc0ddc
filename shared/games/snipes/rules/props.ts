// Barrels and cracked walls.

import { type Cell, isInBlast, mark, nearestCellOf, ONE_CELL, overlaps, type Size } from "../../../grid/grid.ts";
import { inRoom, type Maze } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { between, chance } from "../../../random.ts";
import { playerAt } from "../../maze/player.ts";
import { hitHive, sizeOf } from "./hive.ts";
import { blastSnipes, hasRoomForSnipe } from "./snipe.ts";
import { BARREL, CRACKED_WALL } from "./tuning.ts";
import { type Arena, EventKind, type Player, PROP_MARK, type Prop, PropKind, type World } from "./world.ts";

export function sizeOfProp({ roomSize }: Maze, kind: PropKind): Size {
  if (kind === PropKind.barrel) return BARREL.size;
  return kind === PropKind.wallAcross ? { cols: roomSize.cols - 1, rows: 1 } : { cols: 1, rows: roomSize.rows - 1 };
}

export function addProp(
  arena: Arena,
  fields: Pick<Prop, "kind" | "cell"> & Partial<Prop>,
  slot = arena.props.length,
): void {
  const { kind, cell, hits = 0, explodesAt = 0, seat = 0 } = fields;
  arena.props[slot] = { kind, cell, hits, explodesAt, seat };
  mark(arena.maze, arena.occupants, cell, sizeOfProp(arena.maze, kind), PROP_MARK);
}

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

function remove(arena: Arena, slot: number, { kind, cell }: Prop): void {
  arena.props[slot] = undefined;
  mark(arena.maze, arena.occupants, cell, sizeOfProp(arena.maze, kind), 0);
}

function damageProp(
  arena: Arena,
  slot: number,
  hit: Cell,
  { seat }: Player,
  damage: number,
  events: GameEvent[],
): void {
  const prop = arena.props[slot] as Prop;
  if (prop.kind === PropKind.barrel) {
    if (prop.explodesAt === 0) arena.props[slot] = { ...prop, seat, explodesAt: arena.tick + BARREL.fuseTicks };
  } else if (prop.hits + damage < CRACKED_WALL.hitsToBreak) {
    arena.props[slot] = { ...prop, hits: prop.hits + damage };
    events.push({ kind: EventKind.wallHit, cell: hit, seat, detail: 0 });
  } else {
    remove(arena, slot, prop);
    events.push({ kind: EventKind.wallBroken, cell: prop.cell, seat, detail: prop.kind });
  }
}

export function hitProp(arena: Arena, cell: Cell, shooter: Player, damage: number, events: GameEvent[]): void {
  const { maze, props } = arena;
  const slot = props.findIndex(
    (prop) => prop && overlaps(maze, prop.cell, sizeOfProp(maze, prop.kind), cell, ONE_CELL),
  );
  damageProp(arena, slot, cell, shooter, damage, events);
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
    remove(arena, slot, barrel);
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
