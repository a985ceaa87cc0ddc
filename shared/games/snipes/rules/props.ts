// Barrels and cracked walls.

import { type Cell, mark, ONE_CELL, overlaps, type Size } from "../../../grid/grid.ts";
import type { Maze } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { BARREL, CRACKED_WALL } from "./tuning.ts";
import { type Arena, EventKind, type Player, PROP_MARK, type Prop, PropKind } from "./world.ts";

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

/** Breaks the props in an area. A barrel is flattened, and does not explode. */
export function crushProps(arena: Arena, cell: Cell, size: Size, events: GameEvent[]): void {
  for (const [slot, prop] of arena.props.entries()) {
    if (!prop || !overlaps(arena.maze, cell, size, prop.cell, sizeOfProp(arena.maze, prop.kind))) continue;
    removeProp(arena, slot, prop);
    events.push({ kind: EventKind.wallBroken, cell: prop.cell, seat: 0, detail: prop.kind });
  }
}

export function removeProp(arena: Arena, slot: number, { kind, cell }: Prop): void {
  arena.props[slot] = undefined;
  mark(arena.maze, arena.occupants, cell, sizeOfProp(arena.maze, kind), 0);
}

export function damageProp(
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
    removeProp(arena, slot, prop);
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
