import { type ArraySchema, type SchemaType, schema, t } from "@colyseus/schema";
import { NO_TRAJECTORY } from "./packing.ts";

/** How one kind of thing is written as a trajectory. */
export interface TrajectoryCodec<Context, Item> {
  /** Packs a trajectory that starts from the item's current state. */
  encode(item: Item): number;
  /** Whether `sent` still decodes to the item, even though encoding it now would give another number. */
  isStillValid(context: Context, sent: number, item: Item | undefined): boolean;
}

/** The most fields that a schema can have. */
const PAGE_SLOTS = 63;
const FIELDS = Array.from({ length: PAGE_SLOTS }, (_, index) => `_${index}`);

/** Slots are synced as the fields of pages, since a field takes fewer bytes and less time than an entry of a map. */
export const SlotPage = schema(Object.fromEntries(FIELDS.map((field) => [field, t.int32().optional()])), "SlotPage");
type Pages = ArraySchema<SchemaType<typeof SlotPage>>;

/** The packed trajectories, up to the last slot that is filled. */
export function readSlots(pages: Pages): number[] {
  const slots: number[] = [];
  for (const page of pages) for (const field of FIELDS) slots.push(page[field] ?? NO_TRAJECTORY);
  while (slots.at(-1) === NO_TRAJECTORY) slots.pop();
  return slots;
}

/** Reading a schema at every tick is slow, so this caches each slot's last sent and last encoded value. */
const caches = new WeakMap<Pages, { sent: number[]; lastEncoded: number[]; pages: Pages[number][] }>();

export function syncSlots<Context, Item>(
  context: Context,
  slots: readonly (Item | undefined)[],
  pages: Pages,
  codec: TrajectoryCodec<Context, Item>,
): void {
  let cache = caches.get(pages);
  if (!cache) {
    cache = { sent: [], lastEncoded: [], pages: [] };
    caches.set(pages, cache);
  }
  const { sent, lastEncoded } = cache;
  while (sent.length < slots.length) {
    if (sent.length % PAGE_SLOTS === 0) {
      const page = new SlotPage();
      pages.push(page);
      cache.pages.push(page);
    }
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
    const page = cache.pages[Math.floor(slot / PAGE_SLOTS)] as Pages[number];
    // Deleting a field takes one byte, and setting it five.
    page[FIELDS[slot % PAGE_SLOTS] as string] = encoded === NO_TRAJECTORY ? undefined : encoded;
  }
}
