import { type Arena, Happening } from "../../../shared/games/snipes/rules/world.ts";
import { shifted } from "../../../shared/grid/grid.ts";
import type { Art } from "../../render/client-game.ts";
import { drawMazeMap } from "../../render/maze-map.ts";
import { MODES } from "../../render/modes.ts";
import { drawCurtain, drawQueenHealth } from "./captions.ts";
import { drawField } from "./field.ts";
import { shownPlayer } from "./interpolation.ts";
import { LEGEND } from "./legend.ts";
import { blips } from "./map.ts";
import { listen } from "./sounds.ts";
import { bearings, gauges } from "./status.ts";

export const snipesArt: Art<Arena> = {
  title: "Snipes",
  describe: ({ mode, level }) => `${MODES[mode].name}, from level ${level}`,
  verbs: { move: "Move", fire: "Fire" },
  aim: "Destroy every hive and every snipe.",
  legend: LEGEND,
  gauges,
  bearings,
  listen,

  locate: (moment, seat) => shifted(moment.known.maze, shownPlayer(moment, seat)?.cell ?? 0, 0, 1),

  pan: ({ maze }, from, cols, rows) => shifted(maze, from, cols, rows),

  drawMap: (screen, moment, lens, isRadar) =>
    drawMazeMap(
      screen,
      lens.area,
      moment.view.maze,
      blips(screen.isCalm ? { ...moment, now: 0 } : moment, lens, isRadar),
      isRadar ? lens.centre : undefined,
    ),

  draw(screen, moment, lens) {
    drawField(screen, moment, lens);
    drawQueenHealth(screen, moment, lens);
    drawCurtain(screen, moment, lens);
  },

  announce({ kind, seat, detail }, nameOf) {
    if (kind === Happening.hiveDestroyed) return `${nameOf(seat)} destroyed a hive`;
    if (kind === Happening.queenDestroyed) return `${nameOf(seat)} killed the Queen!`;
    if (kind === Happening.playerBitten) return `A snipe got ${nameOf(seat)}`;
    if (kind === Happening.playerSpeared) return `A spear got ${nameOf(seat)}`;
    if (kind === Happening.playerShot) return `${nameOf(detail)} shot ${nameOf(seat)}`;
    return undefined;
  },
};
