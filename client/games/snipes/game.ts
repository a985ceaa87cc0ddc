import { type Arena, EventKind, modeOf } from "../../../shared/games/snipes/rules/world.ts";
import { shifted } from "../../../shared/grid/grid.ts";
import type { ClientGame } from "../../render/client-game.ts";
import { drawMazeMap } from "../../render/maze-map.ts";
import { drawQueenHealth, drawTransition } from "./captions.ts";
import { drawField } from "./field.ts";
import { shownPlayer } from "./interpolation.ts";
import { LEGEND } from "./legend.ts";
import { blips } from "./map.ts";
import { soundsBetween } from "./sounds.ts";
import { hints, status } from "./status.ts";

export const snipesClient: ClientGame<Arena> = {
  title: "Snipes",
  describe: ({ mode, level }) => `${modeOf({ mode: mode }).name}, from level ${level}`,
  verbs: { move: "Move", fire: "Fire" },
  aim: "Destroy every hive and every snipe.",
  legend: LEGEND,
  status,
  hints,
  soundsBetween,

  locate: (frame, seat) => shifted(frame.snapshot.maze, shownPlayer(frame, seat)?.cell ?? 0, 0, 1),

  pan: ({ maze }, from, cols, rows) => shifted(maze, from, cols, rows),

  drawMap: (screen, frame, viewpoint, isRadar) =>
    drawMazeMap(
      screen,
      viewpoint.area,
      frame.predicted.maze,
      blips(screen.isCalm ? { ...frame, now: 0 } : frame, viewpoint, isRadar),
      isRadar ? viewpoint.centre : undefined,
    ),

  draw(screen, frame, viewpoint) {
    drawField(screen, frame, viewpoint);
    drawQueenHealth(screen, frame, viewpoint);
    drawTransition(screen, frame, viewpoint);
  },

  announce({ kind, seat, detail }, nameOf) {
    if (kind === EventKind.hiveDestroyed) return `${nameOf(seat)} destroyed a hive`;
    if (kind === EventKind.queenDestroyed) return `${nameOf(seat)} killed the Queen!`;
    if (kind === EventKind.playerBitten) return `A snipe got ${nameOf(seat)}`;
    if (kind === EventKind.playerSpeared) return `A spear got ${nameOf(seat)}`;
    if (kind === EventKind.playerShot) return `${nameOf(detail)} shot ${nameOf(seat)}`;
    return undefined;
  },
};
