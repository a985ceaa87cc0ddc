import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = Number(process.env.TEST_PATIENCE_MS ?? 60_000);
/** For a screen in another process, where each look takes processor time from what is awaited. */
export const SPARINGLY_MS = 100;

/** Reads until `accept` likes the value, and returns it. Giving up shows the last one read. */
export async function eventually<Value>(
  read: () => Value | Promise<Value>,
  accept: (value: Value) => boolean,
  wanted: string,
  everyMs = 15,
): Promise<Value> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const value = await read();
    if (accept(value)) return value;
    if (Date.now() > deadline) {
      throw new Error(`Never saw ${wanted}. Last seen:\n${typeof value === "string" ? value : JSON.stringify(value)}`);
    }
    await sleep(everyMs);
  }
}

export const until = (isTrue: () => unknown): Promise<unknown> => eventually(isTrue, Boolean, String(isTrue));

export const GAME_ID = /Game (?:ID: )?([2-9A-Z]{6})/;

export type Wanted = string | RegExp | ((text: string) => boolean);

export function eventuallyShows(read: () => Promise<string>, wanted: Wanted, everyMs?: number): Promise<string> {
  const matches = (text: string) => {
    if (typeof wanted === "function") return wanted(text);
    return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
  };
  return eventually(read, matches, String(wanted), everyMs);
}
