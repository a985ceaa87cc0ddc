import { type Cell, colsTo, distance, nearestTo, rowsTo, stepped } from "../../../grid/grid.ts";
import { bearing, directionOf, HEADINGS, type Heading, NONE } from "../../../grid/heading.ts";
import { isWall, roomOf } from "../../../grid/maze.ts";
import { type DistanceField, distanceFieldTo, distanceFieldToRoom, waypoint } from "../../../grid/route.ts";
import { minBy } from "../../../min-by.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { chance, pick } from "../../../random.ts";
import { playerAt } from "../../maze/player.ts";
import { BREEDS } from "./breeds.ts";
import { centreOf } from "./player.ts";
import { queenOf } from "./queen.ts";
import { isHunting, meet, obstacleAhead } from "./snipe.ts";
import { throwSpear } from "./spear.ts";
import { atLevel, PLAYER, QUEEN, SPEAR } from "./tuning.ts";
import { wander } from "./wander.ts";
import { EventKind, type Snipe, SnipeKind, type World } from "./world.ts";

/** The snipes whose step fell on this tick each choose their next one. */
export function steerSnipes(world: World, stepping: readonly Snipe[], events: GameEvent[]): void {
  const { maze, tick } = world;
  const prey: Cell[] = [];
  const readers: Cell[] = [];
  for (const player of world.players) {
    if (player.input.move !== NONE || player.input.fire !== NONE) player.readsUntil = 0;
    if (player.onMaze) (tick < player.readsUntil ? readers : prey).push(centreOf(world, player));
  }
  let distances: DistanceField | undefined;
  for (const snipe of stepping) {
    if (world.snipes[snipe.slot] !== snipe) continue;
    const target = nearestTo(maze, snipe.cell, prey);
    const caller = playerAt(world, world.sentTo[snipe.slot] ?? -1);
    snipe.isWandering = false;
    const hunts = target !== undefined && isHunting(world, snipe);
    if (hunts) {
      distances ??= distanceFieldTo(maze, prey);
      snipe.heading = hunt(world, snipe, prey, distances);
    } else if (caller) {
      const centre = centreOf(world, caller);
      snipe.heading = hunt(world, snipe, [centre], distanceFieldToRoom(maze, roomOf(maze, centre)));
    } else {
      snipe.heading = returnToQueen(world, snipe) ?? roam(world, snipe, target);
    }
    avoidCollision(world, snipe, hunts || caller !== undefined);
    for (const reader of readers) keepAway(world, snipe, reader);
    if (target !== undefined && snipe.kind === SnipeKind.spitter) spit(world, snipe, target, events);
  }
}

export const facing = (world: World, snipe: Snipe, target: Cell): Heading =>
  bearing(colsTo(world.maze, snipe.cell, target), rowsTo(world.maze, snipe.cell, target));

function roam(world: World, snipe: Snipe, target: Cell | undefined): Heading {
  const { senseCells } = BREEDS[snipe.kind];
  const cells = target === undefined ? senseCells : distance(world.maze, snipe.cell, target);
  if (cells < senseCells && chance(world.random, 1 - cells / senseCells)) return facing(world, snipe, target as Cell);
  snipe.isWandering = true;
  return wander(world.maze, snipe, world.tick);
}

/** A guard that strays goes back to the Queen. */
function returnToQueen(world: World, snipe: Snipe): Heading | undefined {
  const queen = snipe.kind === SnipeKind.guard ? queenOf(world) : undefined;
  return queen && distance(world.maze, snipe.cell, queen.cell) > QUEEN.leashCells
    ? facing(world, snipe, queen.cell)
    : undefined;
}

export function hunt(world: World, snipe: Snipe, prey: Cell[], distances: DistanceField): Heading {
  const next = waypoint(world.maze, distances, snipe.cell);
  if (next === undefined) {
    // A nearer player may be behind a wall.
    const inSameRoom = prey.filter((cell) => roomOf(world.maze, cell) === roomOf(world.maze, snipe.cell));
    return facing(world, snipe, nearestTo(world.maze, snipe.cell, inSameRoom) as Cell);
  }
  const heading = directionOf(colsTo(world.maze, snipe.cell, next), rowsTo(world.maze, snipe.cell, next));
  return heading === NONE ? snipe.heading : heading;
}

const freeHeadings = (world: World, snipe: Snipe): Heading[] =>
  HEADINGS.filter((heading) => obstacleAhead(world, snipe, heading) === undefined);

function keepAway(world: World, snipe: Snipe, reader: Cell): void {
  const { maze } = world;
  if (distance(maze, snipe.cell, reader) > PLAYER.reading.cells) return;
  const open = freeHeadings(world, snipe);
  snipe.heading =
    minBy(open, (heading) => -distance(maze, stepped(maze, snipe.cell, heading), reader)) ?? snipe.heading;
}

export function avoidCollision(world: World, snipe: Snipe, hunts: boolean): void {
  const obstacle = obstacleAhead(world, snipe, snipe.heading);
  if (obstacle === "solid" || (obstacle && hunts)) {
    snipe.heading = pick(world.random, freeHeadings(world, snipe)) ?? snipe.heading;
  } else if (obstacle) {
    meet(snipe, obstacle);
  }
}

/** Never from so near that there is no time to dodge. */
function spit(world: World, snipe: Snipe, target: Cell, events: GameEvent[]): void {
  const cells = distance(world.maze, snipe.cell, target);
  if (
    cells < SPEAR.rangeCells.min ||
    cells > SPEAR.rangeCells.max ||
    !chance(world.random, atLevel(SPEAR.throwChance, world.level))
  )
    return;
  const heading = facing(world, snipe, target);
  const origin = stepped(world.maze, snipe.cell, heading);
  if (isWall(world.maze, origin)) return;
  throwSpear(world, origin, heading);
  events.push({ kind: EventKind.spearThrown, cell: snipe.cell, seat: 0, detail: 0 });
}
