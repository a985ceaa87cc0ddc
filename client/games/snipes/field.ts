import { gunOf } from "../../../shared/games/snipes/rules/bullet.ts";
import { isShielded } from "../../../shared/games/snipes/rules/player.ts";
import { volleyOf } from "../../../shared/games/snipes/rules/queen.ts";
import { spearCell } from "../../../shared/games/snipes/rules/spear.ts";
import { QUEEN, TICK_RATE } from "../../../shared/games/snipes/rules/tuning.ts";
import type { Arena, Hive } from "../../../shared/games/snipes/rules/world.ts";
import { stepped } from "../../../shared/grid/grid.ts";
import { isWall } from "../../../shared/grid/maze.ts";
import type { Lens, Moment } from "../../render/client-game.ts";
import { Viewport } from "../../render/viewport.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { drawBlasts, drawGains } from "./effects.ts";
import { shownBullets, shownPlayer, shownStreaks } from "./interpolation.ts";
import * as sprites from "./sprites.ts";

/** A pick-up or a shield blinks for this long before it goes. */
const FADING_TICKS = 3 * TICK_RATE;
const FADING_BLINK_MS = 200;
const WARNING_CELLS = 16;

export function drawField(screen: Screen, moment: Moment<Arena>, lens: Lens): void {
  const { view, known } = moment;
  // Here the time only makes things blink.
  const now = screen.isCalm ? 0 : moment.now;
  const viewport = new Viewport(screen, lens.area, view.maze, lens.centre);
  const fading = (ink: Colour, until: number) =>
    until > view.tick && until - view.tick < FADING_TICKS
      ? sprites.inTurn(ink, Colour.darkGrey, FADING_BLINK_MS, now)
      : ink;
  viewport.drawWalls();

  for (const hive of view.hives) {
    if (hive.isQueen) drawWarning(viewport, view, hive);
    for (const [row, glyphs] of sprites.hiveRows(hive).entries())
      viewport.draw(hive.cell, glyphs, sprites.hiveInk(hive, now), 0, row);
  }
  for (const { cell, prize, vanishesAt } of view.pickups) {
    viewport.draw(cell, sprites.pickupGlyphs(prize), fading(sprites.PRIZE_LOOKS[prize].ink, vanishesAt));
  }
  for (const cell of shownStreaks(moment)) viewport.draw(cell, sprites.STREAK.glyph, sprites.STREAK.ink);
  drawBlasts(viewport, moment);
  for (const { cell, course } of shownBullets(moment)) {
    viewport.draw(cell, sprites.GUN_LOOKS[gunOf(course)].glyph, sprites.bulletInk(gunOf(course), now));
  }
  // Words stay readable through the fireworks, but never hide an enemy.
  drawGains(viewport, moment, lens);
  for (const snipe of view.snipes) {
    if (snipe)
      viewport.draw(snipe.cell, sprites.snipeGlyphs(snipe.kind, snipe.heading), sprites.SNIPE_LOOKS[snipe.kind].ink);
  }
  for (const spear of view.spears) {
    if (spear)
      viewport.draw(spearCell(view.maze, spear, view.tick), sprites.spearGlyph(spear.heading), sprites.SPEAR_INK);
  }
  for (const { seat } of known.players) {
    const shown = shownPlayer(moment, seat);
    if (!shown?.player.onMaze) continue;
    const ink = seat === lens.followed ? sprites.OWN_INK : sprites.OTHER_INK;
    for (const [row, glyphs] of sprites.playerRows(lens.nameOf(seat), now).entries())
      viewport.draw(shown.cell, glyphs, ink, 0, row);
    if (!isShielded(shown.player, view.tick)) continue;
    const shieldInk = fading(sprites.SHIELD_INK, shown.player.shieldUntil);
    viewport.draw(shown.cell, "(", shieldInk, -1, 1);
    viewport.draw(shown.cell, ")", shieldInk, 2, 1);
  }
}

/** Dots creep out along the lanes that the next volley will take. */
function drawWarning(viewport: Viewport, { maze, tick }: Arena, queen: Hive): void {
  const progress = 1 - (queen.volleyAt - tick) / QUEEN.warningTicks;
  if (progress < 0 || progress >= 1) return;
  for (const { cell, heading } of volleyOf(maze, queen)) {
    for (let steps = 0; steps < Math.min(1, progress * 3) * WARNING_CELLS; steps++) {
      const dot = stepped(maze, cell, heading, steps);
      if (isWall(maze, dot)) break;
      viewport.draw(dot, sprites.WARNING.glyph, sprites.WARNING.ink);
    }
  }
}
