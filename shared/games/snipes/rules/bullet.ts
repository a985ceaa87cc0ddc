import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, ONE_CELL, overlaps, shifted } from "../../../grid/grid.ts";
import { dxOf, dyOf, type Heading, NONE, turned } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import type { GameEvent, Trajectory } from "../../../protocol/packing.ts";
import { freeSlot } from "../../../protocol/slots.ts";
import { playerAt } from "../../maze/player.ts";
import { bodyAt } from "../../maze/rewind.ts";
import { hitHive } from "./hive.ts";
import { isShielded, loseLife } from "./player.ts";
import { shootSnipe } from "./snipe.ts";
import { tracerOf } from "./tracer.ts";
import { BULLET, HIVE, PICKUP, PLAYER, SCORE } from "./tuning.ts";
import { type Arena, type Bullet, EventKind, Gun, HIVE_MARK, modeOf, type Player, type Snipe } from "./world.ts";

interface GunSpec {
  cellsPerTick: number;
  /** One bullet for each of these offsets from the aim, in steps of 45°. */
  fan: readonly number[];
  /** How many hits on a hive it counts for. */
  damage: number;
  pierces: boolean;
}

const PLAIN = { cellsPerTick: BULLET.cellsPerTick, fan: [0], damage: 1, pierces: false };

export const GUNS: Record<Gun, GunSpec> = {
  [Gun.plain]: PLAIN,
  [Gun.spread]: { ...PLAIN, fan: [-1, 0, 1] },
  [Gun.piercing]: { ...PLAIN, pierces: true },
  [Gun.heavy]: { ...PLAIN, cellsPerTick: 2, damage: HIVE.hitsToDestroy },
};

export const gunAt = (player: Player, tick: number): Gun => (tick < player.gunUntil ? player.gun : Gun.plain);

export const reloadTicksAt = (player: Player, tick: number): number =>
  tick < player.rapidUntil ? PICKUP.rapidReloadTicks : BULLET.reloadTicks;

export const isSpent = (trajectory: Trajectory, tick: number): boolean => tick >= trajectory.start + BULLET.lifeTicks;

/** The fields that determine a bullet's whole flight. */
export type Shot = Pick<Bullet, "slot" | "owner" | "gun" | "trajectory">;

export const speedOf = ({ gun }: Shot): number => GUNS[gun].cellsPerTick;

/** How many cells a bullet has flown by the end of a tick. */
export const cellsFlown = (shot: Shot, tick: number): number => (tick - shot.trajectory.start + 1) * speedOf(shot);

/** The bullet after it has flown so many cells, with only walls in its way. */
export function bulletOn(maze: Maze, { slot, owner, gun, trajectory }: Shot, cells: number): Bullet {
  const { origin: cell, heading } = trajectory;
  const bullet = { slot, owner, gun, trajectory, cell, heading, flown: 0, lagTicks: 0, hasHit: false };
  for (; bullet.flown < cells; bullet.flown++) flyOneCell(maze, bullet);
  return bullet;
}

/** A bullet starts on the sprite's own edge, so that a shot into an adjacent wall bounces like any other. */
export const muzzleOf = (maze: Maze, body: Cell, heading: Heading): Cell =>
  shifted(maze, body, Math.max(dxOf(heading), 0), dyOf(heading) + 1);

export function fireIfReady(arena: Arena, player: Player, from: Cell, tick: number): void {
  const aim = player.input.fire;
  if (aim === NONE || tick < player.reloadedAt) return;
  const gun = gunAt(player, tick);
  // Only plain bullets count toward the limit, not those that a pick-up fired.
  let inFlight = 0;
  for (const bullet of arena.bullets) {
    if (bullet?.owner !== player.seat || bullet.gun !== Gun.plain) continue;
    if (bullet.trajectory.start >= player.rapidUntil && !isSpent(bullet.trajectory, tick)) inFlight++;
  }
  if (gun === Gun.plain && inFlight >= BULLET.maxInFlight) return;

  for (const eighths of GUNS[gun].fan) {
    const heading = turned(aim, eighths);
    const trajectory = { origin: muzzleOf(arena.maze, from, heading), heading, start: tick };
    const bullet = bulletOn(arena.maze, { slot: freeSlot(arena.bullets), owner: player.seat, gun, trajectory }, 0);
    bullet.lagTicks = player.input.lagTicks;
    arena.bullets[bullet.slot] = bullet;
  }
  player.levelStats.shots += GUNS[gun].fan.length;
  player.reloadedAt = tick + reloadTicksAt(player, tick);
}

export function flyBullets(arena: Arena, targets: readonly Player[], events: GameEvent[]): void {
  for (const bullet of arena.bullets) {
    if (bullet && (isSpent(bullet.trajectory, arena.tick) || fly(arena, bullet, targets, events)))
      arena.bullets[bullet.slot] = undefined;
  }
}

/** Lag compensation: the tick at which the shooter's screen showed other players during the bullet's next cell. */
const tickSeen = (bullet: Bullet): number =>
  bullet.trajectory.start + Math.floor(bullet.flown / speedOf(bullet)) - bullet.lagTicks;

/** Returns whether something stopped it. */
function fly(arena: Arena, bullet: Bullet, targets: readonly Player[], events: GameEvent[]): boolean {
  const owner = playerAt(arena, bullet.owner);
  if (!owner) return true;

  const rivals = modeOf(arena).hasRivals ? targets : undefined;
  const reach = cellsFlown(bullet, arena.tick);
  // Its current cell is tested first, since a snipe or a player may have stepped onto it.
  for (let seenAt = tickSeen(bullet); ; bullet.flown++) {
    const hit = strikeOccupant(arena, bullet, owner) ?? (rivals && strikePlayer(arena, bullet, owner, rivals, seenAt));
    if (hit) {
      events.push(hit);
      if (hit.kind === EventKind.playerShot) events.push(tracerOf(arena.maze, bullet, hit.seat));
      if (!bullet.hasHit) owner.levelStats.hits++;
      bullet.hasHit = true;
      if (hit.kind !== EventKind.snipeShot || !GUNS[bullet.gun].pierces) return true;
    }
    if (bullet.flown >= reach) return false;
    seenAt = tickSeen(bullet);
    flyOneCell(arena.maze, bullet);
  }
}

function strikeOccupant(arena: Arena, bullet: Bullet, owner: Player): GameEvent | undefined {
  const occupant = arena.occupants[bullet.cell];
  if (!occupant) return undefined;
  if (occupant === HIVE_MARK) return hitHive(arena, bullet.cell, owner, GUNS[bullet.gun].damage);
  return shootSnipe(arena, arena.snipes[occupant - 1] as Snipe, bullet.cell, owner);
}

function strikePlayer(
  arena: Arena,
  bullet: Bullet,
  owner: Player,
  targets: readonly Player[],
  seenAt: number,
): GameEvent | undefined {
  for (const target of targets) {
    if (!modeOf(arena).isHostile(owner.seat, target.seat) || !target.onMaze || isShielded(target, arena.tick)) continue;
    const seen = bodyAt(arena, target, seenAt);
    if (!overlaps(arena.maze, seen.cell, PLAYER.size, bullet.cell, ONE_CELL)) continue;
    // The victim dies where the bullet hit, however far they have run since.
    target.body = seen;
    owner.score += SCORE.player;
    owner.playersShot++;
    return loseLife(arena, target, EventKind.playerShot, owner.seat);
  }
  return undefined;
}
