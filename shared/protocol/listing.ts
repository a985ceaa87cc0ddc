import type { Phase } from "./state.ts";

/** One entry of `GET /api/games`. */
export interface ListedGame {
  id: string;
  game: string;
  mode: string;
  phase: Phase;
  /** Whether it is a Quick Play game, which takes players at any time. */
  dropIn: boolean;
  level: number;
  /** The leader's. */
  score: number;
  players: { name: string; bot: boolean; score: number }[];
  freeSeats: number;
  spectators: number;
}

/** How interesting a game is to watch: people count most, then the level and the spectators. */
export function interestOf({ phase, players, level, spectators }: ListedGame): number {
  if (phase === "waiting" || phase === "paused") return 0;
  return players.reduce((sum, { bot }) => sum + (bot ? 1 : 10), 0) + Math.min(level, 10) + Math.min(spectators, 5);
}
