import { type Cell, mark, ONE_CELL, overlaps, type Size, shifted } from "../../grid/grid.ts";
import { dxOf } from "../../grid/heading.ts";
import type { GameEvent } from "../../protocol/packing.ts";
import { freeSlot } from "../../protocol/slots.ts";
import { creditShot } from "../maze/player.ts";
import { die } from "../maze/presence.ts";
import { addSnipe, removeSnipe } from "./collision.ts";
import { GHOST, HIVE, PLAYER, SCORE, SNIPE } from "./tuning.ts";
import {
  type Arena,
  EventKind,
  EXPLOSION_MARK,
  type Explosion,
  type Hive,
  modeOf,
  NOBODY,
  type Player,
  type Snipe,
  Victim,
} from "./world.ts";

export const EXPLOSIONS: Record<Victim, { size: Size; ticks: number }> = {
  [Victim.snipe]: { size: SNIPE.size, ticks: 5 },
  [Victim.ghost]: { size: ONE_CELL, ticks: 3 },
  [Victim.hive]: { size: HIVE.size, ticks: 5 },
  [Victim.player]: { size: PLAYER.size, ticks: 11 },
};

export const isBurntOut = ({ victim, start }: Explosion, tick: number): boolean =>
  tick >= start + EXPLOSIONS[victim].ticks;

export function addExplosion(arena: Arena, explosion: Explosion, slot = freeSlot(arena.explosions)): void {
  arena.explosions[slot] = explosion;
  mark(arena.maze, arena.occupants, explosion.cell, EXPLOSIONS[explosion.victim].size, EXPLOSION_MARK);
}

const explode = (arena: Arena, cell: Cell, victim: Victim): void =>
  addExplosion(arena, { cell, victim, start: arena.tick });

export function clearExplosions(arena: Arena): void {
  for (const [slot, explosion] of arena.explosions.entries()) {
    if (!explosion || !isBurntOut(explosion, arena.tick)) continue;
    arena.explosions[slot] = undefined;
    mark(arena.maze, arena.occupants, explosion.cell, EXPLOSIONS[explosion.victim].size, 0);
  }
}

const killEvent = (kind: number, cell: Cell, by?: Player): GameEvent => ({
  kind,
  cell,
  seat: 0,
  detail: by?.seat ?? NOBODY,
});

/** The arrow leads, so a snipe that is heading left has its face on the right. */
export const faceOf = ({ maze }: Arena, { cell, heading }: Snipe): Cell =>
  shifted(maze, cell, dxOf(heading) < 0 ? 1 : 0, 0);

export function killSnipe(arena: Arena, snipe: Snipe, hit: Cell, by?: Player): GameEvent {
  const { isGhost, cell } = snipe;
  const face = faceOf(arena, snipe);
  removeSnipe(arena, snipe);
  if (!isGhost && arena.skill.blastOdds > 0 && hit !== face)
    addSnipe(arena, { ...snipe, isGhost: true, cell: face, actsAt: arena.tick + GHOST.firstTicks });
  else explode(arena, cell, isGhost ? Victim.ghost : Victim.snipe);

  arena[isGhost ? "ghostsDestroyed" : "snipesDestroyed"]++;
  if (by) {
    by.score += SCORE.snipe;
    by.kills++;
  }
  return killEvent(isGhost ? EventKind.ghostDied : EventKind.snipeDied, cell, by);
}

export function killHive(arena: Arena, hit: Cell, by?: Player): GameEvent {
  const hive = arena.hives.find(({ cell }) => overlaps(arena.maze, cell, HIVE.size, hit, ONE_CELL)) as Hive;
  arena.hives = arena.hives.filter((other) => other !== hive);
  explode(arena, hive.cell, Victim.hive);
  if (by) {
    by.score += SCORE.hive;
    by.hives++;
  }
  return killEvent(EventKind.hiveDied, hive.cell, by);
}

export function killPlayer(arena: Arena, player: Player, kind: number, by?: Player): GameEvent {
  die(arena, player);
  modeOf(arena).onDeath(player);
  explode(arena, player.body.cell, Victim.player);
  if (by && by !== player) creditShot(by, player, SCORE.player);
  return { ...killEvent(kind, player.body.cell, by), seat: player.seat };
}
