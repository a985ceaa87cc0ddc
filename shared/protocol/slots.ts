/** An item keeps its index for life and free indices are reused, so a slot is also a short ID on the wire. */
export type Slots<T> = (T | undefined)[];

export function freeSlot(slots: Slots<unknown>): number {
  const slot = slots.indexOf(undefined);
  return slot < 0 ? slots.length : slot;
}

export const filled = <T>(slots: Slots<T>): T[] => slots.filter((item) => item !== undefined);
