/** Square-wave notes of equal length, in hertz. */
export interface Tune {
  notes: readonly number[];
  noteMs: number;
  /** There is one voice, so a tune interrupts only those that rank no higher. */
  rank: number;
}

export interface Sound {
  tune: Tune;
  /** From 0 to 1. */
  loudness: number;
}

export const JOINING: Sound = { tune: { notes: [660, 880], noteMs: 90, rank: 3 }, loudness: 1 };
