import type { Cell } from "../grid/grid.ts";

/** Something that happened in a tick. Explosions, sounds and notices are made from these. */
export interface GameEvent {
  /** Each game numbers its own kinds, from 0 to 31. */
  kind: number;
  cell: Cell;
  seat: number;
  /** From 0 to 255; the kind says what it means. */
  detail: number;
}

export const packEvent = ({ kind, cell, seat, detail }: GameEvent): number =>
  ((kind << 27) | (seat << 24) | (detail << 16) | cell) >>> 0;

export const unpackEvent = (packed: number): GameEvent => ({
  kind: packed >>> 27,
  seat: (packed >>> 24) & 7,
  detail: (packed >>> 16) & 0xff,
  cell: packed & 0xffff,
});
