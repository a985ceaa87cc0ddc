import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 30_000;

/** Reads until `accept` likes the value, and returns it. Giving up shows the last one read. */
export async function eventually<Value>(
  read: () => Value | Promise<Value>,
  accept: (value: Value) => boolean,
  wanted: string,
): Promise<Value> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    if (accept(value)) return value;
    if (Date.now() > deadline) {
      throw new Error(`Never saw ${wanted}. Last seen:\n${typeof value === "string" ? value : JSON.stringify(value)}`);
    }
    await sleep(15);
  }
}

export const until = (isTrue: () => unknown): Promise<unknown> => eventually(isTrue, Boolean, String(isTrue));

export type Wanted = string | RegExp | ((text: string) => boolean);

export function eventuallyShows(read: () => Promise<string>, wanted: Wanted): Promise<string> {
  const matches = (text: string) => {
    if (typeof wanted === "function") return wanted(text);
    return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
  };
  return eventually(read, matches, String(wanted));
}
