import { turned } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import {
  headingTo,
  isAngry,
  type Lane,
  lanesToward,
  planVolley,
  preyOf,
  type QueenSpec,
  volleyAlong,
} from "./queen.ts";
import { QUEEN } from "./tuning.ts";
import type { Hive } from "./world.ts";

/** At her prey, and to both sides of it once she is angry. */
const lanes = (maze: Maze, queen: Hive): Lane[] =>
  (isAngry(queen) ? [-1, 0, 1] : [0]).flatMap((turn) => lanesToward(maze, queen, turned(queen.heading, turn)));

/** Only a bullet that has bounced can hurt her. */
export const mirrorQueen: QueenSpec = {
  name: "The Mirror Queen",
  hint: "Bounce your shots off a wall",
  health: 0.4,
  deflectsDirectShots: true,
  lanes,
  plan(world, queen) {
    planVolley(world, queen);
    // She follows her prey until the warning shows.
    const prey = world.tick < queen.strikesAt - QUEEN.warningTicks ? preyOf(world, queen) : undefined;
    if (prey !== undefined) queen.heading = headingTo(world.maze, queen, prey);
  },
  act: volleyAlong(lanes),
};
