import type { Cell } from "../grid/grid.ts";
import type { Heading } from "../grid/heading.ts";

/** Where something was, which way it was going, and when. The rules say where that has taken it since. */
export interface Trajectory {
  origin: Cell;
  heading: Heading;
  start: number;
  /** Five bits for whatever else the reader must know, such as a kind or an owner. */
  tag: number;
}

/** The packed form of an empty slot. */
export const NO_TRAJECTORY = 0;

/** From the top: tag (5 bits), the start tick's low byte, heading (3), origin plus one (16). */
export const packTrajectory = ({ origin, heading, start, tag }: Trajectory): number =>
  ((tag << 27) | ((start & 0xff) << 19) | (heading << 16) | (origin + 1)) >>> 0;

/** Takes the start to be within the 256 ticks up to `now`, so a writer must renew an older trajectory. */
export const unpackTrajectory = (packed: number, now: number): Trajectory => ({
  origin: (packed & 0xffff) - 1,
  heading: ((packed >>> 16) & 7) as Heading,
  start: now - ((now - (packed >>> 19)) & 0xff),
  tag: packed >>> 27,
});
