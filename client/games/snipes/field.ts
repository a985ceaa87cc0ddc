import { isShielded } from "../../../shared/games/snipes/rules/player.ts";
import { QUEENS } from "../../../shared/games/snipes/rules/queens.ts";
import { spearCell } from "../../../shared/games/snipes/rules/spear.ts";
import { QUEEN, TICK_RATE } from "../../../shared/games/snipes/rules/tuning.ts";
import type { Arena, Hive } from "../../../shared/games/snipes/rules/world.ts";
import { stepped } from "../../../shared/grid/grid.ts";
import { isWall } from "../../../shared/grid/maze.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { shownPlayer } from "../maze/camera.ts";
import type { Blip } from "../maze/map.ts";
import { Viewport } from "../maze/viewport.ts";
import { shownBullets, shownTracers } from "./bullets.ts";
import { drawBlasts, drawGains } from "./effects.ts";
import * as sprites from "./sprites.ts";

/** A pick-up or a shield blinks for this long before it goes. */
const FADING_TICKS = 3 * TICK_RATE;
const FADING_BLINK_MS = 200;
const WARNING_CELLS = 16;
/** The radar shows snipes once the hives are gone, or when no more than these are left. */
const LAST_FEW = 10;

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
    viewport.drawRows(hive.cell, sprites.hiveRows(hive), sprites.hiveColour(hive, now));
  }
  for (const { cell, prize, vanishesAt } of predicted.pickups) {
    viewport.draw(cell, sprites.pickupGlyphs(prize), fading(sprites.PRIZE_SPRITES[prize].fg, vanishesAt));
  }
  for (const cell of shownTracers(frame)) viewport.draw(cell, sprites.TRACER.glyph, sprites.TRACER.fg);
  drawBlasts(viewport, frame);
  for (const { cell, gun } of shownBullets(frame)) {
    viewport.draw(cell, sprites.GUN_SPRITES[gun].glyph, sprites.bulletColour(gun, now));
  }
  // Floating words cover explosions, but never an enemy.
  drawGains(viewport, frame, viewpoint);
  for (const { cell, kind, heading } of filled(predicted.snipes))
    viewport.draw(cell, sprites.snipeGlyphs(kind, heading), sprites.SNIPE_SPRITES[kind].fg);
  for (const spear of filled(predicted.spears)) {
    const cell = spearCell(predicted.maze, spear, predicted.tick);
    viewport.draw(cell, sprites.spearGlyph(spear.heading), sprites.SPEAR_COLOUR);
  }
  for (const { seat } of snapshot.players) {
    const shown = shownPlayer(frame, seat);
    if (!shown?.player.onMaze) continue;
    const fg = seat === viewpoint.followed ? sprites.OWN_COLOUR : sprites.OTHER_COLOUR;
    viewport.drawRows(shown.cell, sprites.playerRows(viewpoint.nameOf(seat), now), fg);
    if (!isShielded(shown.player, predicted.tick)) continue;
    const shieldColour = fading(sprites.SHIELD_COLOUR, shown.player.shieldUntil);
    viewport.draw(shown.cell, "(", shieldColour, -1, 1);
    viewport.draw(shown.cell, ")", shieldColour, 2, 1);
  }
}

/** Dots creep out along the lanes that the next volley will take. */
function drawWarning(viewport: Viewport, { maze, tick }: Arena, queen: Hive): void {
  const progress = 1 - (queen.strikesAt - tick) / QUEEN.warningTicks;
  if (progress < 0 || progress >= 1) return;
  for (const { cell, heading } of QUEENS[queen.queenKind].lanes(maze, queen)) {
    for (let steps = 0; steps < Math.min(1, progress * 3) * WARNING_CELLS; steps++) {
      const dot = stepped(maze, cell, heading, steps);
      if (isWall(maze, dot)) break;
      viewport.draw(dot, sprites.WARNING.glyph, sprites.WARNING.fg);
    }
  }
}

export function enemyBlips({ snipes, hives, snipesLeft }: Arena, isRadar: boolean, now: number): Blip[] {
  const shown = !isRadar || hives.length === 0 || snipesLeft <= LAST_FEW ? filled(snipes) : [];
  return [
    ...shown.map(({ cell, kind }) => ({ cell, glyphs: "·", fg: sprites.SNIPE_SPRITES[kind].fg })),
    ...hives.map((hive) => ({ cell: hive.cell, glyphs: hive.isQueen ? "Q" : "■", fg: sprites.hiveColour(hive, now) })),
  ];
}
