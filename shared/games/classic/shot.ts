import { flyOneCell } from "../../grid/flight.ts";
import { type Cell, ONE_CELL, overlaps, shifted } from "../../grid/grid.ts";
import { directionOf, dxOf, dyOf, type Heading } from "../../grid/heading.ts";
import { isWall, type Maze } from "../../grid/maze.ts";
import type { GameEvent } from "../../protocol/packing.ts";
import { filled, freeSlot } from "../../protocol/slots.ts";
import { playerAt } from "../maze/player.ts";
import { bodyAt } from "../maze/rewind.ts";
import { isLongStep } from "./collision.ts";
import { killHive, killPlayer, killSnipe } from "./explosion.ts";
import { PLAYER, SHOTS } from "./tuning.ts";
import { type Arena, EventKind, HIVE_MARK, modeOf, NOBODY, type Player, type Shot } from "./world.ts";

/** Returns whether there was room for it. */
export function launch(arena: Arena, shot: Shot): boolean {
  const others = arena.players.filter(({ hasLeft }) => !hasLeft).length - 1;
  if (isWall(arena.maze, shot.cell) || filled(arena.shots).length >= SHOTS.max + SHOTS.moreEachPlayer * others)
    return false;
  arena.shots[freeSlot(arena.shots)] = shot;
  return true;
}

/** One tick of flight. Returns false if a wall ends it, or if `stops` returns true at a cell on the way. */
export function flyOneStep(maze: Maze, shot: Shot, stops?: () => boolean): boolean {
  const { cell, heading } = shot;
  shot.at++;
  flyOneCell(maze, shot);
  if (shot.heading === heading && isLongStep(maze, cell, heading)) {
    if (stops?.()) return false;
    const further = shifted(maze, shot.cell, dxOf(heading), 0);
    if (isWall(maze, further)) shot.heading = directionOf(-dxOf(heading), dyOf(heading)) as Heading;
    else shot.cell = further;
  }
  if (shot.heading !== heading && shot.bounces-- === 0) return false;
  return !stops?.();
}

export function flyShots(arena: Arena, targets: readonly Player[], events: GameEvent[]): void {
  const { shots } = arena;
  const slotsByCell = new Map<Cell, number>();
  for (const [slot, shot] of shots.entries()) if (shot) slotsByCell.set(shot.cell, slot);

  const meetsShot = (shot: Shot): boolean => {
    const slot = slotsByCell.get(shot.cell) ?? -1;
    if (!shots[slot] || shots[slot] === shot) return false;
    shots[slot] = undefined;
    return true;
  };

  for (const [slot, shot] of shots.entries()) {
    if (!shot) continue;
    const stops = () =>
      strikeOccupant(arena, shot, events) || strikePlayer(arena, shot, targets, shot.at - 1, events) || meetsShot(shot);
    // Something may have stepped onto it. Its owner, who walks right behind it, does not count.
    const others = targets.filter(({ seat }) => seat !== shot.owner);
    let flies = !(
      strikeOccupant(arena, shot, events) ||
      strikePlayer(arena, shot, others, shot.at, events) ||
      meetsShot(shot)
    );
    slotsByCell.delete(shot.cell);
    while (flies && shot.at < arena.tick) {
      const { heading } = shot;
      flies = flyOneStep(arena.maze, shot, stops);
      if (flies && shot.heading !== heading)
        events.push({ kind: EventKind.bounced, cell: shot.cell, seat: shot.owner, detail: 0 });
    }
    if (flies) slotsByCell.set(shot.cell, slot);
    else shots[slot] = undefined;
  }
}

function strikeOccupant(arena: Arena, { cell, owner }: Shot, events: GameEvent[]): boolean {
  const occupant = arena.occupants[cell];
  if (!occupant) return false;
  const snipe = arena.snipes[occupant - 1];
  const by = playerAt(arena, owner);
  if (snipe) events.push(killSnipe(arena, snipe, cell, by));
  else if (occupant === HIVE_MARK && (by || !arena.skill.hivesResistSpears)) events.push(killHive(arena, cell, by));
  return true;
}

function strikePlayer(
  arena: Arena,
  shot: Shot,
  targets: readonly Player[],
  tick: number,
  events: GameEvent[],
): boolean {
  for (const target of targets) {
    const isOwn = target.seat === shot.owner;
    const canHurt = isOwn || shot.owner === NOBODY || modeOf(arena).isHostile(shot.owner, target.seat);
    if (!target.onMaze || !canHurt) continue;
    const { cell } = bodyAt(arena, target, isOwn ? tick : tick - shot.lagTicks);
    if (!overlaps(arena.maze, cell, PLAYER.size, shot.cell, ONE_CELL)) continue;
    events.push(killPlayer(arena, target, EventKind.playerShot, playerAt(arena, shot.owner)));
    return true;
  }
  return false;
}
