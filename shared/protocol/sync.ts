import type { ArraySchema, MapSchema } from "@colyseus/schema";

/** Looking an entry up by its key is slow, so each item's entry is cached. */
const caches = new WeakMap<object, { items: unknown[]; entries: unknown[] }>();

/** Makes a schema map hold exactly one entry for each item. An item's key must never change. */
export function syncMap<Item, Entry>(
  entries: MapSchema<Entry>,
  items: readonly Item[],
  keyOf: (item: Item) => number,
  Entry: new () => Entry,
  write: (entry: Entry, item: Item) => void,
): void {
  const cache = caches.get(entries);
  if (cache?.items.length === items.length && items.every((item, index) => item === cache.items[index])) {
    for (let index = 0; index < items.length; index++) write(cache.entries[index] as Entry, items[index] as Item);
    return;
  }
  const written = items.map((item) => {
    const key = String(keyOf(item));
    const existing = entries.get(key);
    const entry = existing ?? new Entry();
    write(entry, item);
    if (!existing) entries.set(key, entry);
    return entry;
  });
  const kept = new Set(items.map(keyOf));
  for (const key of entries.keys()) if (!kept.has(Number(key))) entries.delete(key);
  caches.set(entries, { items: [...items], entries: written });
}

/** Replaces a schema array's items, unless they are the same. */
export function syncList<Item>(list: ArraySchema<Item>, items: readonly Item[]): void {
  if (list.length === items.length && items.every((item, index) => item === list[index])) return;
  list.clear();
  list.push(...items);
}
