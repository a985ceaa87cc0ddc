import type { Grid } from "../grid/grid.ts";
import type { GameEvent } from "../protocol/packing.ts";
import type { Slots } from "../protocol/slots.ts";
import type { Presence } from "../protocol/state.ts";
import type { MarkKind, RecordedRound } from "./format.ts";

/** One thing at one tick, in 32-bit integers. Stored replays hold these names, so none may change its meaning. */
export type Row = Record<string, number | boolean>;

/** A level's walls, and whatever else of it never changes. */
export interface RecordedMap extends Grid {
  walls: Uint8Array;
  /** Stored as JSON. */
  facts: unknown;
}

export interface FrameWriter {
  /**
   * A thing keeps its slot from tick to tick. `rowOf` gives the same columns, in the same order, for every one.
   * For things that seldom change, `versionOf` gives a value that changes whenever the row does, which spares making it.
   */
  table<Item>(
    name: string,
    items: readonly (Item | undefined)[],
    rowOf: (item: Item) => Row,
    versionOf?: (item: Item) => number | object,
  ): void;
}

export interface RecordedFrame {
  readonly tick: number;
  readonly level: number;
  /** The rows of a table, by slot. A column that was added in a later release than the replay's is missing. */
  table<Item extends Row>(name: string): Slots<Item>;
}

/** How a game's snapshots are written to a replay, and made again from one. */
export interface Recording<S> {
  /**
   * The columns that hold a kind, with its names. A replay stores the names, so the numbers are free to change.
   * A kind that no longer exists is read as 0, and such an event is left out.
   */
  readonly kinds: { event: Record<string, number> } & Record<string, Record<string, number>>;
  /** For an event whose detail is a kind, that kind's column. */
  readonly details?: Partial<Record<number, string>>;
  /** The events that a timeline shows. */
  readonly marks: Partial<Record<number, MarkKind>>;
  mapOf(snapshot: S): RecordedMap;
  record(snapshot: S, frame: FrameWriter): void;
  /** Returns what makes a snapshot of each frame on that map. */
  open(map: RecordedMap, round: RecordedRound): (frame: RecordedFrame) => S;
}

/** A seat, as a replay knows it. */
export interface RecordedSeat {
  id: number;
  name: string;
  colour: number;
  bot: boolean;
  presence: Presence;
}

/** The kinds in the table of seats, which every game has. */
export const SEAT_KINDS = { presence: { here: 0, away: 1, left: 2 } };

export const seatRow = ({ id, name, colour, bot, presence }: RecordedSeat) => ({
  id,
  name: (name.charCodeAt(0) << 8) | name.charCodeAt(1),
  colour,
  bot,
  presence: SEAT_KINDS.presence[presence],
});

export const seatFromRow = ({ name, presence, ...row }: ReturnType<typeof seatRow>): RecordedSeat => ({
  ...row,
  name: String.fromCharCode((name >> 8) & 0xff, name & 0xff),
  presence: (Object.keys(SEAT_KINDS.presence)[presence] ?? "here") as Presence,
});

export const eventRow = ({ kind, cell, seat, detail }: GameEvent) => ({ event: kind, cell, seat, detail });

type Walled = Pick<RecordedMap, "width" | "walls">;

export const hasSameWalls = (a: Walled, b: Walled): boolean =>
  a.width === b.width && a.walls.length === b.walls.length && a.walls.every((wall, cell) => wall === b.walls[cell]);

/** The version of a thing that is replaced, and never changed. */
export const itself = (item: object): object => item;
