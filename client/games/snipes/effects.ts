import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { hiveBounty } from "../../../shared/games/snipes/rules/hive.ts";
import { HIVE, PICKUP, PLAYER, QUEEN, SCORE, SNIPE } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, EventKind, Prize, type SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, ONE_CELL, ROW_COLS, type Size } from "../../../shared/grid/grid.ts";
import { dxOf, dyOf, HEADINGS } from "../../../shared/grid/heading.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Viewport } from "../maze/viewport.ts";
import { PRIZE_SPRITES } from "./sprites.ts";

const RISE = { ms: 900, rows: 3 };
const SHOCKWAVE = { ms: 450, sparks: 64 };

/** The points or the prize that an event gave to the followed seat. */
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
    const [dx, dy] = [reach * Math.cos(angle), (reach * Math.sin(angle)) / ROW_COLS];
    viewport.draw(cell, "+", Colour.brightMagenta, Math.round(dx), Math.round(dy));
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

interface Blast {
  size: Size;
  /** How many rows its sparks fly. */
  reach: number;
  ms: number;
}

const PHASES = [
  { core: "▓", spark: " ", fg: Colour.white },
  { core: "▒", spark: "+", fg: Colour.yellow },
  { core: "░", spark: "+", fg: Colour.brightRed },
  { core: "·", spark: "·", fg: Colour.red },
];

const EMBERS = { core: "░", spark: " ", fg: Colour.brightRed };

function drawExplosion(viewport: Viewport, cell: Cell, { size, reach, ms }: Blast, ageMs: number): void {
  const progress = ageMs / ms;
  const phase = viewport.isCalm ? EMBERS : PHASES[Math.floor(progress * PHASES.length)];
  if (!phase || progress >= 1) return;
  for (let row = 0; row < size.rows; row++) viewport.draw(cell, phase.core.repeat(size.cols), phase.fg, 0, row);
  if (reach === 0 || phase.spark === " ") return;

  const flown = Math.ceil(progress * reach);
  const offset = (step: number, length: number, by: number) =>
    step === 0 ? length >> 1 : step < 0 ? -by : length - 1 + by;
  for (const heading of HEADINGS) {
    const dx = offset(dxOf(heading), size.cols, flown * 2);
    viewport.draw(cell, phase.spark, phase.fg, dx, offset(dyOf(heading), size.rows, flown));
  }
}

const SNIPE_BLAST = { size: SNIPE.size, reach: 1, ms: 280 };

const PLAYER_BLAST = { size: PLAYER.size, reach: 3, ms: 600 };

const BLASTS: Record<number, Blast> = {
  [EventKind.snipeShot]: SNIPE_BLAST,
  [EventKind.snipeBurst]: SNIPE_BLAST,
  [EventKind.hiveHit]: { size: ONE_CELL, reach: 0, ms: 160 },
  [EventKind.hiveDestroyed]: { size: HIVE.size, reach: 4, ms: 700 },
  [EventKind.queenDestroyed]: { size: QUEEN.size, reach: 10, ms: 1000 },
  [EventKind.playerBitten]: PLAYER_BLAST,
  [EventKind.playerShot]: PLAYER_BLAST,
  [EventKind.playerSpeared]: PLAYER_BLAST,
};
