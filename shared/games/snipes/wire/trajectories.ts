// How each moving thing is written as a course, beside how it is read back.
// A course is rewritten only when reading it would no longer give the truth.

import { stepped } from "../../../grid/grid.ts";
import { Heading, NONE } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { REWIND_TICKS } from "../../../protocol/input.ts";
import type { CourseForm } from "../../../protocol/slots.ts";
import { type Course, NO_COURSE, packCourse, unpackCourse } from "../../../protocol/trajectory.ts";
import { bodyAt, remember } from "../../maze/rewind.ts";
import { BREEDS } from "../rules/breeds.ts";
import { bulletOn, cellsFlown, isSpent, ownerOf } from "../rules/bullet.ts";
import { reloadTicksAt } from "../rules/guns.ts";
import { stride } from "../rules/walking.ts";
import type { Arena, Body, Bullet, Player, Snipe, SnipeKind } from "../rules/world.ts";

type Moment = Pick<Arena, "maze" | "tick">;

export function readSnipe({ maze, tick }: Moment, slot: number, packed: number): Snipe | undefined {
  if (packed === NO_COURSE) return undefined;
  const { origin, heading, start, tag } = unpackCourse(packed, tick);
  const { stepTicks } = BREEDS[tag as SnipeKind];
  const steps = Math.floor((tick - start) / stepTicks);
  const stepsAt = start + (steps + 1) * stepTicks;
  return { slot, kind: tag as SnipeKind, cell: stepped(maze, origin, heading, steps), heading, stepsAt };
}

export const SNIPE_COURSE: CourseForm<Moment, Snipe> = {
  fresh: ({ cell, heading, stepsAt, kind }) =>
    packCourse({ origin: cell, heading, start: stepsAt - BREEDS[kind].stepTicks, tag: kind }),

  holds({ maze }, sent, snipe) {
    if (!snipe) return false;
    // It is not looked at again before its next step, so the course must last until then.
    const read = readSnipe({ maze, tick: snipe.stepsAt - 1 }, snipe.slot, sent);
    return (
      read?.cell === snipe.cell &&
      read.heading === snipe.heading &&
      read.stepsAt === snipe.stepsAt &&
      read.kind === snipe.kind
    );
  },
};

export function readBullet({ maze, tick }: Moment, slot: number, packed: number): Bullet | undefined {
  const course = unpackCourse(packed, tick);
  if (packed === NO_COURSE || isSpent(course, tick)) return undefined;
  return bulletOn(maze, slot, course, cellsFlown(course, tick));
}

export const BULLET_COURSE: CourseForm<Moment, Bullet> = {
  fresh: (bullet) => packCourse(bullet.course),
  // Readers can tell that a bullet ran out of time; only a hit is news.
  holds: ({ tick }, sent, bullet) => !bullet && isSpent(unpackCourse(sent, tick), tick),
};

export const readSpear = ({ tick }: Moment, packed: number): Course | undefined =>
  packed === NO_COURSE ? undefined : unpackCourse(packed, tick);

export const SPEAR_COURSE: CourseForm<Moment, Course> = { fresh: packCourse, holds: () => false };

/** A player's tag: this bit, plus the row step counted from -1. */
const WALKING = 4;
/** A reader replays a walk from its start, so a long one is started afresh. */
const LONGEST_WALK_TICKS = 64;

const onlyWalls = (): boolean => false;

/** A player's course, and what it reads as at a tick. */
interface Walk {
  packed: number;
  tick: number;
  body: Body;
}

function startOfWalk(packed: number, now: number): Walk {
  const { origin, start, tag } = unpackCourse(packed, now);
  return { packed, tick: start, body: { cell: origin, rowStep: (tag % WALKING) - 1 } };
}

/** Follows a walk up to a tick. Returns how long it has then lasted; standing still does not count. */
function follow(maze: Maze, walk: Walk, tick: number): number {
  const { heading, start, tag } = unpackCourse(walk.packed, walk.tick);
  if (tag < WALKING) return 0;
  for (; walk.tick < tick; walk.tick++) walk.body = stride(maze, walk.body, heading, onlyWalls);
  return tick - start;
}

/** Sets the player's body, and the trail: as much as the course covers, and any ticks since the last read. */
export function readWalk({ maze, tick }: Moment, player: Player, packed: number, lastRead = tick): void {
  const walk = startOfWalk(packed, tick);
  for (let at = Math.max(Math.min(walk.tick, lastRead + 1), tick - REWIND_TICKS); at <= tick; at++) {
    follow(maze, walk, at);
    remember(player, at, walk.body);
  }
  player.body = walk.body;
}

/** The writer follows each walk a step at a time, rather than from its start at every tick. */
const walks = new WeakMap<Player, Walk>();

function leadsTo(arena: Arena, walk: Walk, { cell, rowStep }: Body): boolean {
  const isRecent = walk.tick >= arena.levelStart && follow(arena.maze, walk, arena.tick) < LONGEST_WALK_TICKS;
  return isRecent && walk.body.cell === cell && walk.body.rowStep === rowStep;
}

export function writeWalk(arena: Arena, player: Player, packed: number): number {
  const sent = walks.get(player);
  if (sent?.packed === packed && leadsTo(arena, sent, player.body)) return packed;
  // A course from where the keys took hold also tells of steps that late keys rewrote, or that no patch has shown.
  const keyedAt = Math.max(player.input.tick - 1, player.since, arena.tick - REWIND_TICKS);
  const mending = keyedAt < arena.tick ? walkFrom(arena, player, keyedAt) : undefined;
  const walk = mending && leadsTo(arena, mending, player.body) ? mending : walkFrom(arena, player, arena.tick);
  walks.set(player, walk);
  return walk.packed;
}

function walkFrom(arena: Arena, player: Player, start: number): Walk {
  const move = player.onMaze ? player.input.move : NONE;
  const body = move === NONE ? player.body : bodyAt(arena, player, start);
  const tag = (move === NONE ? 0 : WALKING) + body.rowStep + 1;
  return {
    packed: packCourse({ origin: body.cell, heading: move === NONE ? Heading.up : move, start, tag }),
    tick: start,
    body,
  };
}

/** A gun's state follows from its latest bullet, for as long as that flies. */
export function reloadedByBullets({ bullets }: Arena, player: Player): number {
  let reloadedAt = 0;
  for (const bullet of bullets) {
    if (!bullet || ownerOf(bullet) !== player.seat) continue;
    reloadedAt = Math.max(reloadedAt, bullet.course.start + reloadTicksAt(player, bullet.course.start));
  }
  return reloadedAt;
}
