import { HEADINGS } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { isAngry, type Lane, lanesToward, planVolley, type QueenSpec, volleyAlong } from "./queen.ts";
import type { Hive } from "./world.ts";

/** A volley is straight or diagonal while she is calm, and both once she is angry. */
const lanes = (maze: Maze, queen: Hive): Lane[] =>
  HEADINGS.filter((heading) => isAngry(queen) || heading % 2 === queen.strikesAt % 2).flatMap((heading) =>
    lanesToward(maze, queen, heading),
  );

/** She sits in her hall and throws spears all round. */
export const broodQueen: QueenSpec = {
  name: "The Brood Queen",
  hint: "Step out of her dotted lanes",
  health: 1,
  lanes,
  plan: planVolley,
  act: volleyAlong(lanes),
};
