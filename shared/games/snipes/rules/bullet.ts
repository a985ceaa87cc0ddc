import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, ONE_CELL, overlaps, shifted } from "../../../grid/grid.ts";
import { dxOf, dyOf, type Heading, NONE, turned } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/event.ts";
import { freeSlot } from "../../../protocol/slots.ts";
import type { Course } from "../../../protocol/trajectory.ts";
import { bodyAt, playerAt } from "../../maze/rewind.ts";
import { GUNS, gunAt, reloadTicksAt } from "./guns.ts";
import { hitHive } from "./hive.ts";
import { isShielded, loseLife } from "./player.ts";
import { shootSnipe } from "./snipe.ts";
import { streakOf } from "./tracer.ts";
import { BULLET, PLAYER, SCORE } from "./tuning.ts";
import { type Arena, type Bullet, Gun, Happening, HIVE_MARK, type Player, type Snipe } from "./world.ts";

export const ownerOf = (bullet: Bullet): number => bullet.course.tag & 7;

export const gunOf = (course: Course): Gun => (course.tag >> 3) as Gun;

export const speedOf = (course: Course): number => GUNS[gunOf(course)].cellsPerTick;

export const isSpent = (course: Course, tick: number): boolean => tick >= course.start + BULLET.lifeTicks;

/** How many cells a bullet has flown by the end of a tick. */
export const cellsFlown = (course: Course, tick: number): number => (tick - course.start + 1) * speedOf(course);

/** A bullet so many cells along its course, with only walls in its way. */
export function bulletOn(maze: Maze, slot: number, course: Course, cells: number): Bullet {
  const bullet = { slot, course, cell: course.origin, heading: course.heading, flown: 0, behind: 0, hasHit: false };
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
    if (bullet?.course.tag === player.seat && bullet.course.start >= player.rapidUntil && !isSpent(bullet.course, tick))
      inFlight++;
  }
  if (gun === Gun.plain && inFlight >= BULLET.mostInFlight) return;

  for (const eighths of GUNS[gun].fan) {
    const heading = turned(aim, eighths);
    const course = { origin: muzzleOf(arena.maze, from, heading), heading, start: tick, tag: player.seat | (gun << 3) };
    const bullet = bulletOn(arena.maze, freeSlot(arena.bullets), course, 0);
    bullet.behind = player.input.behind;
    arena.bullets[bullet.slot] = bullet;
  }
  player.effort.shots += GUNS[gun].fan.length;
  player.reloadedAt = tick + reloadTicksAt(player, tick);
}

export function flyBullets(arena: Arena, targets: readonly Player[], events: GameEvent[]): void {
  for (const bullet of arena.bullets) {
    if (bullet && (isSpent(bullet.course, arena.tick) || fly(arena, bullet, targets, events)))
      arena.bullets[bullet.slot] = undefined;
  }
}

/** The tick at which its owner's screen has the other players while it flies its next cell. */
const tickSeen = ({ course, flown, behind }: Bullet): number =>
  course.start + Math.floor(flown / speedOf(course)) - behind;

/** Returns whether something stopped it. */
function fly(arena: Arena, bullet: Bullet, targets: readonly Player[], events: GameEvent[]): boolean {
  const owner = playerAt(arena, ownerOf(bullet));
  if (!owner) return true;

  const rivals = arena.mode === "versus" ? targets : undefined;
  const reach = cellsFlown(bullet.course, arena.tick);
  // The first test is where it lay, since a snipe or a player may have stepped onto it.
  for (let seenAt = tickSeen(bullet); ; bullet.flown++) {
    const hit = strikeOccupant(arena, bullet, owner) ?? (rivals && strikePlayer(arena, bullet, owner, rivals, seenAt));
    if (hit) {
      events.push(hit);
      if (hit.kind === Happening.playerShot) events.push(streakOf(arena.maze, bullet, hit.seat));
      if (!bullet.hasHit) owner.effort.hits++;
      bullet.hasHit = true;
      if (hit.kind !== Happening.snipeShot || !GUNS[gunOf(bullet.course)].pierces) return true;
    }
    if (bullet.flown >= reach) return false;
    seenAt = tickSeen(bullet);
    flyOneCell(arena.maze, bullet);
  }
}

function strikeOccupant(arena: Arena, bullet: Bullet, owner: Player): GameEvent | undefined {
  const occupant = arena.occupants[bullet.cell];
  if (!occupant) return undefined;
  if (occupant === HIVE_MARK) return hitHive(arena, bullet.cell, owner, GUNS[gunOf(bullet.course)].damage);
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
    return loseLife(arena, target, Happening.playerShot, owner.seat);
  }
  return undefined;
}
