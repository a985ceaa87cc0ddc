import { LIMITED_LIVES, type MazeMode } from "./mode.ts";

export const versus: MazeMode = {
  ...LIMITED_LIVES,
  name: "Versus",
  description: "Players can shoot each other.",
  briefing: "You can shoot each other.",
  isContest: true,
  hasRivals: true,
  isHostile: (seat, other) => seat !== other,
  spawnsBeside: () => undefined,
  hasWon: ({ players }, player) =>
    !player.hasLeft && players.every(({ hasLeft, score }) => hasLeft || score <= player.score),
};
