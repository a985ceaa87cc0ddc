import { type Cell, distance, markUnder, nearestTo, shifted } from "../../../grid/grid.ts";
import { clearsWalls, inRoom, roomOf } from "../../../grid/maze.ts";
import { minBy } from "../../../min-by.ts";
import { filled } from "../../../protocol/slots.ts";
import { below, between, type Random } from "../../../random.ts";
import { isOnFixture } from "./fixtures.ts";
import { isBlocked } from "./player.ts";
import { HIVE, PLAYER } from "./tuning.ts";
import type { Player, World } from "./world.ts";

const HIVE_CANDIDATES = 8;
const HIVE_PLAYER_CELLS = 12;
const PLAYER_CANDIDATES = 96;
/** Team-mates start within this many columns of one another, and a third as many rows. */
const TEAM_SPREAD = 12;

const within = (random: Random, reach: number): number => between(random, -Math.floor(reach), Math.floor(reach));

/** The distance to the nearest of `others`. */
export function clearance(world: World, cell: Cell, others: Cell[]): number {
  const nearest = nearestTo(world.maze, cell, others);
  return nearest === undefined ? Number.POSITIVE_INFINITY : distance(world.maze, cell, nearest);
}

/**
 * The best of a few random places, which spreads hives without putting them on a pattern.
 * With `around`, they are within `rooms` of it. The search widens until it takes in the whole maze, so it always ends.
 */
export function placeForHive(world: World, around?: Cell, rooms = 1): Cell {
  const { maze, random } = world;
  const { cols, rows } = maze.roomSize;
  // A margin round the hive lets snipes out on every side.
  const plot = { cols: HIVE.size.cols + 4, rows: HIVE.size.rows + 2 };
  const players = world.players.filter(({ onMaze }) => onMaze).map(({ body }) => body.cell);
  const candidates: Cell[] = [];
  for (let reach = rooms; candidates.length < HIVE_CANDIDATES; reach += 1 / HIVE_CANDIDATES) {
    const room =
      around === undefined
        ? below(random, maze.doors.length)
        : shifted(maze.rooms, roomOf(maze, around), within(random, reach), within(random, reach));
    const corner = inRoom(maze, room, between(random, 1, cols - plot.cols), between(random, 1, rows - plot.rows));
    const isFree = clearsWalls(maze, corner, plot) && markUnder(maze, world.occupants, corner, plot) === 0;
    if (isFree && !isOnFixture(world, corner, plot) && clearance(world, corner, players) > HIVE_PLAYER_CELLS)
      candidates.push(shifted(maze, corner, 2, 1));
  }
  const others = [...world.hives.map((hive) => hive.cell), ...players];
  return minBy(candidates, (cell) => -clearance(world, cell, others)) as Cell;
}

export const hasRoomForPlayer = (world: World, player: Player, cell: Cell): boolean =>
  clearsWalls(world.maze, cell, PLAYER.size) &&
  markUnder(world.maze, world.occupants, cell, PLAYER.size) === 0 &&
  !isBlocked(world, player, cell) &&
  !isOnFixture(world, cell);

/** Random free places, each found when it is asked for: anywhere, or near `companion`. */
export function* freePlaces(world: World, player: Player, companion?: Cell): Generator<Cell> {
  const { maze, random } = world;
  for (let spread = TEAM_SPREAD, found = 0; found < PLAYER_CANDIDATES; spread += 1 / PLAYER_CANDIDATES) {
    const cell =
      companion === undefined
        ? below(random, maze.walls.length)
        : shifted(maze, companion, within(random, spread), within(random, spread / 3));
    if (!hasRoomForPlayer(world, player, cell)) continue;
    found++;
    yield cell;
  }
}

/** A random free place away from enemies; beside `companion`, if one is given. */
export function placeForPlayer(world: World, player: Player, companion?: Cell, rivals: readonly Player[] = []): Cell {
  const enemies = [...world.hives, ...filled(world.snipes), ...rivals.map(({ body }) => body)].map(({ cell }) => cell);
  let best = { cell: 0, cells: -1 };
  for (const cell of freePlaces(world, player, companion)) {
    const cells = clearance(world, cell, enemies);
    if (cells >= PLAYER.safeCells) return cell;
    if (cells > best.cells) best = { cell, cells };
  }
  return best.cell;
}
