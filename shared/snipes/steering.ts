import { type Cell, colsTo, distance, rowsTo } from "../grid/grid.ts";
import { bearing, directionOf, HEADINGS, type Heading, NONE } from "../grid/heading.ts";
import { roomOf } from "../grid/maze.ts";
import { type Routes, routesTo, waypoint } from "../grid/route.ts";
import { chance, pick } from "../random.ts";
import { heartOf } from "./player.ts";
import { ahead, isHunt, meet } from "./snipe.ts";
import { SNIPE } from "./tuning.ts";
import type { Snipe, World } from "./world.ts";

/** Each snipe whose step fell on this tick chooses its next one. */
export function steerSnipes(world: World): void {
  const prey = world.players.filter((player) => player.onMaze).map((player) => heartOf(world, player));
  let routes: Routes | undefined;
  for (const snipe of world.snipes) {
    if (snipe?.stepsAt !== world.tick) continue;
    snipe.stepsAt += SNIPE.stepTicks;
    if (isHunt(world) && prey.length > 0) routes ??= routesTo(world.maze, prey);
    snipe.heading = routes ? hunt(world, snipe, prey, routes) : roam(world, snipe, prey);
    avoidCollision(world, snipe);
  }
}

function nearest({ maze }: World, snipe: Snipe, prey: Cell[]): Cell | undefined {
  let best: Cell | undefined;
  let least = maze.width + maze.height;
  for (const cell of prey) {
    const cells = distance(maze, snipe.cell, cell);
    if (cells < least) best = cell;
    least = Math.min(least, cells);
  }
  return best;
}

const facing = (world: World, snipe: Snipe, target: Cell): Heading =>
  bearing(colsTo(world.maze, snipe.cell, target), rowsTo(world.maze, snipe.cell, target));

function roam(world: World, snipe: Snipe, prey: Cell[]): Heading {
  const target = nearest(world, snipe, prey);
  if (target !== undefined) {
    const pull = 1 - distance(world.maze, snipe.cell, target) / SNIPE.senseCells;
    if (pull > 0 && chance(world.random, pull)) return facing(world, snipe, target);
  }
  return chance(world.random, SNIPE.turnChance) ? (pick(world.random, HEADINGS) as Heading) : snipe.heading;
}

function hunt(world: World, snipe: Snipe, prey: Cell[], routes: Routes): Heading {
  const next = waypoint(world.maze, routes, snipe.cell);
  if (next === undefined) {
    // A nearer player may be behind a wall.
    const inSameRoom = prey.filter((cell) => roomOf(world.maze, cell) === roomOf(world.maze, snipe.cell));
    return facing(world, snipe, nearest(world, snipe, inSameRoom) as Cell);
  }
  const heading = directionOf(colsTo(world.maze, snipe.cell, next), rowsTo(world.maze, snipe.cell, next));
  return heading === NONE ? snipe.heading : heading;
}

function avoidCollision(world: World, snipe: Snipe): void {
  const obstacle = ahead(world, snipe, snipe.heading);
  if (obstacle === "solid" || (obstacle && isHunt(world))) {
    const open = HEADINGS.filter((heading) => ahead(world, snipe, heading) === undefined);
    snipe.heading = pick(world.random, open) ?? snipe.heading;
  } else if (obstacle) {
    meet(snipe, obstacle);
  }
}
