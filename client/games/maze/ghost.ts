import type { MazeArena } from "../../../shared/games/maze/player.ts";
import { shifted } from "../../../shared/grid/grid.ts";
import type { Maze } from "../../../shared/grid/maze.ts";
import { hasSameWalls } from "../../../shared/replay/recording.ts";
import type { GhostRenderer } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import { bgOf, fgOf } from "../../screen/screen.ts";
import { Viewport } from "./viewport.ts";

/** The floor's colours. Whatever has another is in front of the ghost. */
const FLOOR: Colour[] = [Colour.black, Colour.darkGrey, Colour.blue];

/** For each replay's maze, whether this release has made the same. */
const matches = new WeakMap<Maze, { maze: Maze; isSame: boolean }>();

function isSameMaze(maze: Maze, recorded: Maze): boolean {
  if (matches.get(recorded)?.maze !== maze) matches.set(recorded, { maze, isSame: hasSameWalls(maze, recorded) });
  return matches.get(recorded)?.isSame === true;
}

export const ghostRenderer = <Arena extends MazeArena>(
  rows: readonly string[],
  levelStart: (arena: Arena) => number,
): GhostRenderer<Arena> => ({
  levelStart,
  draw(screen, { maze }, { maze: recorded, players: [ghost] }, { area, centre }) {
    if (!ghost?.onMaze || !isSameMaze(maze, recorded)) return;
    const viewport = new Viewport(screen, area, maze, centre);
    for (const [dy, glyphs] of rows.entries()) {
      for (const [dx, glyph] of [...glyphs].entries()) {
        const cell = shifted(maze, ghost.body.cell, dx, dy);
        const { col, row } = viewport.toScreen(cell);
        const under = screen.cells[row * screen.cols + col] ?? 0;
        if (viewport.shows(cell) && FLOOR.includes(fgOf(under)) && bgOf(under) === Colour.black)
          screen.text(col, row, glyph, Colour.cyan);
      }
    }
  },
});
