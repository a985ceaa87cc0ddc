// Snipes, shots and explosions as trajectories: each writer beside its reader.
import { Heading } from "../../grid/heading.ts";
import { inBits, NO_TRAJECTORY, packTrajectory, TAG_BITS, unpackTrajectory } from "../../protocol/packing.ts";
import type { TrajectoryCodec } from "../../protocol/slots.ts";
import { stepFrom } from "./collision.ts";
import { isBurntOut } from "./explosion.ts";
import { flyOneStep } from "./shot.ts";
import { paceOf } from "./snipe.ts";
import { SNIPE } from "./tuning.ts";
import { type Arena, type Explosion, NOBODY, type Shot, type Snipe, type Victim } from "./world.ts";

/** A reader replays a trajectory from its start, so an old one is started afresh. */
const LONGEST_TICKS = 64;

const isRecent = (sent: number, tick: number): boolean => tick - unpackTrajectory(sent, tick).start < LONGEST_TICKS;

/** A trajectory cannot start in the future, so it starts this long before the next action. */
const LEAD_TICKS = SNIPE.diagonalTicks;

/** Unless it is told otherwise, a reader takes every action to be a step forward. */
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
  for (; snipe.actsAt <= tick; snipe.actsAt += paceOf(snipe)) snipe.cell = stepFrom(maze, snipe.cell, heading);
  return snipe;
}

const packSnipe = ({ cell, heading, actsAt, isGhost }: Snipe): number =>
  packTrajectory({ origin: cell, heading, start: actsAt - LEAD_TICKS }, Number(isGhost));

/** A bullet's owner and bounces need more than a tag's five bits. This maze leaves the top two of the origin spare. */
const CELL_BITS = 14;

const OWNERS = NOBODY + 1;

function packShot({ cell, heading, at, owner, bounces }: Shot): number {
  const facts = bounces * OWNERS + owner;
  const origin = inBits(cell, CELL_BITS) | ((facts >> TAG_BITS) << CELL_BITS);
  return packTrajectory({ origin, heading, start: at }, facts % 2 ** TAG_BITS);
}

export function readShot({ maze, tick }: Arena, packed: number): Shot | undefined {
  if (packed === NO_TRAJECTORY) return undefined;
  const { origin, heading, start, tag } = unpackTrajectory(packed, tick);
  const facts = ((origin >> CELL_BITS) << TAG_BITS) | tag;
  const cell = origin % 2 ** CELL_BITS;
  const shot = { cell, heading, at: start, owner: facts % OWNERS, bounces: Math.floor(facts / OWNERS), lagTicks: 0 };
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

/** A trajectory holds while reading it gives the truth, which may be that the thing is gone. */
const codecOf = <Item>(
  encode: (item: Item) => number,
  read: (arena: Arena, packed: number) => Item | undefined,
): TrajectoryCodec<Arena, Item> => ({
  encode,
  isStillValid(arena, sent, item) {
    const believed = read(arena, sent);
    return isRecent(sent, arena.tick) && (believed && encode(believed)) === (item && encode(item));
  },
});

export const SNIPE_CODEC = codecOf(packSnipe, (arena, packed) => readSnipe(arena, 0, packed));
export const SHOT_CODEC = codecOf(packShot, readShot);
export const EXPLOSION_CODEC = codecOf(packExplosion, readExplosion);
