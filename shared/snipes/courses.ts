// How each moving thing is written as a course, beside how it is read back.
// A course is rewritten only when reading it would no longer give the truth.
import { stepped } from "../grid/grid.ts";
import { Heading, NONE } from "../grid/heading.ts";
import type { Maze } from "../grid/maze.ts";
import { NO_COURSE, packCourse, unpackCourse } from "../protocol/course.ts";
import { bulletOn, cellsFlown, isSpent } from "./bullet.ts";
import { stride } from "./stride.ts";
import { SNIPE } from "./tuning.ts";
import type { Arena, Body, Bullet, Player, Snipe, SnipeKind } from "./world.ts";

type Moment = Pick<Arena, "maze" | "tick">;

export function readSnipe({ maze, tick }: Moment, slot: number, packed: number): Snipe | undefined {
  if (packed === NO_COURSE) return undefined;
  const { origin, heading, start, tag } = unpackCourse(packed, tick);
  const steps = Math.floor((tick - start) / SNIPE.stepTicks);
  const stepsAt = start + (steps + 1) * SNIPE.stepTicks;
  return { slot, kind: tag as SnipeKind, cell: stepped(maze, origin, heading, steps), heading, stepsAt };
}

export function writeSnipe(now: Moment, snipe: Snipe | undefined, packed: number): number {
  if (!snipe) return NO_COURSE;
  const { slot, cell, heading, stepsAt, kind } = snipe;
  const read = readSnipe(now, slot, packed);
  if (read?.cell === cell && read.heading === heading && read.stepsAt === stepsAt && read.kind === kind) return packed;
  return packCourse({ origin: cell, heading, start: stepsAt - SNIPE.stepTicks, tag: kind });
}

export function readBullet({ maze, tick }: Moment, slot: number, packed: number): Bullet | undefined {
  const course = unpackCourse(packed, tick);
  if (packed === NO_COURSE || isSpent(course, tick)) return undefined;
  return bulletOn(maze, slot, course, cellsFlown(course, tick));
}

export function writeBullet({ tick }: Moment, bullet: Bullet | undefined, packed: number): number {
  if (bullet) return packCourse(bullet.course);
  // Readers can tell that a bullet ran out of time; only a hit is news.
  return isSpent(unpackCourse(packed, tick), tick) ? packed : NO_COURSE;
}

/** A player's tag: this bit, plus the row step counted from -1. */
const WALKING = 4;
/** Reading a walk replays it, so a long one is started afresh. */
const LONGEST_WALK_TICKS = 32;

const onlyWalls = (): boolean => false;

export function readBody(maze: Maze, tick: number, packed: number): Body {
  const { origin, heading, start, tag } = unpackCourse(packed, tick);
  let body = { cell: origin, rowStep: (tag % WALKING) - 1 };
  if (tag >= WALKING) for (let at = start; at < tick; at++) body = stride(maze, body, heading, onlyWalls);
  return body;
}

export function writeBody({ maze, tick }: Moment, { body, input, onMaze }: Player, packed: number): number {
  const { start, tag } = unpackCourse(packed, tick);
  if (packed !== NO_COURSE && (tag < WALKING || tick - start < LONGEST_WALK_TICKS)) {
    const read = readBody(maze, tick, packed);
    if (read.cell === body.cell && read.rowStep === body.rowStep) return packed;
  }
  const move = onMaze ? input.move : NONE;
  return packCourse({
    origin: body.cell,
    heading: move === NONE ? Heading.up : move,
    start: tick,
    tag: (move === NONE ? 0 : WALKING) + body.rowStep + 1,
  });
}
