import type { MapSchema } from "@colyseus/schema";

/** Makes a schema map hold one entry for each item, and no other. Only what differs is sent. */
export function mirror<Item, Entry>(
  entries: MapSchema<Entry>,
  items: readonly Item[],
  keyOf: (item: Item) => number,
  Entry: new () => Entry,
  write: (entry: Entry, item: Item) => void,
): void {
  for (const item of items) {
    const key = String(keyOf(item));
    const known = entries.get(key);
    const entry = known ?? new Entry();
    write(entry, item);
    if (!known) entries.set(key, entry);
  }
  if (entries.size === items.length) return;
  const kept = new Set(items.map(keyOf));
  for (const key of entries.keys()) if (!kept.has(Number(key))) entries.delete(key);
}
