import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import { isShielded } from "../../../shared/games/snipes/rules/player.ts";
import { canMakeOut } from "../../../shared/games/snipes/rules/sight.ts";
import { spearCell } from "../../../shared/games/snipes/rules/spear.ts";
import { TICK_RATE } from "../../../shared/games/snipes/rules/tuning.ts";
import type { Arena } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { sideOf } from "../../../shared/protocol/sides.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { CameraTarget, FieldRenderer, Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { shownPlayer } from "../maze/camera.ts";
import { Viewport } from "../maze/viewport.ts";
import { coloursOf, drawTrails, shownBullets, shownTracers } from "./bullets.ts";
import { Darkness } from "./darkness.ts";
import { drawBlasts } from "./effects.ts";
import { drawGates, drawProps, drawTeleporters } from "./fixtures.ts";
import { drawGains } from "./gains.ts";
import { drawGround, drawHive, drawLanes } from "./hives.ts";
import { viewOf } from "./mode-views.ts";
import { drawOffers } from "./offers.ts";
import { Scenery } from "./scenery.ts";
import * as sprites from "./sprites.ts";
import { Tips } from "./tips.ts";

/** A pick-up or a shield blinks for this long before it goes. */
const FADING_TICKS = 3 * TICK_RATE;
const FADING_BLINK_MS = 200;

function fading(fg: Colour, ticksLeft: number, now: number): Colour {
  return ticksLeft > 0 && ticksLeft < FADING_TICKS ? sprites.inTurn(fg, Colour.darkGrey, FADING_BLINK_MS, now) : fg;
}

export class SnipesField implements FieldRenderer<Arena> {
  private scenery: Scenery | undefined;
  private darkness: Darkness | undefined;
  private readonly tips = new Tips();
  private readonly isUnlit = (cell: Cell) => this.darkness?.isLit(cell) === false;

  update(frame: RenderFrame<Arena>, events: readonly GameEvent[], target: CameraTarget): void {
    const { maze, sightCols, clearedAt } = frame.snapshot;
    if (this.scenery?.maze !== maze) {
      this.scenery = new Scenery(maze, (cell) => viewOf(frame.snapshot).styleAt(frame.snapshot, cell));
      this.darkness = sightCols > 0 ? new Darkness(maze) : undefined;
    }
    // The lights come on once the level is cleared.
    if (clearedAt > 0) this.darkness = undefined;
    // A battle is fought over the same few rooms, which would soon be all scorch marks.
    if (modeOf(frame.snapshot).hasLevels) for (const event of events) this.scenery.record(event);
    this.darkness?.update(frame, target);
    this.tips.update(frame, events, target, this.isUnlit);
  }

  /** From the floor up, so that no scenery, explosion or word hides a danger. */
  draw(screen: Screen, frame: RenderFrame<Arena>, viewpoint: Viewpoint): void {
    const { predicted } = frame;
    const { maze, tick } = predicted;
    const { darkness, scenery } = this;
    // Here the time only makes things blink.
    const now = screen.isCalm ? 0 : frame.now;
    const viewport = new Viewport(screen, viewpoint.area, maze, viewpoint.centre);
    const view = viewOf(predicted);

    viewport.drawTiles((cell) => {
      const tile = scenery?.tiles[cell] ?? 0;
      return darkness ? darkness.shade(cell, tile) : tile;
    });
    drawGround(viewport, predicted);
    view.drawFloor?.(viewport, predicted);
    drawTeleporters(viewport, predicted);
    drawTrails(viewport, frame, now);
    drawProps(viewport, predicted, (cell) => darkness?.hasSeen(cell) ?? true);
    for (const cell of shownTracers(frame)) viewport.draw(cell, sprites.TRACER.glyph, sprites.TRACER.fg);
    drawBlasts(viewport, frame);
    for (const { cell, prize, vanishesAt } of predicted.pickups) {
      viewport.draw(cell, sprites.pickupGlyphs(prize), fading(sprites.PRIZE_SPRITES[prize].fg, vanishesAt - tick, now));
    }
    drawGates(viewport, predicted, now, false);

    drawGains(viewport, frame, viewpoint);
    this.tips.draw(screen, viewpoint.area);
    view.drawCaptions?.(screen, frame.snapshot, viewpoint);
    drawOffers(screen, viewport, predicted, viewpoint);

    drawGates(viewport, predicted, now, true);
    for (const hive of predicted.hives) drawLanes(viewport, predicted, hive);

    drawShields(viewport, frame, now);
    for (const bullet of shownBullets(frame)) {
      viewport.draw(bullet.cell, sprites.GUN_SPRITES[bullet.gun].glyph, coloursOf(predicted, bullet, now).fg);
    }
    for (const hive of predicted.hives) drawHive(viewport, hive, tick, now);
    this.drawSnipes(viewport, predicted, viewpoint.centre);
    for (const spear of filled(predicted.spears)) {
      viewport.draw(
        spearCell(maze, spear, tick),
        sprites.spearGlyph(spear.heading),
        sprites.SPEAR_COLOUR,
        0,
        0,
        sprites.WARNING.bg,
      );
    }
    drawPlayers(viewport, frame, viewpoint, now);
    view.drawEntrance(screen, frame, viewpoint);
  }

  private drawSnipes(viewport: Viewport, arena: Arena, centre: Cell): void {
    for (const snipe of filled(arena.snipes)) {
      const { cell, kind, heading, side } = snipe;
      if (!viewport.shows(cell, 1)) continue;
      const glyphs = sprites.snipeGlyphs(kind, heading, side);
      if (!this.isUnlit(cell)) viewport.draw(cell, glyphs, sprites.snipeColour(snipe));
      else if (canMakeOut(arena, centre, cell))
        viewport.draw(cell, sprites.EYES.glyphs.slice(-glyphs.length), sprites.EYES.fg);
    }
  }
}

function drawPlayers(
  viewport: Viewport,
  frame: RenderFrame<Arena>,
  { followed, nameOf }: Viewpoint,
  now: number,
): void {
  for (const { seat } of frame.snapshot.players) {
    const shown = shownPlayer(frame, seat);
    if (!shown?.player.onMaze) continue;
    const side = modeOf(frame.snapshot).sides && sideOf(seat);
    const fg = seat === followed ? sprites.OWN_COLOUR : (sprites.sideColour({ side }) ?? sprites.OTHER_COLOUR);
    viewport.drawRows(shown.cell, sprites.playerRows(nameOf(seat), now, side), fg);
  }
}

/** Under the bullets, since a shot's first cell is beside its player. */
function drawShields(viewport: Viewport, frame: RenderFrame<Arena>, now: number): void {
  const { tick } = frame.predicted;
  for (const { seat } of frame.snapshot.players) {
    const shown = shownPlayer(frame, seat);
    if (!shown?.player.onMaze || !isShielded(shown.player, tick)) continue;
    const shieldColour = fading(sprites.SHIELD_COLOUR, shown.player.shieldUntil - tick, now);
    viewport.draw(shown.cell, "(", shieldColour, -1, 1);
    viewport.draw(shown.cell, ")", shieldColour, 2, 1);
  }
}
