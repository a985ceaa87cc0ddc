import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { hiveBounty } from "../../../shared/games/snipes/rules/hive.ts";
import { PICKUP, SCORE } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, EventKind, Prize, type SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, ROW_COLS } from "../../../shared/grid/grid.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { RenderFrame, Viewpoint } from "../../render/client-game.ts";
import { drawExplosion } from "../../render/explosion.ts";
import type { Viewport } from "../../render/viewport.ts";
import { Colour } from "../../screen/palette.ts";
import { BLASTS, PRIZE_SPRITES } from "./sprites.ts";

const RISE = { ms: 900, rows: 3 };
const SHOCKWAVE = { ms: 450, sparks: 64 };

/** What an event gave to a seat, in a word. */
function gainOf({ kind, seat, detail }: GameEvent, followed: number): string | undefined {
  if (kind === EventKind.playerShot) return detail === followed ? `+${SCORE.player}` : undefined;
  if (seat !== followed) return undefined;
  if (kind === EventKind.snipeShot) return `+${BREEDS[detail as SnipeKind].points}`;
  if (kind === EventKind.pickedUp) return `${PRIZE_SPRITES[detail as Prize].name}!`;
  const isQueen = kind === EventKind.queenDestroyed;
  return isQueen || kind === EventKind.hiveDestroyed ? `+${hiveBounty(detail, isQueen)}` : undefined;
}

function drawShockwave(viewport: Viewport, cell: Cell, progress: number): void {
  for (let spark = 0; spark < SHOCKWAVE.sparks; spark++) {
    const angle = (2 * Math.PI * spark) / SHOCKWAVE.sparks;
    const reach = progress * PICKUP.bombCols;
    viewport.draw(
      cell,
      "+",
      Colour.brightMagenta,
      Math.round(reach * Math.cos(angle)),
      Math.round((reach * Math.sin(angle)) / ROW_COLS),
    );
  }
}

export function drawBlasts(viewport: Viewport, { events, now }: RenderFrame<Arena>): void {
  for (const event of events) {
    const age = now - event.at;
    const blast = BLASTS[event.kind];
    if (blast) drawExplosion(viewport, event.cell, blast, age);
    if (event.kind === EventKind.pickedUp && event.detail === Prize.bomb && age < SHOCKWAVE.ms) {
      drawShockwave(viewport, event.cell, age / SHOCKWAVE.ms);
    }
  }
}

export function drawGains(viewport: Viewport, { events, now }: RenderFrame<Arena>, { followed }: Viewpoint): void {
  for (const event of events) {
    const age = now - event.at;
    const gain = age < RISE.ms ? gainOf(event, followed) : undefined;
    const [isFresh, risen] = [age < RISE.ms / 2, Math.floor((age / RISE.ms) * RISE.rows)];
    if (gain) viewport.draw(event.cell, gain, isFresh ? Colour.white : Colour.grey, 1 - (gain.length >> 1), -2 - risen);
  }
}
