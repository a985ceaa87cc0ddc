// A snipe's trajectory either goes straight, or wanders as the rules would have it if there were only walls.

import { stepped } from "../../../grid/grid.ts";
import type { Maze } from "../../../grid/maze.ts";
import { inBits, lowBits, NO_TRAJECTORY, packTrajectory, unpackTrajectory } from "../../../protocol/packing.ts";
import type { TrajectoryCodec } from "../../../protocol/slot-pages.ts";
import { BREEDS } from "../rules/breeds.ts";
import { wander } from "../rules/wander.ts";
import type { Snipe, SnipeKind } from "../rules/world.ts";
import { type MazeAtTick, packSide, unpackSide } from "./trajectories.ts";

/**
 * From the top, the tag holds whether it wanders, two more bits, and its kind. One that goes straight has its side in the two.
 * One that wanders has no side, and uses them for a longer start, since its trajectory can hold for a long time.
 */
const KIND_BITS = 3;
const WANDERS = 1 << 5;
const START_BITS = { straight: 8, wandering: 10 };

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
  const { origin: cell, heading, start: lowStart, tag } = unpackTrajectory(packed, tick);
  const kind = lowBits(tag, KIND_BITS) as SnipeKind;
  const isWandering = tag >= WANDERS;
  const twoBits = lowBits(tag >> KIND_BITS, 2);
  const start = isWandering
    ? lowStart - (lowBits((lowStart >> START_BITS.straight) - twoBits, 2) << START_BITS.straight)
    : lowStart;
  const { stepTicks } = BREEDS[kind];
  let cursor = slots[slot];
  if (cursor?.packed !== packed || cursor.start !== start || cursor.stepsAt - stepTicks > tick) {
    const side = isWandering ? undefined : unpackSide(twoBits);
    cursor = { packed, start, slot, kind, cell, heading, stepsAt: start + stepTicks, side, isWandering };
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
    const start = stepsAt - BREEDS[kind].stepTicks;
    const wanders = snipe.isWandering && snipe.side === undefined;
    const twoBits = wanders ? lowBits(start >> START_BITS.straight, 2) : packSide(snipe);
    return packTrajectory(
      { origin: cell, heading, start },
      (wanders ? WANDERS : 0) | (twoBits << KIND_BITS) | inBits(kind, KIND_BITS),
    );
  },

  isStillValid({ maze, tick }, sent, snipe) {
    if (!snipe) return false;
    const read = follow(maze, snipe.slot, sent, tick);
    // It is not checked again before its next step, so the trajectory must stay valid until then.
    const isRecent =
      snipe.stepsAt + 1 - read.start < 1 << (read.isWandering ? START_BITS.wandering : START_BITS.straight);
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
