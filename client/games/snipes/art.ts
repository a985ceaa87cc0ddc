import { shifted } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { secondsToClear, timeBonus } from "../../../shared/snipes/levels.ts";
import { HIVE, PLAYER, SCORE } from "../../../shared/snipes/tuning.ts";
import { type Arena, Happening, playerAt, SnipeKind } from "../../../shared/snipes/world.ts";
import { ARROWS_AND_KEYPAD, LETTER_SQUARE } from "../../controls/bindings.ts";
import type { Screen } from "../../screen/screen.ts";
import { minutesAndSeconds } from "../../screen/words.ts";
import type { Art, Lens, Moment } from "../art.ts";
import { drawMazeMap } from "../maze-map.ts";
import { drawCaption, drawWipe } from "../wipe.ts";
import { drawField, shownPlayer } from "./field.ts";
import { bearings, gauges } from "./gauges.ts";
import { blips } from "./map.ts";
import * as sprites from "./sprites.ts";

/** A wipe's words stay a little longer than the wipe, to be read. */
const CAPTION_WIPES = 1.4;

function drawCurtain(screen: Screen, { known, seen, seat }: Moment<Arena>, { area }: Lens): void {
  if (known.clearedAt > 0) {
    const time = `Time ${minutesAndSeconds(secondsToClear(known))}   Bonus ${timeBonus(known)}`;
    drawCaption(screen, area, [`Level ${known.level} cleared!`, time]);
    return;
  }
  const own = seat === undefined ? undefined : playerAt(known, seat);
  const isReturn = own?.onMaze === true && own.since > known.levelStart;
  const progress = (seen - (isReturn ? own.since : known.levelStart)) / PLAYER.wipeTicks;
  if (progress >= CAPTION_WIPES) return;
  drawWipe(screen, area, progress);
  drawCaption(screen, area, [
    isReturn ? `${own.lives} ${own.lives === 1 ? "Life" : "Lives"} Left` : `Level ${known.level}`,
  ]);
}

export const snipesArt: Art<Arena> = {
  aim: "Destroy every hive and every snipe.",
  bindings: { move: ARROWS_AND_KEYPAD, fire: LETTER_SQUARE },
  legend: [
    { glyphs: "╔╗", ink: sprites.hiveInk(0, 0), meaning: `Hive: ${HIVE.hitsToDestroy} hits, ${SCORE.hive} and up` },
    {
      glyphs: sprites.snipeGlyphs(Heading.right),
      ink: sprites.SNIPE_INKS[SnipeKind.a],
      meaning: `Snipe: deadly to touch, ${SCORE.snipe}`,
    },
    { glyphs: sprites.BULLET_GLYPH, ink: sprites.bulletInk(0), meaning: "Bullet: bounces off walls" },
    { glyphs: "()", ink: sprites.SHIELD_INK, meaning: "Shield: safe for a moment" },
  ],
  gauges,
  bearings,

  locate: (moment, seat) => shifted(moment.known.maze, shownPlayer(moment, seat)?.cell ?? 0, 0, 1),

  pan: ({ maze }, from, cols, rows) => shifted(maze, from, cols, rows),

  drawOverview: (screen, moment, lens) => drawMazeMap(screen, lens.area, moment.view.maze, blips(moment, lens)),

  draw(screen, moment, lens) {
    drawField(screen, moment, lens);
    drawCurtain(screen, moment, lens);
  },

  announce({ kind, seat, detail }, nameOf) {
    if (kind === Happening.hiveDestroyed) return `${nameOf(seat)} destroyed a hive`;
    if (kind === Happening.playerBitten) return `A snipe got ${nameOf(seat)}`;
    if (kind === Happening.playerShot) return `${nameOf(detail)} shot ${nameOf(seat)}`;
    return undefined;
  },
};
