// Things that never move, packed as trajectories so that they take a slot each. The heading's bits hold a seat.

import type { Heading } from "../../../grid/heading.ts";
import type { Snapshot } from "../../../match/game.ts";
import { inBits, lowBits, NO_TRAJECTORY, packTrajectory, unpackTrajectory } from "../../../protocol/packing.ts";
import type { TrajectoryCodec } from "../../../protocol/slot-pages.ts";
import { BARREL } from "../rules/tuning.ts";
import { type Offer, type Prop, PropKind } from "../rules/world.ts";

const KIND_BITS = 2;

export const PROP_CODEC: TrajectoryCodec<unknown, Prop> = {
  encode({ kind, cell, hits, explodesAt, seat }) {
    // For a barrel, one hit means that its fuse is lit.
    const tag = ((explodesAt > 0 ? 1 : hits) << KIND_BITS) | inBits(kind, KIND_BITS);
    return packTrajectory({ origin: cell, heading: seat as Heading, start: explodesAt - BARREL.fuseTicks }, tag);
  },
  isStillValid: () => false,
};

export function readProp({ tick }: Snapshot, packed: number): Prop | undefined {
  if (packed === NO_TRAJECTORY) return undefined;
  const { origin: cell, heading: seat, start, tag } = unpackTrajectory(packed, tick);
  const [kind, hits] = [lowBits(tag, KIND_BITS) as PropKind, tag >> KIND_BITS];
  const isLit = kind === PropKind.barrel && hits > 0;
  return { kind, cell, seat, hits: isLit ? 0 : hits, explodesAt: isLit ? start + BARREL.fuseTicks : 0 };
}

export const OFFER_CODEC: TrajectoryCodec<unknown, Offer> = {
  encode: ({ cell, seat, upgrade }) => packTrajectory({ origin: cell, heading: seat as Heading, start: 0 }, upgrade),
  isStillValid: () => false,
};

export function readOffer(packed: number): Offer | undefined {
  const { origin: cell, heading: seat, tag: upgrade } = unpackTrajectory(packed, 0);
  return packed === NO_TRAJECTORY ? undefined : { seat, cell, upgrade };
}
