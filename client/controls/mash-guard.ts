import type { Key } from "../platform/platform.ts";

const QUIET_MS = 500;

/** Keeps keys that are still held or mashed from a fight away from the screens that follow it. */
export class MashGuard {
  private fightKeys = new Set<string>();
  private quietAt = Number.NEGATIVE_INFINITY;

  /** Call it for as long as the player is fighting with these keys. */
  arm(codes: Iterable<string>, now: number): void {
    this.fightKeys = new Set(codes);
    this.quietAt = now + QUIET_MS;
  }

  /** Those keys count again only after a pause in which none of them was pressed or repeated. */
  swallows(key: Key, now: number): boolean {
    if (now >= this.quietAt || !this.fightKeys.has(key.code)) return false;
    this.quietAt = now + QUIET_MS;
    return true;
  }
}
