import type { MapSchema } from "@colyseus/schema";
import { NO_COURSE } from "./trajectory.ts";

/** Things keep their slot for life and a freed slot is used again, so a slot is also a short name on the wire. */
export type Slots<T> = (T | undefined)[];

export function freeSlot(slots: Slots<unknown>): number {
  const slot = slots.indexOf(undefined);
  return slot < 0 ? slots.length : slot;
}

export const filled = <T>(slots: Slots<T>): T[] => slots.filter((item) => item !== undefined);

/** How one kind of thing is written as a course. */
export interface CourseForm<Now, Item> {
  /** A course that starts from how it stands now. */
  fresh(item: Item): number;
  /** Whether a reader of the course that was sent still gets the truth, though a fresh one would differ. */
  holds(now: Now, sent: number, item: Item | undefined): boolean;
}

/** A schema map is slow to read at every tick, so the writer keeps its own notes. */
const ledgers = new WeakMap<MapSchema<number>, { sent: number[]; checked: number[] }>();

/** Slots are emptied and never deleted: replacing an entry takes fewer bytes than adding one. */
export function publishSlots<Now, Item>(
  now: Now,
  slots: readonly (Item | undefined)[],
  courses: MapSchema<number>,
  form: CourseForm<Now, Item>,
): void {
  let ledger = ledgers.get(courses);
  if (!ledger) {
    ledger = { sent: [], checked: [] };
    ledgers.set(courses, ledger);
  }
  const { sent, checked } = ledger;
  while (sent.length < slots.length) {
    sent.push(NO_COURSE);
    checked.push(NO_COURSE);
  }
  for (let slot = 0; slot < sent.length; slot++) {
    const item = slots[slot];
    const fresh = item ? form.fresh(item) : NO_COURSE;
    const packed = sent[slot] as number;
    if (item ? fresh === checked[slot] : packed === NO_COURSE) continue;
    checked[slot] = fresh;
    if (packed !== NO_COURSE && form.holds(now, packed, item)) continue;
    sent[slot] = fresh;
    courses.set(String(slot), fresh);
  }
}
