// A snipe's trajectory either goes straight, or wanders as the rules would have it if there were only walls.

import { stepped } from "../../../grid/grid.ts";
import type { Maze } from "../../../grid/maze.ts";
import { inBits, NO_TRAJECTORY, packTrajectory, unpackTrajectory } from "../../../protocol/packing.ts";
import type { TrajectoryCodec } from "../../../protocol/slots.ts";
import { BREEDS } from "../rules/breeds.ts";
import { wander } from "../rules/wander.ts";
import type { Snipe, SnipeKind } from "../rules/world.ts";
import { type MazeAtTick, packSide, unpackSide } from "./trajectories.ts";

/** From the top, the tag holds whether it wanders, its side (2 bits) and its kind. */
const KIND_BITS = 3;
const WANDERS = 1 << 5;
/** A start is known only within 256 ticks. */
const MAX_TRAJECTORY_TICKS = 250;

/** A trajectory, followed up to the step before `stepsAt`. */
interface Cursor extends Snipe {
  packed: number;
  start: number;
}

/** By maze and slot, so that each step is followed only once. */
const cursors = new WeakMap<Maze, Cursor[]>();

function follow(maze: Maze, slot: number, packed: number, tick: number): Cursor {
  const slots = cursors.get(maze) ?? [];
  if (slots.length === 0) cursors.set(maze, slots);
  const { origin: cell, heading, start, tag } = unpackTrajectory(packed, tick);
  const kind = (tag % 2 ** KIND_BITS) as SnipeKind;
  const { stepTicks } = BREEDS[kind];
  let cursor = slots[slot];
  if (cursor?.packed !== packed || cursor.start !== start || cursor.stepsAt - stepTicks > tick) {
    const side = unpackSide((tag % WANDERS) >> KIND_BITS);
    cursor = {
      packed,
      start,
      slot,
      kind,
      cell,
      heading,
      stepsAt: start + stepTicks,
      side,
      isWandering: tag >= WANDERS,
    };
    slots[slot] = cursor;
  }
  for (; cursor.stepsAt <= tick; cursor.stepsAt += stepTicks) {
    cursor.cell = stepped(maze, cursor.cell, cursor.heading);
    if (cursor.isWandering) cursor.heading = wander(maze, cursor, cursor.stepsAt);
  }
  return cursor;
}

/** The caller must copy it, since it is changed by the next read of that slot. */
export const readSnipe = ({ maze, tick }: MazeAtTick, slot: number, packed: number): Snipe | undefined =>
  packed === NO_TRAJECTORY ? undefined : follow(maze, slot, packed, tick);

export const SNIPE_CODEC: TrajectoryCodec<MazeAtTick, Snipe> = {
  encode(snipe) {
    const { cell, heading, stepsAt, kind } = snipe;
    const tag = (snipe.isWandering ? WANDERS : 0) | (packSide(snipe) << KIND_BITS) | inBits(kind, KIND_BITS);
    return packTrajectory({ origin: cell, heading, start: stepsAt - BREEDS[kind].stepTicks }, tag);
  },

  isStillValid({ maze, tick }, sent, snipe) {
    if (!snipe) return false;
    const read = follow(maze, snipe.slot, sent, tick);
    // It is not checked again before its next step, so the trajectory must stay valid until then.
    const isRecent = snipe.stepsAt - read.start < MAX_TRAJECTORY_TICKS;
    return (
      isRecent &&
      read.cell === snipe.cell &&
      read.heading === snipe.heading &&
      read.stepsAt === snipe.stepsAt &&
      read.kind === snipe.kind &&
      read.side === snipe.side
    );
  },
};
