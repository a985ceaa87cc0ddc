import type { Cell } from "../../../shared/grid/grid.ts";
import { bulletOn, ownerOf } from "../../../shared/snipes/bullet.ts";
import { bodyAt, isShielded } from "../../../shared/snipes/player.ts";
import { BULLET } from "../../../shared/snipes/tuning.ts";
import { type Arena, type Bullet, type Player, playerAt } from "../../../shared/snipes/world.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Lens, Moment } from "../art.ts";
import { drawExplosion } from "../explosion.ts";
import { Viewport } from "../viewport.ts";
import * as sprites from "./sprites.ts";

/** Your own player is where your keys have put it; the others are where they were a moment ago. */
export function shownPlayer(moment: Moment<Arena>, seat: number): { player: Player; cell: Cell } | undefined {
  const isOwn = seat === moment.seat;
  const player = playerAt(isOwn ? moment.view : moment.known, seat);
  return player && { player, cell: (isOwn ? player.body : bodyAt(moment.known, player, Math.floor(moment.seen))).cell };
}

export function drawField(screen: Screen, moment: Moment<Arena>, lens: Lens): void {
  const { view, known, now } = moment;
  const viewport = new Viewport(screen, lens.area, view.maze, lens.centre);
  viewport.drawWalls();

  for (const hive of view.hives) {
    for (const [row, glyphs] of sprites.HIVE_ROWS.entries()) {
      viewport.draw(hive.cell, glyphs, sprites.hiveInk(hive.hits, now), 0, row);
    }
  }
  for (const event of moment.events) {
    const blast = sprites.BLASTS[event.kind];
    if (blast) drawExplosion(viewport, event.cell, blast, now - event.at);
  }
  for (const snipe of view.snipes) {
    if (snipe) viewport.draw(snipe.cell, sprites.snipeGlyphs(snipe.heading), sprites.SNIPE_INKS[snipe.kind]);
  }
  for (const bullet of known.bullets) {
    if (bullet && ownerOf(bullet) !== moment.seat) drawBullet(viewport, moment, bullet, moment.seen);
  }
  for (const bullet of view.bullets) {
    if (bullet && ownerOf(bullet) === moment.seat) drawBullet(viewport, moment, bullet, moment.ahead);
  }
  for (const { seat } of known.players) drawPlayer(viewport, moment, lens, seat);
}

/** Between ticks too, so that bullets move at the display's rate. */
function drawBullet(viewport: Viewport, { view, now }: Moment<Arena>, { slot, course }: Bullet, tick: number): void {
  if (tick < course.start) return;
  const cells = Math.floor((tick - course.start) * BULLET.cellsPerTick) + 1;
  viewport.draw(bulletOn(view.maze, slot, course, cells).cell, sprites.BULLET_GLYPH, sprites.bulletInk(now));
}

function drawPlayer(viewport: Viewport, moment: Moment<Arena>, lens: Lens, seat: number): void {
  const shown = shownPlayer(moment, seat);
  if (!shown?.player.onMaze) return;
  const ink = seat === lens.followed ? sprites.OWN_INK : sprites.OTHER_INK;
  for (const [row, glyphs] of sprites.playerRows(lens.nameOf(seat), moment.now).entries()) {
    viewport.draw(shown.cell, glyphs, ink, 0, row);
  }
  if (isShielded(shown.player, moment.view.tick)) {
    viewport.draw(shown.cell, "(", sprites.SHIELD_INK, -1, 1);
    viewport.draw(shown.cell, ")", sprites.SHIELD_INK, 2, 1);
  }
}
