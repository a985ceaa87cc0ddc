import type { Mode } from "../../match/game.ts";
import type { Hostility, MazeArena, MazePlayer } from "./player.ts";

/** The rules that differ between ways of playing a maze game. */
export interface MazeMode extends Mode, Hostility {
  /** Whom a player starts a level beside. With nobody, the player starts anywhere that is far from enemies. */
  spawnsBeside(arena: MazeArena, player: MazePlayer): MazePlayer | undefined;
  onDeath(victim: MazePlayer): void;
  isOver(arena: MazeArena): boolean;
  /** Asked once the maze is cleared, in a game that ends there. */
  hasWon(arena: MazeArena, player: MazePlayer): boolean;
}

/** For a mode in which a death costs a life, and the game ends when nobody has one left. */
export const LIMITED_LIVES: Pick<MazeMode, "onDeath" | "isOver"> = {
  onDeath: (victim) => victim.lives--,
  isOver: ({ players }) => players.every(({ lives }) => lives === 0),
};
