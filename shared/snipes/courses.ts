// How each moving thing is written as a course, beside how it is read back.
// A course is rewritten only when reading it would no longer give the truth.

import { stepped } from "../grid/grid.ts";
import { Heading, NONE } from "../grid/heading.ts";
import { NO_COURSE, packCourse, unpackCourse } from "../protocol/course.ts";
import type { CourseForm } from "../protocol/slots.ts";
import { bulletOn, cellsFlown, isSpent, ownerOf } from "./bullet.ts";
import { stride } from "./stride.ts";
import { BULLET, SNIPE } from "./tuning.ts";
import type { Arena, Body, Bullet, Player, Snipe, SnipeKind } from "./world.ts";

type Moment = Pick<Arena, "maze" | "tick">;

export function readSnipe({ maze, tick }: Moment, slot: number, packed: number): Snipe | undefined {
  if (packed === NO_COURSE) return undefined;
  const { origin, heading, start, tag } = unpackCourse(packed, tick);
  const steps = Math.floor((tick - start) / SNIPE.stepTicks);
  const stepsAt = start + (steps + 1) * SNIPE.stepTicks;
  return { slot, kind: tag as SnipeKind, cell: stepped(maze, origin, heading, steps), heading, stepsAt };
}

export const SNIPE_COURSE: CourseForm<Moment, Snipe> = {
  fresh: ({ cell, heading, stepsAt, kind }) =>
    packCourse({ origin: cell, heading, start: stepsAt - SNIPE.stepTicks, tag: kind }),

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

/** A player's tag: this bit, plus the row step counted from -1. */
const WALKING = 4;
/** A reader replays a walk from its start, so a long one is started afresh. */
const LONGEST_WALK_TICKS = 64;

const onlyWalls = (): boolean => false;

/** A player's course, and what it reads as at a tick. */
export interface Walk {
  packed: number;
  tick: number;
  body: Body;
}

export function startOfWalk(packed: number, now: number): Walk {
  const { origin, start, tag } = unpackCourse(packed, now);
  return { packed, tick: start, body: { cell: origin, rowStep: (tag % WALKING) - 1 } };
}

/** Follows a walk to the present. Returns how long it has lasted; standing still does not count. */
export function followWalk({ maze, tick }: Moment, walk: Walk): number {
  const { heading, start, tag } = unpackCourse(walk.packed, walk.tick);
  if (tag < WALKING) return 0;
  for (; walk.tick < tick; walk.tick++) walk.body = stride(maze, walk.body, heading, onlyWalls);
  return tick - start;
}

/** The writer follows each walk a step at a time, rather than from its start at every tick. */
const walks = new WeakMap<Player, Walk>();

export function writeBody(now: Arena, player: Player, packed: number): number {
  const walk = walks.get(player);
  const { cell, rowStep } = player.body;
  const isCurrent =
    walk?.packed === packed && walk.tick >= now.levelStart && followWalk(now, walk) < LONGEST_WALK_TICKS;
  if (isCurrent && walk.body.cell === cell && walk.body.rowStep === rowStep) return packed;
  const fresh = freshCourse(now.tick, player);
  walks.set(player, startOfWalk(fresh, now.tick));
  return fresh;
}

function freshCourse(tick: number, { body, input, onMaze }: Player): number {
  const move = onMaze ? input.move : NONE;
  return packCourse({
    origin: body.cell,
    heading: move === NONE ? Heading.up : move,
    start: tick,
    tag: (move === NONE ? 0 : WALKING) + body.rowStep + 1,
  });
}

/** A gun's state follows from its latest bullet, for as long as that flies. */
export function reloadedByBullets({ bullets }: Arena, seat: number): number {
  let reloadedAt = 0;
  for (const bullet of bullets) {
    if (bullet && ownerOf(bullet) === seat) reloadedAt = Math.max(reloadedAt, bullet.course.start + BULLET.reloadTicks);
  }
  return reloadedAt;
}
