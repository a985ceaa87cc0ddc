import type { Flight } from "../grid/flight.ts";
import type { Cell } from "../grid/grid.ts";
import type { Heading } from "../grid/heading.ts";
import type { Maze } from "../grid/maze.ts";
import type { Course } from "../protocol/course.ts";
import type { Input } from "../protocol/input.ts";
import type { Mode } from "../protocol/state.ts";
import type { Random } from "../random.ts";

export interface Body {
  cell: Cell;
  /** The row step just taken (-1, 0 or 1). The same one cannot follow it, which halves vertical speed. */
  rowStep: number;
}

export interface Player {
  seat: number;
  body: Body;
  /** The body at each of the last few ticks, as a ring. */
  trail: Body[];
  /** False from a death until the return, and for good once out of lives. */
  onMaze: boolean;
  /** The tick of the last arrival on the maze, or of the last departure. */
  since: number;
  hasLeft: boolean;
  /** For a player whose connection dropped, the tick at which to leave the maze. */
  vanishesAt: number | undefined;
  lives: number;
  score: number;
  kills: number;
  hives: number;
  playersShot: number;
  /** The keys now held. Their tick is the one from which they counted. */
  input: Input;
  reloadedAt: number;
}

export interface Hive {
  cell: Cell;
  hits: number;
  unreleased: number;
  releasesAt: number;
}

export const SnipeKind = { a: 0, b: 1 } as const;
export type SnipeKind = (typeof SnipeKind)[keyof typeof SnipeKind];

export interface Snipe {
  slot: number;
  kind: SnipeKind;
  cell: Cell;
  /** Chosen a whole step ahead, so that a client knows the next step before it is taken. */
  heading: Heading;
  stepsAt: number;
}

export interface Bullet extends Flight {
  slot: number;
  /** How it was fired; the tag is its owner's seat. */
  course: Course;
  flown: number;
  /** How many ticks old its owner's view of the other players was. */
  behind: number;
}

/** Things keep their slot for life and a freed slot is used again, so a slot is also a short name on the wire. */
export type Slots<T> = (T | undefined)[];

/** What everyone can see. The motion of a tick needs no more, so clients can run it too. */
export interface Arena {
  tick: number;
  mode: Mode;
  level: number;
  levelStart: number;
  /** The tick at which the level was cleared, or 0. */
  clearedAt: number;
  maze: Maze;
  /** For each cell: a snipe's slot plus one, or HIVE_MARK. */
  occupants: Uint16Array;
  players: Player[];
  hives: Hive[];
  snipes: Slots<Snipe>;
  bullets: Slots<Bullet>;
  /** Counts those still in their hives. */
  snipesLeft: number;
}

export interface World extends Arena {
  random: Random;
}

export const HIVE_MARK = 0xffff;

export const Happening = {
  snipeShot: 0,
  snipeBurst: 1,
  hiveHit: 2,
  /** The detail is the number of snipes still inside. */
  hiveDestroyed: 3,
  playerBitten: 4,
  /** The detail is the shooter's seat. */
  playerShot: 5,
} as const;

export function freeSlot(slots: Slots<unknown>): number {
  const slot = slots.indexOf(undefined);
  return slot < 0 ? slots.length : slot;
}

export const filled = <T>(slots: Slots<T>): T[] => slots.filter((item) => item !== undefined);

export function playerAt(arena: Arena, seat: number): Player | undefined {
  for (const player of arena.players) if (player.seat === seat) return player;
  return undefined;
}
