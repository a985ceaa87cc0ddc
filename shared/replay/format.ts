// A replay is a list of chunks, each of which stands alone. It holds what happened, so playing it runs no rule.
// Replays are stored data, and every later release must read this version: docs/protocol.md describes its bytes.

import * as v from "valibot";

export const REPLAY_VERSION = 1;

export const CHUNK_LIMITS = {
  ticks: 750,
  bytes: 2 ** 20,
  tables: 32,
  columns: 32,
  slots: 1024,
  tracks: 32_768,
  cells: 65_536,
};
/** Over 10 hours. A longer round is recorded only that far. */
export const MAX_CHUNKS = 2000;

export const REPLAY_ID = /^[a-z2-9]{12}$/;

/** Why a replay cannot be shown, as a sentence. */
export class ReplayError extends Error {}
export const DAMAGED = "That replay is damaged.";
export const TOO_NEW = "That replay is from a newer version of NSnipes.";

export const whole = (min: number, max: number) => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const list = <Item extends v.GenericSchema>(item: Item, max: number) => v.pipe(v.array(item), v.maxLength(max));

/** The round that a replay shows. */
const Round = v.object({
  game: v.string(),
  mode: v.string(),
  level: whole(1, 65_535),
  options: v.optional(v.record(v.string(), v.number())),
  capacity: v.number(),
  seed: v.number(),
  tickRate: v.pipe(v.number(), v.minValue(1), v.maxValue(1000)),
});
export type RecordedRound = v.InferOutput<typeof Round>;

/** What a timeline marks, besides the start of each level. */
export type MarkKind = "death" | "queen";

/** What can be known of a chunk without fetching it. A mark is a kind, and a tick counted from the chunk's first. */
const ChunkSummary = v.object({
  ticks: whole(1, CHUNK_LIMITS.ticks),
  level: whole(1, 65_535),
  marks: list(v.tuple([v.string(), v.number()]), 64),
});
export type ChunkSummary = v.InferOutput<typeof ChunkSummary>;

/** The answer of `GET /api/replays/ID`. */
export const ReplayIndex = v.object({
  version: v.number(),
  round: Round,
  /** ISO 8601. */
  date: v.string(),
  chunks: v.pipe(list(ChunkSummary, MAX_CHUNKS), v.minLength(1)),
});
export type ReplayIndex = v.InferOutput<typeof ReplayIndex>;

export const ChunkHeader = v.object({
  version: v.number(),
  firstTick: whole(0, 2 ** 31),
  ticks: whole(1, CHUNK_LIMITS.ticks),
  level: whole(1, 65_535),
  map: v.pipe(
    v.object({ width: whole(1, 4096), height: whole(1, 4096), facts: v.unknown() }),
    v.check(({ width, height }) => width * height <= CHUNK_LIMITS.cells),
  ),
  /** For each column that holds a kind, the name of each number in it. */
  kinds: v.record(v.string(), v.record(v.string(), v.number())),
  tables: list(
    v.object({
      name: v.string(),
      slots: whole(0, CHUNK_LIMITS.slots),
      columns: list(v.string(), CHUNK_LIMITS.columns),
      /** The columns that hold true or false. */
      flags: list(v.string(), CHUNK_LIMITS.columns),
    }),
    CHUNK_LIMITS.tables,
  ),
});
export type ChunkHeader = v.InferOutput<typeof ChunkHeader>;

/** The version is looked at first, since a newer one may have any shape. */
export function parseVersioned<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(REPLAY_VERSION)) }), input)) throw new ReplayError(TOO_NEW);
  return parseRecorded(schema, input);
}

export function parseRecorded<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const { success, output } = v.safeParse(schema, input, { abortEarly: true });
  if (!success) throw new ReplayError(DAMAGED);
  return output;
}
