import type { Standing } from "../../match/game.ts";

/** What a player of a maze game has to show. It is kept for one who leaves and comes back. */
export interface Career {
  lives: number;
  score: number;
  kills: number;
  hives: number;
  playersShot: number;
}

export const newCareer = (lives: number): Career => ({ lives, score: 0, kills: 0, hives: 0, playersShot: 0 });

export function careerOf({ lives, score, kills, hives, playersShot }: Career): Career {
  return { lives, score, kills, hives, playersShot };
}

/** Shooting other players pays in the game, but not in the high scores. */
export function standingOf(player: Career & { seat: number }, playerPoints: number): Standing {
  const { seat, lives, score, kills, hives, playersShot } = player;
  const earned = score - playerPoints * playersShot;
  return { seat, score, earned, lives, out: lives === 0, tallies: { Kills: kills, Hives: hives } };
}
