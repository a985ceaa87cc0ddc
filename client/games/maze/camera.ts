import { type MazeArena, type MazePlayer, playerAt } from "../../../shared/games/maze/player.ts";
import { bodyAt } from "../../../shared/games/maze/rewind.ts";
import { type Cell, shifted } from "../../../shared/grid/grid.ts";
import type { GameCamera } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";

/** Your own player is shown where it is predicted to be, and the others at the interpolated tick. */
export function shownPlayer<Player extends MazePlayer>(
  { snapshot, predicted, interpolatedTick, seat: ownSeat }: RenderFrame<MazeArena<Player>>,
  seat: number,
): { player: Player; cell: Cell } | undefined {
  const [arena, tick] = seat === ownSeat ? [predicted, predicted.tick] : [snapshot, Math.floor(interpolatedTick)];
  const player = playerAt(arena, seat);
  return player && { player, cell: bodyAt(arena, player, tick).cell };
}

export const mazeCamera: GameCamera<MazeArena> = {
  locate: (frame, seat) => shifted(frame.snapshot.maze, shownPlayer(frame, seat)?.cell ?? 0, 0, 1),
  pan: ({ maze }, from, cols, rows) => shifted(maze, from, cols, rows),
};
