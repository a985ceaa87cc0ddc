import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, ONE_CELL, overlaps, shifted } from "../../../grid/grid.ts";
import { dxOf, dyOf, type Heading, NONE, turned } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/event.ts";
import { freeSlot } from "../../../protocol/slots.ts";
import type { Trajectory } from "../../../protocol/trajectory.ts";
import { bodyAt, playerAt } from "../../maze/rewind.ts";
import { GUNS, gunAt, reloadTicksAt } from "./guns.ts";
import { hitHive } from "./hive.ts";
import { isShielded, loseLife } from "./player.ts";
import { shootSnipe } from "./snipe.ts";
import { tracerOf } from "./tracer.ts";
import { BULLET, PLAYER, SCORE } from "./tuning.ts";
import { type Arena, type Bullet, EventKind, Gun, HIVE_MARK, type Player, type Snipe } from "./world.ts";

export const ownerOf = (bullet: Bullet): number => bullet.trajectory.tag & 7;

export const gunOf = (trajectory: Trajectory): Gun => (trajectory.tag >> 3) as Gun;

export const speedOf = (trajectory: Trajectory): number => GUNS[gunOf(trajectory)].cellsPerTick;

export const isSpent = (trajectory: Trajectory, tick: number): boolean => tick >= trajectory.start + BULLET.lifeTicks;

/** How many cells a bullet has flown by the end of a tick. */
export const cellsFlown = (trajectory: Trajectory, tick: number): number =>
  (tick - trajectory.start + 1) * speedOf(trajectory);

/** A bullet so many cells along its trajectory, with only walls in its way. */
export function bulletOn(maze: Maze, slot: number, trajectory: Trajectory, cells: number): Bullet {
  const bullet = {
    slot,
    trajectory,
    cell: trajectory.origin,
    heading: trajectory.heading,
    flown: 0,
    lagTicks: 0,
    hasHit: false,
  };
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
  // The limit is the plain gun's: what a pick-up fired is not held against it.
  let inFlight = 0;
  for (const bullet of arena.bullets) {
    if (
      bullet?.trajectory.tag === player.seat &&
      bullet.trajectory.start >= player.rapidUntil &&
      !isSpent(bullet.trajectory, tick)
    )
      inFlight++;
  }
  if (gun === Gun.plain && inFlight >= BULLET.maxInFlight) return;

  for (const eighths of GUNS[gun].fan) {
    const heading = turned(aim, eighths);
    const trajectory = {
      origin: muzzleOf(arena.maze, from, heading),
      heading,
      start: tick,
      tag: player.seat | (gun << 3),
    };
    const bullet = bulletOn(arena.maze, freeSlot(arena.bullets), trajectory, 0);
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

/** The tick at which its owner's screen has the other players while it flies its next cell. */
const tickSeen = ({ trajectory, flown, lagTicks }: Bullet): number =>
  trajectory.start + Math.floor(flown / speedOf(trajectory)) - lagTicks;

/** Returns whether something stopped it. */
function fly(arena: Arena, bullet: Bullet, targets: readonly Player[], events: GameEvent[]): boolean {
  const owner = playerAt(arena, ownerOf(bullet));
  if (!owner) return true;

  const rivals = arena.mode === "versus" ? targets : undefined;
  const reach = cellsFlown(bullet.trajectory, arena.tick);
  // The first test is where it lay, since a snipe or a player may have stepped onto it.
  for (let seenAt = tickSeen(bullet); ; bullet.flown++) {
    const hit = strikeOccupant(arena, bullet, owner) ?? (rivals && strikePlayer(arena, bullet, owner, rivals, seenAt));
    if (hit) {
      events.push(hit);
      if (hit.kind === EventKind.playerShot) events.push(tracerOf(arena.maze, bullet, hit.seat));
      if (!bullet.hasHit) owner.levelStats.hits++;
      bullet.hasHit = true;
      if (hit.kind !== EventKind.snipeShot || !GUNS[gunOf(bullet.trajectory)].pierces) return true;
    }
    if (bullet.flown >= reach) return false;
    seenAt = tickSeen(bullet);
    flyOneCell(arena.maze, bullet);
  }
}

function strikeOccupant(arena: Arena, bullet: Bullet, owner: Player): GameEvent | undefined {
  const occupant = arena.occupants[bullet.cell];
  if (!occupant) return undefined;
  if (occupant === HIVE_MARK) return hitHive(arena, bullet.cell, owner, GUNS[gunOf(bullet.trajectory)].damage);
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
    if (target === owner || !target.onMaze || isShielded(target, arena.tick)) continue;
    const seen = bodyAt(arena, target, seenAt);
    if (!overlaps(arena.maze, seen.cell, PLAYER.size, bullet.cell, ONE_CELL)) continue;
    // They fall where they were hit, however far they have run since.
    target.body = seen;
    owner.score += SCORE.player;
    owner.playersShot++;
    return loseLife(arena, target, EventKind.playerShot, owner.seat);
  }
  return undefined;
}
