import { type Cell, cellAt, colsTo, type Grid, markUnder, rowsTo, type Size, shifted, xOf, yOf } from "./grid.ts";
import { Heading } from "./heading.ts";

/** Rooms form a small grid of their own. Each owns the wall along its top and the one down its left. */
export interface MazePlan {
  rooms: Grid;
  roomSize: Size;
  /** A block of rooms with no walls between them, starting at room 0. */
  hall?: Size;
  /** How many times to try removing a random wall. If unset, loops are made by opening dead ends. */
  breaches?: number;
  /** Long passages with few branches. */
  isWinding?: boolean;
  /** Every so many columns and rows of rooms are open from end to end. */
  avenues?: Size;
  /** The share of the remaining walls that is removed. */
  openness?: number;
  /** What stands where rooms meet: a block where no wall does, or a boulder where a wall ends. */
  posts?: "pillars" | "boulders";
  /** The share of walls that is left as a gap, for the game to fill with something weaker. Routes treat it as a wall. */
  weakShare?: number;
}

/** A room's top or left side, without its two ends. */
export interface Doorway {
  cell: Cell;
  size: Size;
}

export interface Maze extends Grid, MazePlan {
  seed: number;
  /** For each room, one bit for each heading in which it is open. */
  doors: Uint8Array;
  /** For each cell, 1 where a wall stands. */
  walls: Uint8Array;
  weakWalls: Doorway[];
}

export type Room = Cell;

export const SIDES = [Heading.up, Heading.right, Heading.down, Heading.left] as const;

export const isOpen = (maze: Maze, room: Room, side: Heading): boolean => ((maze.doors[room] ?? 0) & (1 << side)) !== 0;

export const isWall = (maze: Maze, cell: Cell): boolean => maze.walls[cell] === 1;

export const clearsWalls = (maze: Maze, cell: Cell, size: Size): boolean =>
  markUnder(maze, maze.walls, cell, size) === 0;

export const roomOf = (maze: Maze, cell: Cell): Room =>
  cellAt(maze.rooms, (xOf(maze, cell) / maze.roomSize.cols) | 0, (yOf(maze, cell) / maze.roomSize.rows) | 0);

/** The cell at an offset from a room's top-left corner. */
export const inRoom = (maze: Maze, room: Room, dx: number, dy: number): Cell =>
  cellAt(maze, xOf(maze.rooms, room) * maze.roomSize.cols + dx, yOf(maze.rooms, room) * maze.roomSize.rows + dy);

/** The two sides that each room owns. */
export const allSides = (maze: Maze): [Room, Heading][] =>
  [...maze.doors.keys()].flatMap((room): [Room, Heading][] => [
    [room, Heading.up],
    [room, Heading.left],
  ]);

export function doorwayOf(maze: Maze, room: Room, side: Heading): Doorway {
  const { cols, rows } = maze.roomSize;
  return side === Heading.up
    ? { cell: inRoom(maze, room, 1, 0), size: { cols: cols - 1, rows: 1 } }
    : { cell: inRoom(maze, room, 0, 1), size: { cols: 1, rows: rows - 1 } };
}

export function isWallBetween(maze: Maze, from: Cell, to: Cell): boolean {
  const cols = colsTo(maze, from, to);
  const rows = rowsTo(maze, from, to);
  const steps = Math.max(Math.abs(cols), Math.abs(rows));
  for (let step = 1; step < steps; step++) {
    const cell = shifted(maze, from, Math.round((cols * step) / steps), Math.round((rows * step) / steps));
    if (isWall(maze, cell)) return true;
  }
  return false;
}
