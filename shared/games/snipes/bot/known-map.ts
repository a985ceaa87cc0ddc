import { type Cell, shifted, stepped } from "../../../grid/grid.ts";
import { Heading, reversed } from "../../../grid/heading.ts";
import { inRoom, isWall, type Maze, type Room, roomOf } from "../../../grid/maze.ts";
import { type DistanceField, distanceFieldTo, waypoint } from "../../../grid/route.ts";
import { isInSight, SIGHT } from "./perception.ts";

/** The maze as a bot remembers it. A door is assumed open until the bot sees that it is closed. */
export interface KnownMap {
  doors: Uint8Array;
  /** Cached until the goal changes room, or a door on the route turns out to be closed. */
  route: { to: Room; distances: DistanceField } | undefined;
}

const ALL_OPEN = 0xff;
/** The two walls that start at a room's corner. */
const OWN_SIDES = [Heading.up, Heading.left] as const;

export const emptyKnownMap = (maze: Maze): KnownMap => ({
  doors: new Uint8Array(maze.doors.length).fill(ALL_OPEN),
  route: undefined,
});

export function explore(knownMap: KnownMap, maze: Maze, from: Cell): void {
  const here = roomOf(maze, from);
  const across = Math.ceil(SIGHT.cols / maze.roomSize.cols);
  const down = Math.ceil(SIGHT.rows / maze.roomSize.rows);
  for (let dy = -down; dy <= down; dy++) {
    for (let dx = -across; dx <= across; dx++) {
      const room = shifted(maze.rooms, here, dx, dy);
      for (const side of OWN_SIDES) {
        // A cracked wall is a way through, for one who shoots it.
        const middle =
          side === Heading.up
            ? inRoom(maze, room, maze.roomSize.cols >> 1, 0)
            : inRoom(maze, room, 0, maze.roomSize.rows >> 1);
        const isNewlySeen = isWall(maze, middle) && ((knownMap.doors[room] ?? 0) & (1 << side)) !== 0;
        if (isNewlySeen && isInSight(maze, from, inRoom(maze, room, 1, 1))) markClosed(knownMap, maze, room, side);
      }
    }
  }
}

function markClosed(knownMap: KnownMap, maze: Maze, room: Room, side: Heading): void {
  const neighbour = stepped(maze.rooms, room, side);
  knownMap.doors[room] = (knownMap.doors[room] ?? 0) & ~(1 << side);
  knownMap.doors[neighbour] = (knownMap.doors[neighbour] ?? 0) & ~(1 << reversed(side));
}

/** The middle of the next room on the route, or undefined in the goal's own room. */
export function nextWaypoint(knownMap: KnownMap, maze: Maze, from: Cell, goal: Cell): Cell | undefined {
  const known = { ...maze, doors: knownMap.doors };
  const to = roomOf(maze, goal);
  if (knownMap.route?.to !== to || !reachesRoom(known, knownMap.route.distances, from, to)) {
    knownMap.route = { to, distances: distanceFieldTo(known, [goal]) };
  }
  return waypoint(known, knownMap.route.distances, from);
}

function reachesRoom(known: Maze, distances: DistanceField, from: Cell, to: Room): boolean {
  let end = from;
  for (let next: Cell | undefined = from; next !== undefined; next = waypoint(known, distances, end)) end = next;
  return roomOf(known, end) === to;
}
