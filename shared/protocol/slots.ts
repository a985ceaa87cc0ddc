import type { MapSchema } from "@colyseus/schema";
import { NO_TRAJECTORY } from "./packing.ts";

/** An item keeps its index for life and free indices are reused, so a slot is also a short ID on the wire. */
export type Slots<T> = (T | undefined)[];

export function freeSlot(slots: Slots<unknown>): number {
  const slot = slots.indexOf(undefined);
  return slot < 0 ? slots.length : slot;
}

export const filled = <T>(slots: Slots<T>): T[] => slots.filter((item) => item !== undefined);

/** How one kind of thing is written as a trajectory. */
export interface TrajectoryCodec<Context, Item> {
  /** Packs a trajectory that starts from the item's current state. */
  encode(item: Item): number;
  /** Whether `sent` still decodes to the item, even though encoding it now would give another number. */
  isStillValid(context: Context, sent: number, item: Item | undefined): boolean;
}

/** Reading a schema map at every tick is slow, so this caches each slot's last sent and last encoded value. */
const caches = new WeakMap<MapSchema<number>, { sent: number[]; lastEncoded: number[] }>();

/** Slots are emptied and never deleted: replacing an entry takes fewer bytes than adding one. */
export function syncSlots<Context, Item>(
  context: Context,
  slots: readonly (Item | undefined)[],
  trajectories: MapSchema<number>,
  codec: TrajectoryCodec<Context, Item>,
): void {
  let cache = caches.get(trajectories);
  if (!cache) {
    cache = { sent: [], lastEncoded: [] };
    caches.set(trajectories, cache);
  }
  const { sent, lastEncoded } = cache;
  while (sent.length < slots.length) {
    sent.push(NO_TRAJECTORY);
    lastEncoded.push(NO_TRAJECTORY);
  }
  for (let slot = 0; slot < sent.length; slot++) {
    const item = slots[slot];
    const encoded = item ? codec.encode(item) : NO_TRAJECTORY;
    const packed = sent[slot] as number;
    if (item ? encoded === lastEncoded[slot] : packed === NO_TRAJECTORY) continue;
    lastEncoded[slot] = encoded;
    if (packed !== NO_TRAJECTORY && codec.isStillValid(context, packed, item)) continue;
    sent[slot] = encoded;
    trajectories.set(String(slot), encoded);
  }
}
