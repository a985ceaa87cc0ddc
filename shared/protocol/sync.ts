import type { ArraySchema, MapSchema } from "@colyseus/schema";

/** Values for some of an entry's fields. A list is sent again when it is replaced, not when it is changed. */
export type Fields<Entry> = {
  [Name in keyof Entry]?: Entry[Name] extends ArraySchema<infer Item> ? readonly Item[] : Entry[Name];
};

/** Looking an entry up is slow, and so is setting a field to the value that it has. So both are cached. */
interface Synced<Entry> {
  item: unknown;
  entry: Entry;
  values: unknown[];
}

const caches = new WeakMap<object, Synced<unknown>[]>();

function write<Entry>({ entry, values }: Synced<Entry>, fields: Fields<Entry>): void {
  let index = 0;
  for (const name in fields) {
    const value = fields[name];
    if (value !== values[index]) entry[name] = value as Entry[typeof name];
    values[index++] = value;
  }
}

/**
 * Makes a schema map hold exactly one entry for each item. An item's key must never change, and `fieldsOf` must always
 * give the same fields in the same order.
 */
export function syncMap<Item, Entry>(
  entries: MapSchema<Entry>,
  items: readonly Item[],
  keyOf: (item: Item) => number,
  Entry: new () => Entry,
  fieldsOf: (item: Item, entry: Entry) => Fields<Entry>,
): void {
  let cache = caches.get(entries) as Synced<Entry>[] | undefined;
  if (cache?.length !== items.length || cache.some(({ item }, index) => item !== items[index])) {
    const earlier = cache ?? [];
    const keys = items.map((item) => String(keyOf(item)));
    for (const key of entries.keys()) if (!keys.includes(key)) entries.delete(key);
    for (const key of keys) if (!entries.has(key)) entries.set(key, new Entry());
    cache = keys.map((key, index) => {
      const entry = entries.get(key) as Entry;
      return { item: items[index], entry, values: earlier.find((synced) => synced.entry === entry)?.values ?? [] };
    });
    caches.set(entries, cache);
  }
  for (const synced of cache) write(synced, fieldsOf(synced.item as Item, synced.entry));
}
