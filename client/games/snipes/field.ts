import { isShielded } from "../../../shared/games/snipes/rules/player.ts";
import { volleyOf } from "../../../shared/games/snipes/rules/queen.ts";
import { spearCell } from "../../../shared/games/snipes/rules/spear.ts";
import { QUEEN, TICK_RATE } from "../../../shared/games/snipes/rules/tuning.ts";
import type { Arena, Hive } from "../../../shared/games/snipes/rules/world.ts";
import { stepped } from "../../../shared/grid/grid.ts";
import { isWall } from "../../../shared/grid/maze.ts";
import type { RenderFrame, Viewpoint } from "../../render/client-game.ts";
import { Viewport } from "../../render/viewport.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { drawBlasts, drawGains } from "./effects.ts";
import { shownBullets, shownPlayer, shownTracers } from "./interpolation.ts";
import * as sprites from "./sprites.ts";

/** A pick-up or a shield blinks for this long before it goes. */
const FADING_TICKS = 3 * TICK_RATE;
const FADING_BLINK_MS = 200;
const WARNING_CELLS = 16;

export function drawField(screen: Screen, frame: RenderFrame<Arena>, viewpoint: Viewpoint): void {
  const { predicted, snapshot } = frame;
  // Here the time only makes things blink.
  const now = screen.isCalm ? 0 : frame.now;
  const viewport = new Viewport(screen, viewpoint.area, predicted.maze, viewpoint.centre);
  const fading = (fg: Colour, until: number) =>
    until > predicted.tick && until - predicted.tick < FADING_TICKS
      ? sprites.inTurn(fg, Colour.darkGrey, FADING_BLINK_MS, now)
      : fg;
  viewport.drawWalls();

  for (const hive of predicted.hives) {
    if (hive.isQueen) drawWarning(viewport, predicted, hive);
    for (const [row, glyphs] of sprites.hiveRows(hive).entries())
      viewport.draw(hive.cell, glyphs, sprites.hiveColour(hive, now), 0, row);
  }
  for (const { cell, prize, vanishesAt } of predicted.pickups) {
    viewport.draw(cell, sprites.pickupGlyphs(prize), fading(sprites.PRIZE_SPRITES[prize].fg, vanishesAt));
  }
  for (const cell of shownTracers(frame)) viewport.draw(cell, sprites.TRACER.glyph, sprites.TRACER.fg);
  drawBlasts(viewport, frame);
  for (const { cell, gun } of shownBullets(frame)) {
    viewport.draw(cell, sprites.GUN_SPRITES[gun].glyph, sprites.bulletColour(gun, now));
  }
  // Words stay readable through the fireworks, but never hide an enemy.
  drawGains(viewport, frame, viewpoint);
  for (const snipe of predicted.snipes) {
    if (snipe)
      viewport.draw(snipe.cell, sprites.snipeGlyphs(snipe.kind, snipe.heading), sprites.SNIPE_SPRITES[snipe.kind].fg);
  }
  for (const spear of predicted.spears) {
    if (spear)
      viewport.draw(
        spearCell(predicted.maze, spear, predicted.tick),
        sprites.spearGlyph(spear.heading),
        sprites.SPEAR_COLOUR,
      );
  }
  for (const { seat } of snapshot.players) {
    const shown = shownPlayer(frame, seat);
    if (!shown?.player.onMaze) continue;
    const fg = seat === viewpoint.followed ? sprites.OWN_COLOUR : sprites.OTHER_COLOUR;
    for (const [row, glyphs] of sprites.playerRows(viewpoint.nameOf(seat), now).entries())
      viewport.draw(shown.cell, glyphs, fg, 0, row);
    if (!isShielded(shown.player, predicted.tick)) continue;
    const shieldColour = fading(sprites.SHIELD_COLOUR, shown.player.shieldUntil);
    viewport.draw(shown.cell, "(", shieldColour, -1, 1);
    viewport.draw(shown.cell, ")", shieldColour, 2, 1);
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
      viewport.draw(dot, sprites.WARNING.glyph, sprites.WARNING.fg);
    }
  }
}
