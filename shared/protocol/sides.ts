/** In a mode with two sides, a seat's ID says which it is on, so changing sides is changing seats. */
export type Side = 0 | 1;

export const BOTH_SIDES: readonly Side[] = [0, 1];

export const sideOf = (seat: number): Side => (seat % 2) as Side;

export const otherSide = (side: Side): Side => (1 - side) as Side;
