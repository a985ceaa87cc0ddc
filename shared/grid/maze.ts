import { below, pick, type Random, seeded } from "../random.ts";
import { type Cell, cellAt, type Grid, mark, markUnder, type Size, stepped, xOf, yOf } from "./grid.ts";
import { Heading, reversed } from "./heading.ts";

/** Rooms form a small grid of their own. Each owns the wall along its top and the one down its left. */
export interface MazePlan {
  rooms: Grid;
  roomSize: Size;
  /** A block of rooms with no walls between them, starting at room 0. */
  hall?: Size;
  /** How many times to try removing a random wall. If unset, loops are made by opening dead ends. */
  breaches?: number;
}

export interface Maze extends Grid, MazePlan {
  seed: number;
  /** For each room, one bit for each heading in which it is open. */
  doors: Uint8Array;
  /** For each cell, 1 where a wall stands. */
  walls: Uint8Array;
}

export type Room = Cell;

export const SIDES = [Heading.up, Heading.right, Heading.down, Heading.left] as const;

const MAX_DEAD_ENDS = 0.1;

export const isOpen = (maze: Maze, room: Room, side: Heading): boolean => ((maze.doors[room] ?? 0) & (1 << side)) !== 0;

export const isWall = (maze: Maze, cell: Cell): boolean => maze.walls[cell] === 1;

export const clearsWalls = (maze: Maze, cell: Cell, size: Size): boolean =>
  markUnder(maze, maze.walls, cell, size) === 0;

export const roomOf = (maze: Maze, cell: Cell): Room =>
  cellAt(maze.rooms, (xOf(maze, cell) / maze.roomSize.cols) | 0, (yOf(maze, cell) / maze.roomSize.rows) | 0);

/** The cell at an offset from a room's top-left corner. */
export const inRoom = (maze: Maze, room: Room, dx: number, dy: number): Cell =>
  cellAt(maze, xOf(maze.rooms, room) * maze.roomSize.cols + dx, yOf(maze.rooms, room) * maze.roomSize.rows + dy);

/** The same plan and seed give the same maze, so only the seed is ever sent. */
export function buildMaze(plan: MazePlan, seed: number): Maze {
  const width = plan.rooms.width * plan.roomSize.cols;
  const height = plan.rooms.height * plan.roomSize.rows;
  const doors = new Uint8Array(plan.rooms.width * plan.rooms.height);
  const maze = {
    rooms: plan.rooms,
    roomSize: plan.roomSize,
    width,
    height,
    seed,
    doors,
    walls: new Uint8Array(width * height),
  };
  const random = seeded(seed);
  growSpanningTree(maze, random);
  if (plan.breaches === undefined) openDeadEnds(maze, random);
  else breachWalls(maze, random, plan.breaches);
  if (plan.hall) openHall(maze, plan.hall);
  raiseWalls(maze);
  return maze;
}

function openDoor(maze: Maze, room: Room, side: Heading): void {
  const neighbour = stepped(maze.rooms, room, side);
  maze.doors[room] = (maze.doors[room] ?? 0) | (1 << side);
  maze.doors[neighbour] = (maze.doors[neighbour] ?? 0) | (1 << reversed(side));
}

/** Growing from a random room of the frontier gives short, branching passages. */
function growSpanningTree(maze: Maze, random: Random): void {
  const frontier = [below(random, maze.doors.length)];
  while (frontier.length > 0) {
    const index = below(random, frontier.length);
    const room = frontier[index] as Room;
    const unvisited = SIDES.filter((side) => maze.doors[stepped(maze.rooms, room, side)] === 0);
    const side = pick(random, unvisited);
    if (side === undefined) {
      frontier.splice(index, 1);
    } else {
      openDoor(maze, room, side);
      frontier.push(stepped(maze.rooms, room, side));
    }
  }
}

function openDeadEnds(maze: Maze, random: Random): void {
  const closedSides = (room: Room) => SIDES.filter((side) => !isOpen(maze, room, side));
  const isDeadEnd = (room: Room) => closedSides(room).length === 3;
  const deadEnds = [...maze.doors.keys()].filter(isDeadEnd);
  while (deadEnds.length > maze.doors.length * MAX_DEAD_ENDS) {
    const [room] = deadEnds.splice(below(random, deadEnds.length), 1) as [Room];
    if (isDeadEnd(room)) openDoor(maze, room, pick(random, closedSides(room)) as Heading);
  }
}

function breachWalls(maze: Maze, random: Random, tries: number): void {
  for (let tried = 0; tried < tries; tried++)
    openDoor(maze, below(random, maze.doors.length), pick(random, SIDES) as Heading);
}

function openHall(maze: Maze, { cols, rows }: Size): void {
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < cols; x++) {
      if (x > 0) openDoor(maze, cellAt(maze.rooms, x, y), Heading.left);
      if (y > 0) openDoor(maze, cellAt(maze.rooms, x, y), Heading.up);
    }
  }
}

function raiseWalls(maze: Maze): void {
  const top = { cols: maze.roomSize.cols + 1, rows: 1 };
  const left = { cols: 1, rows: maze.roomSize.rows + 1 };
  for (const room of maze.doors.keys()) {
    const corner = inRoom(maze, room, 0, 0);
    if (!isOpen(maze, room, Heading.up)) mark(maze, maze.walls, corner, top, 1);
    if (!isOpen(maze, room, Heading.left)) mark(maze, maze.walls, corner, left, 1);
  }
}
