// The encoders and decoders of snipes, shots and explosions as trajectories.
import { Heading } from "../../grid/heading.ts";
import { inBits, NO_TRAJECTORY, packTrajectory, TAG_BITS, unpackTrajectory } from "../../protocol/packing.ts";
import type { TrajectoryCodec } from "../../protocol/slot-pages.ts";
import { stepFrom } from "./collision.ts";
import { isBurntOut } from "./explosion.ts";
import { flyOneStep } from "./shot.ts";
import { stepTicksOf } from "./snipe.ts";
import { SNIPE } from "./tuning.ts";
import { type Arena, type Explosion, NOBODY, type Shot, type Snipe, type Victim } from "./world.ts";

/** A client replays a trajectory from its start, so a long one is restarted. */
const MAX_TRAJECTORY_TICKS = 64;

const isRecent = (sent: number, tick: number): boolean =>
  tick - unpackTrajectory(sent, tick).start < MAX_TRAJECTORY_TICKS;

/** A trajectory cannot start in the future, so it starts this long before the next action. */
const LEAD_TICKS = SNIPE.diagonalTicks;

/** A client assumes that every action is a step forward; anything else needs a new trajectory. */
export function readSnipe({ maze, tick }: Arena, slot: number, packed: number): Snipe | undefined {
  if (packed === NO_TRAJECTORY) return undefined;
  const { origin, heading, start, tag } = unpackTrajectory(packed, tick);
  const snipe = {
    slot,
    cell: origin,
    heading,
    isGhost: tag === 1,
    actsAt: start + LEAD_TICKS,
    sense: 1,
    isStraying: false,
  };
  for (; snipe.actsAt <= tick; snipe.actsAt += stepTicksOf(snipe)) snipe.cell = stepFrom(maze, snipe.cell, heading);
  return snipe;
}

const packSnipe = ({ cell, heading, actsAt, isGhost }: Snipe): number =>
  packTrajectory({ origin: cell, heading, start: actsAt - LEAD_TICKS }, Number(isGhost));

/** A bullet's owner and bounces need one bit more than a tag has. This maze leaves the origin's top bit spare. */
const CELL_BITS = 14;

const OWNERS = NOBODY + 1;

function packShot({ cell, heading, at, owner, bounces }: Shot): number {
  const extra = bounces * OWNERS + owner;
  const origin = inBits(cell, CELL_BITS) | ((extra >> TAG_BITS) << CELL_BITS);
  return packTrajectory({ origin, heading, start: at }, extra % 2 ** TAG_BITS);
}

export function readShot({ maze, tick }: Arena, packed: number): Shot | undefined {
  if (packed === NO_TRAJECTORY) return undefined;
  const { origin, heading, start, tag } = unpackTrajectory(packed, tick);
  const extra = ((origin >> CELL_BITS) << TAG_BITS) | tag;
  const cell = origin % 2 ** CELL_BITS;
  const shot = { cell, heading, at: start, owner: extra % OWNERS, bounces: Math.floor(extra / OWNERS), lagTicks: 0 };
  while (shot.at < tick) if (!flyOneStep(maze, shot)) return undefined;
  return shot;
}

const packExplosion = ({ cell, start, victim }: Explosion): number =>
  packTrajectory({ origin: cell, heading: Heading.up, start }, victim);

export function readExplosion({ tick }: Arena, packed: number): Explosion | undefined {
  const { origin, start, tag } = unpackTrajectory(packed, tick);
  const explosion = { cell: origin, victim: tag as Victim, start };
  return packed === NO_TRAJECTORY || isBurntOut(explosion, tick) ? undefined : explosion;
}

/** A trajectory stays valid while decoding it matches the world, even when both say that the thing is gone. */
const codecOf = <Item>(
  encode: (item: Item) => number,
  read: (arena: Arena, packed: number) => Item | undefined,
): TrajectoryCodec<Arena, Item> => ({
  encode,
  isStillValid(arena, sent, item) {
    const decoded = read(arena, sent);
    return isRecent(sent, arena.tick) && (decoded && encode(decoded)) === (item && encode(item));
  },
});

export const SNIPE_CODEC = codecOf(packSnipe, (arena, packed) => readSnipe(arena, 0, packed));
export const SHOT_CODEC = codecOf(packShot, readShot);
export const EXPLOSION_CODEC = codecOf(packExplosion, readExplosion);
