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
export interface TrajectoryCodec<Now, Item> {
  /** Packs a trajectory that starts from the item's current state. */
  encode(item: Item): number;
  /** Whether `sent` still decodes to the item, even though encoding it now would give another number. */
  isStillValid(now: Now, sent: number, item: Item | undefined): boolean;
}

/** Reading a schema map at every tick is slow, so this caches each slot's last sent and last encoded value. */
const caches = new WeakMap<MapSchema<number>, { sent: number[]; checked: number[] }>();

/** Slots are emptied and never deleted: replacing an entry takes fewer bytes than adding one. */
export function syncSlots<Now, Item>(
  now: Now,
  slots: readonly (Item | undefined)[],
  trajectories: MapSchema<number>,
  codec: TrajectoryCodec<Now, Item>,
): void {
  let cache = caches.get(trajectories);
  if (!cache) {
    cache = { sent: [], checked: [] };
    caches.set(trajectories, cache);
  }
  const { sent, checked } = cache;
  while (sent.length < slots.length) {
    sent.push(NO_TRAJECTORY);
    checked.push(NO_TRAJECTORY);
  }
  for (let slot = 0; slot < sent.length; slot++) {
    const item = slots[slot];
    const fresh = item ? codec.encode(item) : NO_TRAJECTORY;
    const packed = sent[slot] as number;
    if (item ? fresh === checked[slot] : packed === NO_TRAJECTORY) continue;
    checked[slot] = fresh;
    if (packed !== NO_TRAJECTORY && codec.isStillValid(now, packed, item)) continue;
    sent[slot] = fresh;
    trajectories.set(String(slot), fresh);
  }
}
