import { playerAt } from "../../../shared/games/maze/player.ts";
import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { hiveBounty } from "../../../shared/games/snipes/rules/hive.ts";
import { queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { SCORE } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, type SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import { minBy } from "../../../shared/min-by.ts";
import { Colour } from "../../screen/palette.ts";
import { drawCleared, drawEntrance, drawQueenHealth } from "./captions.ts";
import { compassItem, type ModeView, rivalItem } from "./mode-view.ts";
import { nameOfZone, ZONE_STYLES } from "./zones.ts";

/** Co-op and Versus. */
export const levelsView: ModeView = {
  describe: (settings) => `Snipes ${modeOf(settings).name}, from level ${settings.level}`,

  status(arena, { followed }) {
    const { lives = 0, score = 0 } = playerAt(arena, followed) ?? {};
    const hives = `${arena.hives.filter(({ isQueen }) => !isQueen).length + arena.buriedHives}/${arena.hivesTotal}`;
    return [
      { text: `Hives ${hives}`, short: `H ${hives}` },
      { text: `Snipes ${arena.snipesLeft}/${arena.snipesTotal}`, short: `@ ${arena.snipesLeft}` },
      { text: `Lives ${lives}`, short: `♥${lives}`, fg: lives === 1 ? Colour.brightRed : undefined },
      { text: `Level ${arena.level}`, short: `L${arena.level}` },
      { text: `Score ${score}`, short: `${score}` },
    ];
  },

  hints(arena, viewpoint) {
    const { centre, followed } = viewpoint;
    const nearest = minBy(arena.hives, ({ cell }) => distance(arena.maze, centre, cell));
    const name = nearest ? (nearest.isQueen ? "Queen" : "Hive") : "Snipe";
    return [
      { text: nameOfZone(arena), fg: Colour.brightCyan, isOptional: true },
      ...compassItem(arena, centre, name, modeOf(arena).targetsOf(arena, followed)),
      ...rivalItem(arena, viewpoint),
    ];
  },

  styleAt: ({ zone }) => ZONE_STYLES[zone],

  drawCaptions(screen, arena, viewpoint) {
    const queen = queenOf(arena);
    if (queen) drawQueenHealth(screen, arena, queen, viewpoint);
    drawCleared(screen, arena, viewpoint);
  },

  drawEntrance,

  pointsFor({ kind, seat, detail }, followed) {
    if (kind === EventKind.playerShot) return detail === followed ? `+${SCORE.player}` : undefined;
    if (seat !== followed) return undefined;
    if (kind === EventKind.snipeShot) return `+${BREEDS[detail as SnipeKind].points}`;
    const isQueen = kind === EventKind.queenDestroyed;
    return isQueen || kind === EventKind.hiveDestroyed ? `+${hiveBounty(detail, isQueen)}` : undefined;
  },
};
