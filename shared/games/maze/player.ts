import type { Standing } from "../../match/game.ts";

/** What a player of a maze game has to show. It is kept for one who leaves and comes back. */
export interface PlayerStats {
  lives: number;
  score: number;
  kills: number;
  hives: number;
  playersShot: number;
}

export const newStats = (lives: number): PlayerStats => ({ lives, score: 0, kills: 0, hives: 0, playersShot: 0 });

export function statsOf({ lives, score, kills, hives, playersShot }: PlayerStats): PlayerStats {
  return { lives, score, kills, hives, playersShot };
}

/** Shooting other players pays in the game, but not in the high scores. */
export function standingOf(player: PlayerStats & { seat: number }, playerPoints: number): Standing {
  const { seat, lives, score, kills, hives, playersShot } = player;
  const earned = score - playerPoints * playersShot;
  return { seat, score, earned, lives, out: lives === 0, stats: { Kills: kills, Hives: hives } };
}
