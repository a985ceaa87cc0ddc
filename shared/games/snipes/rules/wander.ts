import type { Cell, Size } from "../../../grid/grid.ts";
import { stepped } from "../../../grid/grid.ts";
import { HEADINGS, type Heading } from "../../../grid/heading.ts";
import { clearsWalls, type Maze } from "../../../grid/maze.ts";
import { hash } from "../../../random.ts";
import { BREEDS } from "./breeds.ts";
import { SNIPE } from "./tuning.ts";
import type { Snipe } from "./world.ts";

const CHANCES = 0x10000;

/**
 * The heading that a snipe takes after its step at `tick`, if nothing but walls matters: now and then a random turn,
 * and always one away from a wall. The dice are a hash, so that a client can follow it without being told.
 */
export function wander(
  maze: Maze,
  { slot, kind, cell, heading }: Pick<Snipe, "slot" | "kind" | "cell" | "heading">,
  tick: number,
): Heading {
  const dice = hash(hash(maze.seed + slot) + tick);
  const { size } = BREEDS[kind];
  const wanted = dice % CHANCES < SNIPE.turnChance * CHANCES ? (((dice >>> 16) & 7) as Heading) : heading;
  if (clearsWalls(maze, stepped(maze, cell, wanted), size)) return wanted;
  const open = openHeadings(maze, cell, size);
  return open[(dice >>> 19) % open.length] ?? wanted;
}

const openHeadings = (maze: Maze, cell: Cell, size: Size): Heading[] =>
  HEADINGS.filter((heading) => clearsWalls(maze, stepped(maze, cell, heading), size));
