// What a client should know of a room at one tick, as a hash for each part. The server and its clients each take their own.
import { crc32 } from "node:zlib";
import type { Snapshot } from "../../../shared/match/game.ts";
import { nextSeed, seeded } from "../../../shared/random.ts";

/** The server's dice, timers and tallies, other people's keys, and what only leads up to the things compared. */
const UNSENT = new Set([
  ...[
    "random",
    "releasesAt",
    "triesAt",
    "nextFruitAt",
    "vanishesAt",
    "diedAt",
    "safeReturnAt",
    "levelStats",
    "hasHit",
    "isWandering",
    "pointBlankHit",
    "sense",
    "isStraying",
  ],
  ...["teamSize", "plannedHives", "buds", "sentTo", "offeredAt", "readsUntil", "isEscort", "hasBounced"],
  ...["input", "keys", "lagTicks", "history", "segments", "isShocked", "streak", "shotBy"],
]);

const mix = (a: number, b: number): number => nextSeed(seeded(Math.imul(a, 31) + b));

const hashedWords = new Map<string, number>();
const hashOfKey = (key: string): number => hashedWords.get(key) ?? hashedWords.set(key, crc32(key)).get(key)!;

/** The order of an object's fields does not count, nor that of a list of objects, nor an empty slot. */
function hashOf(value: any): number {
  if (typeof value === "string") return crc32(value);
  if (typeof value !== "object") return Number(value);
  if (ArrayBuffer.isView(value)) return crc32(value as Uint8Array);
  let hash = 0;
  if (Array.isArray(value)) {
    for (const item of value) {
      if (item !== undefined) hash = typeof item === "object" ? hash + hashOf(item) : mix(hash, hashOf(item));
    }
  } else {
    for (const key in value) {
      // A pickup's time is sent, and a player's is not.
      const isSent = !UNSENT.has(key) || "prize" in value;
      if (isSent && value[key] !== undefined) hash += mix(hashOfKey(key), hashOf(value[key]));
    }
  }
  return mix(hash, 0);
}

interface Gathering {
  round: number;
  phase: string;
  host: number;
  spectators: number;
  seats: Iterable<{ id: number; name: string; session: string; presence: string; ready: boolean }>;
  events?: number[];
}

export interface Fingerprint {
  frame: string;
  takenAt: number;
  parts: Record<string, number>;
}

export function fingerprint(id: string, { round, seats, ...gathering }: Gathering, view?: Snapshot): Fingerprint {
  const seated = Array.from(seats, ({ id, name, session, presence, ready }) => ({
    id,
    name,
    session,
    presence,
    ready,
  }));
  const parts: Fingerprint["parts"] = {};
  for (const [name, part] of Object.entries({ ...gathering, seated, ...view })) {
    // A maze's seed is sent, and a world's is not.
    if (!UNSENT.has(name) && name !== "seed" && part !== undefined) parts[name] = hashOf(part);
  }
  return { frame: `game ${id}, round ${round}, tick ${view?.tick ?? 0}`, takenAt: Date.now(), parts };
}

/** A client may be this far behind: a stalled network, on a busy machine. */
const LONGEST_LAG_MS = 15_000;

/** The server's recent fingerprints. A tick can have several, since people come and go between ticks. */
export class Truth {
  private recent: Fingerprint[] = [];
  private moments = new Map<string, Fingerprint[]>();

  learn(prints: Fingerprint[], oldestClaimAt: number): void {
    this.recent = [...this.recent, ...prints].filter(({ takenAt }) => takenAt > oldestClaimAt - LONGEST_LAG_MS);
    this.moments = new Map();
    for (const print of this.recent) this.moments.set(print.frame, [...(this.moments.get(print.frame) ?? []), print]);
  }

  /** Nothing, if the server had just what the client has. */
  objectionTo({ frame, parts }: Fingerprint): string | undefined {
    const differences = (this.moments.get(frame) ?? []).map((truth) =>
      // A client that has just arrived makes no use of events.
      Object.keys({ ...truth.parts, ...parts }).filter((name) =>
        name === "events" && !(name in parts) ? false : parts[name] !== truth.parts[name],
      ),
    );
    if (differences.some((names) => names.length === 0)) return undefined;
    return `${frame}: ${differences.at(-1)?.join(", ") ?? "the server was not there lately"}`;
  }
}
