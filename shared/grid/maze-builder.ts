import { below, between, chance, pick, type Random, seeded } from "../random.ts";
import { cellAt, mark, type Size, shifted, stepped, xOf, yOf } from "./grid.ts";
import { Heading, reversed } from "./heading.ts";
import { allSides, doorwayOf, inRoom, isOpen, isWall, type Maze, type MazePlan, type Room, SIDES } from "./maze.ts";

const MAX_DEAD_ENDS = 0.1;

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
    weakWalls: [],
  };
  const random = seeded(seed);
  growSpanningTree(maze, random, plan.isWinding);
  if (plan.avenues) openAvenues(maze, plan.avenues);
  if (plan.openness)
    for (const [room, side] of closedSides(maze)) if (chance(random, plan.openness)) openDoor(maze, room, side);
  if (plan.breaches === undefined) openDeadEnds(maze, random);
  else breachWalls(maze, random, plan.breaches);
  if (plan.hall) openHall(maze, plan.hall);
  raiseWalls(maze);
  if (plan.posts) raisePosts(maze, random, plan.posts);
  if (plan.weakShare) weakenWalls(maze, random, plan.weakShare);
  return maze;
}

const closedSides = (maze: Maze) => allSides(maze).filter(([room, side]) => !isOpen(maze, room, side));

function openDoor(maze: Maze, room: Room, side: Heading): void {
  const neighbour = stepped(maze.rooms, room, side);
  maze.doors[room] = (maze.doors[room] ?? 0) | (1 << side);
  maze.doors[neighbour] = (maze.doors[neighbour] ?? 0) | (1 << reversed(side));
}

/** Growing from a random room of the frontier gives short, branching passages; from the newest, winding ones. */
function growSpanningTree(maze: Maze, random: Random, isWinding = false): void {
  const frontier = [below(random, maze.doors.length)];
  while (frontier.length > 0) {
    const index = isWinding ? frontier.length - 1 : below(random, frontier.length);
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
  const wallsOf = (room: Room) => SIDES.filter((side) => !isOpen(maze, room, side));
  const isDeadEnd = (room: Room) => wallsOf(room).length === 3;
  const deadEnds = [...maze.doors.keys()].filter(isDeadEnd);
  while (deadEnds.length > maze.doors.length * MAX_DEAD_ENDS) {
    const [room] = deadEnds.splice(below(random, deadEnds.length), 1) as [Room];
    if (isDeadEnd(room)) openDoor(maze, room, pick(random, wallsOf(room)) as Heading);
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

function openAvenues(maze: Maze, { cols, rows }: Size): void {
  for (const room of maze.doors.keys()) {
    if (yOf(maze.rooms, room) % rows === 0) openDoor(maze, room, Heading.left);
    if (xOf(maze.rooms, room) % cols === 0) openDoor(maze, room, Heading.up);
  }
}

/** A post reaches one row into a doorway, which leaves room to pass. */
function raisePosts(maze: Maze, random: Random, posts: MazePlan["posts"]): void {
  for (const room of maze.doors.keys()) {
    const corner = inRoom(maze, room, 0, 0);
    const raise = (dx: number, dy: number, cols: number, rows = 1) =>
      mark(maze, maze.walls, shifted(maze, corner, dx, dy), { cols, rows }, 1);
    const walls = SIDES.filter((side) => isWall(maze, stepped(maze, corner, side))).length;
    if (posts === "pillars" && walls === 0) raise(-1, 0, 4, 2);
    if (posts !== "boulders" || (walls === 0 && chance(random, 0.5))) continue;
    raise(-between(random, 2, 4), 0, 7);
    for (const dy of [-1, 1]) raise(-between(random, 1, 2), dy, between(random, 3, 4));
  }
}

function weakenWalls(maze: Maze, random: Random, share: number): void {
  for (const [room, side] of closedSides(maze)) {
    if (!chance(random, share)) continue;
    const doorway = doorwayOf(maze, room, side);
    mark(maze, maze.walls, doorway.cell, doorway.size, 0);
    maze.weakWalls.push(doorway);
  }
}

/** Two copies side by side, so that it is the same from both. It needs an avenue, or the two may not connect. */
export function doubled(half: Maze): Maze {
  const twice = (cells: Uint8Array, width: number) =>
    Uint8Array.from(
      { length: 2 * cells.length },
      (_, at) => cells[Math.floor(at / (2 * width)) * width + (at % width)] ?? 0,
    );
  const { rooms, width } = half;
  return {
    ...half,
    rooms: { ...rooms, width: 2 * rooms.width },
    width: 2 * width,
    doors: twice(half.doors, rooms.width),
    walls: twice(half.walls, width),
  };
}
