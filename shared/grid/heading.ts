/** The eight directions, clockwise from up. */
export const Heading = { up: 0, upRight: 1, right: 2, downRight: 3, down: 4, downLeft: 5, left: 6, upLeft: 7 } as const;
export type Heading = (typeof Heading)[keyof typeof Heading];

export const HEADINGS: readonly Heading[] = Object.values(Heading);

/** No direction: no key is held. */
export const NONE = 8;
export type Direction = Heading | typeof NONE;

const ACROSS = [0, 1, 1, 1, 0, -1, -1, -1, 0] as const;
const DOWN = [-1, -1, 0, 1, 1, 1, 0, -1, 0] as const;
const BY_SIGNS = [7, 0, 1, 6, NONE, 2, 5, 4, 3] as const;

export const dxOf = (direction: Direction): number => ACROSS[direction];
export const dyOf = (direction: Direction): number => DOWN[direction];

export const isDiagonal = (direction: Direction): boolean => direction % 2 === 1;

/** The direction with the same signs as an offset. */
export const directionOf = (dx: number, dy: number): Direction =>
  BY_SIGNS[Math.sign(dy) * 3 + Math.sign(dx) + 4] ?? NONE;

/** Turns clockwise by eighths of a circle. */
export const turned = (heading: Heading, eighths: number): Heading => ((heading + eighths) & 7) as Heading;

export const reversed = (heading: Heading): Heading => turned(heading, 4);

/** The heading closest in angle to an offset. */
export const bearing = (dx: number, dy: number): Heading =>
  turned(Heading.up, Math.round(Math.atan2(dx, -dy) / (Math.PI / 4)));
