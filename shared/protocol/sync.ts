import type { MapSchema } from "@colyseus/schema";

/** Looking an entry up by its key is slow, so the writer notes which belongs to each item. */
const ledgers = new WeakMap<object, { items: unknown[]; entries: unknown[] }>();

/** Makes a schema map hold one entry for each item, and no other. Only what differs is sent. An item keeps its key for life. */
export function mirror<Item, Entry>(
  entries: MapSchema<Entry>,
  items: readonly Item[],
  keyOf: (item: Item) => number,
  Entry: new () => Entry,
  write: (entry: Entry, item: Item) => void,
): void {
  const ledger = ledgers.get(entries);
  if (ledger?.items.length === items.length && items.every((item, index) => item === ledger.items[index])) {
    for (let index = 0; index < items.length; index++) write(ledger.entries[index] as Entry, items[index] as Item);
    return;
  }
  const written = items.map((item) => {
    const key = String(keyOf(item));
    const known = entries.get(key);
    const entry = known ?? new Entry();
    write(entry, item);
    if (!known) entries.set(key, entry);
    return entry;
  });
  const kept = new Set(items.map(keyOf));
  for (const key of entries.keys()) if (!kept.has(Number(key))) entries.delete(key);
  ledgers.set(entries, { items: [...items], entries: written });
}
