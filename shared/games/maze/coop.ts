import { LIMITED_LIVES, type MazeMode } from "./mode.ts";

export const coop: MazeMode = {
  ...LIMITED_LIVES,
  name: "Co-op",
  description: "Bullets pass through friends.",
  isContest: false,
  hasRivals: false,
  isHostile: () => false,
  spawnsBeside: ({ players }) => players.find(({ onMaze }) => onMaze),
  hasWon: (_arena, { hasLeft }) => !hasLeft,
};
