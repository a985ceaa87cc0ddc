import { type Cell, distance, markUnder, shifted } from "../../../grid/grid.ts";
import { clearsWalls, inRoom, roomOf } from "../../../grid/maze.ts";
import { minBy } from "../../../min-by.ts";
import { filled } from "../../../protocol/slots.ts";
import { below, between } from "../../../random.ts";
import type { SpawnRules } from "../../maze/presence.ts";
import { isOnFixture } from "./fixtures.ts";
import { isBlocked, spawnAt } from "./player.ts";
import { HIVE, PLAYER } from "./tuning.ts";
import type { Player, World } from "./world.ts";
import { modeOf } from "./world.ts";

const HIVE_CANDIDATES = 8;
const HIVE_PLAYER_CELLS = 12;
const PLAYER_CANDIDATES = 24;
/** Team-mates start within this many columns of one another, and a third as many rows. */
const TEAM_SPREAD = 12;

function clearance(world: World, cell: Cell, others: Cell[]): number {
  let nearest = Number.POSITIVE_INFINITY;
  for (const other of others) nearest = Math.min(nearest, distance(world.maze, cell, other));
  return nearest;
}

/** The best of a few random places, which spreads hives without putting them on a pattern. They are within `rooms` of `around`, if that is given. */
export function placeForHive(world: World, around?: Cell, rooms = 1): Cell {
  const { maze, random } = world;
  const { cols, rows } = maze.roomSize;
  // A margin round the hive lets snipes out on every side.
  const plot = { cols: HIVE.size.cols + 4, rows: HIVE.size.rows + 2 };
  const players = world.players.filter(({ onMaze }) => onMaze).map(({ body }) => body.cell);
  const candidates: Cell[] = [];
  for (let reach = rooms; candidates.length < HIVE_CANDIDATES; reach += 1 / HIVE_CANDIDATES) {
    const near = () => between(random, -Math.floor(reach), Math.floor(reach));
    const room =
      around === undefined
        ? below(random, maze.doors.length)
        : shifted(maze.rooms, roomOf(maze, around), near(), near());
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

/** A random free place away from enemies; beside `companion`, if one is given. */
export function placeForPlayer(world: World, player: Player, companion?: Cell): Cell {
  const { maze, random } = world;
  const candidates: Cell[] = [];
  for (let spread = TEAM_SPREAD; candidates.length < PLAYER_CANDIDATES; spread += 1 / PLAYER_CANDIDATES) {
    const near = (reach: number) => between(random, -Math.floor(reach), Math.floor(reach));
    const cell =
      companion === undefined
        ? below(random, maze.walls.length)
        : shifted(maze, companion, near(spread), near(spread / 3));
    if (hasRoomForPlayer(world, player, cell)) candidates.push(cell);
  }

  const rivals = world.players.filter(({ onMaze, seat }) => onMaze && modeOf(world).isHostile(seat, player.seat));
  const enemies = [...world.hives, ...filled(world.snipes), ...rivals.map((rival) => rival.body)].map(
    (enemy) => enemy.cell,
  );
  return minBy(candidates, (cell) => -Math.min(PLAYER.safeCells, clearance(world, cell, enemies))) as Cell;
}

export const SPAWNING: SpawnRules<World, Player> = {
  downTicks: PLAYER.downTicks,
  lingerTicks: PLAYER.lingerTicks,
  safeReturnTicks: PLAYER.safeReturnTicks,
  modeOf,
  hasRoom: hasRoomForPlayer,
  // A spawn comes with a shield.
  isSafe: hasRoomForPlayer,
  findPlace: placeForPlayer,
  spawnAt,
};
