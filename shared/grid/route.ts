import { type Cell, stepped } from "./grid.ts";
import { inRoom, isOpen, type Maze, type Room, roomOf, SIDES } from "./maze.ts";

/** For each room, its distance in rooms from the nearest goal, by breadth-first search. */
export type DistanceField = Uint16Array;

const UNREACHED = 0xffff;

/** No route leads through a room in `avoided`. */
export function distanceFieldTo(maze: Maze, goals: readonly Cell[], avoided: readonly Room[] = []): DistanceField {
  const distances = new Uint16Array(maze.doors.length).fill(UNREACHED);
  const queue = goals.map((goal) => roomOf(maze, goal));
  for (const room of queue) distances[room] = 0;
  for (const room of queue) {
    for (const side of SIDES) {
      if (!isOpen(maze, room, side)) continue;
      const neighbour = stepped(maze.rooms, room, side);
      if (distances[neighbour] !== UNREACHED || avoided.includes(neighbour)) continue;
      distances[neighbour] = (distances[room] ?? 0) + 1;
      queue.push(neighbour);
    }
  }
  return distances;
}

/**
 * The middle of the next room on the route, or undefined in a goal's own room.
 * A door is a whole side, so heading for that cell never meets a wall.
 */
export function waypoint(maze: Maze, distances: DistanceField, from: Cell): Cell | undefined {
  const room = roomOf(maze, from);
  for (const side of SIDES) {
    const neighbour = stepped(maze.rooms, room, side);
    if (isOpen(maze, room, side) && (distances[neighbour] ?? 0) < (distances[room] ?? 0)) {
      return inRoom(maze, neighbour, maze.roomSize.cols >> 1, maze.roomSize.rows >> 1);
    }
  }
  return undefined;
}

const fieldsByRoom = new WeakMap<Maze, DistanceField[]>();

/** The same for one room, computed once for each maze. */
export function distanceFieldToRoom(maze: Maze, room: Room): DistanceField {
  const fields = fieldsByRoom.get(maze) ?? [];
  fieldsByRoom.set(maze, fields);
  fields[room] ??= distanceFieldTo(maze, [inRoom(maze, room, 1, 1)]);
  return fields[room];
}
