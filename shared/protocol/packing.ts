// Trajectories and events are each sent as one 32-bit integer. It is signed, since V8 allocates a larger one.
import type { Cell } from "../grid/grid.ts";
import type { Heading } from "../grid/heading.ts";

/** Where something started, which way, and when. A client derives its position by running the rules. */
export interface Trajectory {
  origin: Cell;
  heading: Heading;
  start: number;
}

/** Something that happened in a tick. Explosions, sounds and notices are made from these. */
export interface GameEvent {
  /** Each game numbers its own kinds, from 0 to 31. */
  kind: number;
  cell: Cell;
  seat: number;
  /** Up to MAX_DETAIL; the kind says what it means. */
  detail: number;
}

export const SEAT_BITS = 3;
export const TAG_BITS = 6;
export const MAX_DETAIL = 255;
export const MAX_RAY_CELLS = 31;

/** The packed form of an empty slot. */
export const NO_TRAJECTORY = 0;

/** Returns the value, or throws if it would spill into the next field. */
export function inBits(value: number, bits: number): number {
  if (lowBits(value, bits) !== value) throw new RangeError(`${value} does not fit in ${bits} bits.`);
  return value;
}

export const lowBits = (value: number, bits: number): number => value & ((1 << bits) - 1);

/** From the top: a tag for facts such as a kind (6 bits), the start's low byte, heading (3), origin plus one (15). */
export const packTrajectory = ({ origin, heading, start }: Trajectory, tag = 0): number =>
  (inBits(tag, TAG_BITS) << 26) | ((start & 0xff) << 18) | (inBits(heading, 3) << 15) | inBits(origin + 1, 15);

/** Assumes a start within the 256 ticks up to `now`, so a writer must renew an older trajectory. */
export const unpackTrajectory = (packed: number, now: number): Trajectory & { tag: number } => ({
  origin: (packed & 0x7fff) - 1,
  heading: ((packed >>> 15) & 7) as Heading,
  start: now - ((now - (packed >>> 18)) & 0xff),
  tag: packed >>> 26,
});

export const packEvent = ({ kind, cell, seat, detail }: GameEvent): number =>
  (inBits(kind, 5) << 27) | (inBits(seat, SEAT_BITS) << 24) | (inBits(detail, 8) << 16) | inBits(cell, 16);

export const unpackEvent = (packed: number): GameEvent => ({
  kind: packed >>> 27,
  seat: (packed >>> 24) & 7,
  detail: (packed >>> 16) & 0xff,
  cell: packed & 0xffff,
});

/** A heading and a length, as an event's detail. */
export const packRay = (heading: Heading, cells: number): number => (inBits(cells, 5) << 3) | inBits(heading, 3);

export const unpackRay = (detail: number) => ({ heading: (detail & 7) as Heading, cells: detail >> 3 });
