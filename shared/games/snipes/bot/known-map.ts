import { type Cell, shifted, stepped } from "../../../grid/grid.ts";
import { Heading, reversed } from "../../../grid/heading.ts";
import { inRoom, isOpen, type Maze, type Room, roomOf } from "../../../grid/maze.ts";
import { type Routes, routesTo, waypoint } from "../../../grid/route.ts";
import { isInSight, SIGHT } from "./perception.ts";

/** The maze as a bot remembers it. A door counts as open until it has been seen shut. */
export interface Chart {
  doors: Uint8Array;
  /** The way last worked out, kept until its goal moves or it proves to be shut. */
  way: { to: Room; routes: Routes } | undefined;
}

const ALL_OPEN = 0xff;
/** The two walls that start at a room's corner. */
const OWN_SIDES = [Heading.up, Heading.left] as const;

export const blankChart = (maze: Maze): Chart => ({
  doors: new Uint8Array(maze.doors.length).fill(ALL_OPEN),
  way: undefined,
});

export function survey(chart: Chart, maze: Maze, from: Cell): void {
  const here = roomOf(maze, from);
  const across = Math.ceil(SIGHT.cols / maze.roomSize.cols);
  const down = Math.ceil(SIGHT.rows / maze.roomSize.rows);
  for (let dy = -down; dy <= down; dy++) {
    for (let dx = -across; dx <= across; dx++) {
      const room = shifted(maze.rooms, here, dx, dy);
      for (const side of OWN_SIDES) {
        const isNews = !isOpen(maze, room, side) && ((chart.doors[room] ?? 0) & (1 << side)) !== 0;
        if (isNews && isInSight(maze, from, inRoom(maze, room, 1, 1))) shut(chart, maze, room, side);
      }
    }
  }
}

function shut(chart: Chart, maze: Maze, room: Room, side: Heading): void {
  const neighbour = stepped(maze.rooms, room, side);
  chart.doors[room] = (chart.doors[room] ?? 0) & ~(1 << side);
  chart.doors[neighbour] = (chart.doors[neighbour] ?? 0) & ~(1 << reversed(side));
}

/** The middle of the next room on the way to a goal, or nothing in the goal's own room. */
export function nextStop(chart: Chart, maze: Maze, from: Cell, goal: Cell): Cell | undefined {
  const known = { ...maze, doors: chart.doors };
  const to = roomOf(maze, goal);
  if (chart.way?.to !== to || !leadsThere(known, chart.way.routes, from, to)) {
    chart.way = { to, routes: routesTo(known, [goal]) };
  }
  return waypoint(known, chart.way.routes, from);
}

function leadsThere(known: Maze, routes: Routes, from: Cell, to: Room): boolean {
  let end = from;
  for (let next: Cell | undefined = from; next !== undefined; next = waypoint(known, routes, end)) end = next;
  return roomOf(known, end) === to;
}
