import { sizeOfProp } from "../../../shared/games/snipes/rules/props.ts";
import { BARREL, HIVE, PICKUP, PLAYER, QUEEN, SNIPE, TELEPORTER } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, EventKind, Prize, type PropKind } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, cellsOf, ROW_COLS, type Size, shifted } from "../../../shared/grid/grid.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Viewport } from "../maze/viewport.ts";
import { forDisc, noise } from "./shapes.ts";

interface Blast {
  size: Size;
  /** The radius of its fireball. Without one, it is a star. */
  cols?: number;
  ms: number;
  /** The radius of the mark that it leaves. */
  scorchCols: number;
}

const SNIPE_BLAST = { size: SNIPE.size, ms: 300, scorchCols: 0 };
const PLAYER_BLAST = { size: PLAYER.size, cols: 7, ms: 600, scorchCols: 2.5 };

export const BLASTS: Record<number, Blast> = {
  [EventKind.snipeShot]: SNIPE_BLAST,
  [EventKind.snipeBurst]: SNIPE_BLAST,
  [EventKind.barrelExploded]: { size: BARREL.size, cols: BARREL.blastCols, ms: 640, scorchCols: 2.6 },
  [EventKind.hiveDestroyed]: { size: HIVE.size, cols: 10, ms: 800, scorchCols: 3.7 },
  [EventKind.queenDestroyed]: { size: QUEEN.size, cols: 24, ms: 1000, scorchCols: 8 },
  [EventKind.playerBitten]: PLAYER_BLAST,
  [EventKind.playerShot]: PLAYER_BLAST,
  [EventKind.playerSpeared]: PLAYER_BLAST,
  [EventKind.playerShocked]: PLAYER_BLAST,
  [EventKind.playerCrushed]: PLAYER_BLAST,
};

/** A snipe's end, frame by frame: its core and its rays, centred on its first cell. */
const STAR = [
  { fg: Colour.white, core: "▒█▒", rays: Colour.yellow },
  { fg: Colour.yellow, core: "░▒░", rays: Colour.brightRed },
];
const RAYS = ["\\│/", "─   ─", "/│\\"];
const SPARKS = ["·   ·", "·  ░  ·", "·   ·"];

function drawCentred(viewport: Viewport, cell: Cell, rows: readonly string[], fg: Colour): void {
  for (const [row, glyphs] of rows.entries()) {
    for (const [col, glyph] of [...glyphs].entries()) {
      if (glyph !== " ") viewport.draw(cell, glyph, fg, col - (glyphs.length >> 1), row - (rows.length >> 1));
    }
  }
}

function drawStar(viewport: Viewport, cell: Cell, progress: number): void {
  const stage = STAR[Math.floor(progress * (STAR.length + 1))];
  drawCentred(viewport, cell, stage ? RAYS : SPARKS, stage?.rays ?? Colour.red);
  if (stage) drawCentred(viewport, cell, [stage.core], stage.fg);
}

/** From cool to hot. */
const FIRE = [
  ["░", Colour.darkGrey],
  ["░", Colour.red],
  ["▒", Colour.red],
  ["▒", Colour.brightRed],
  ["▒", Colour.yellow],
  ["▓", Colour.yellow],
  ["█", Colour.white],
] as const;
/** A fireball changes this many times, since each change repaints all of it. */
const FIRE_FRAMES = 9;
const SPARK_COUNT = 14;

/** It swells quickly, lights the walls, throws sparks, and cools to smoke. */
function drawFireball(viewport: Viewport, cell: Cell, size: Size, cols: number, progress: number): void {
  const age = Math.floor(progress * FIRE_FRAMES) / FIRE_FRAMES;
  forDisc(size, cols * Math.min(1, 0.45 + 2.2 * age), (dx, dy, out) => {
    const heat = 1.15 - 1.05 * age - 0.55 * out * out - 0.3 * noise(shifted(viewport.maze, cell, dx, dy));
    const flame = FIRE[Math.min(FIRE.length - 1, Math.floor(heat * FIRE.length))];
    if (flame) viewport.draw(cell, flame[0], flame[1], dx, dy);
    if (age < 0.6) viewport.lightWall(cell, age < 0.35 ? Colour.yellow : Colour.brightRed, dx, dy);
  });
  for (let spark = 0; spark < SPARK_COUNT; spark++) {
    const reach = cols * (1 + noise(cell + spark)) * Math.sqrt(age + 0.2);
    drawAround(
      viewport,
      cell,
      spark / SPARK_COUNT,
      reach,
      age < 0.5 ? "•" : "·",
      age < 0.5 ? Colour.yellow : Colour.brown,
    );
  }
}

function drawAround(viewport: Viewport, cell: Cell, turns: number, cols: number, glyph: string, fg: Colour): void {
  const angle = 2 * Math.PI * turns;
  viewport.draw(cell, glyph, fg, Math.round(cols * Math.cos(angle)), Math.round((cols * Math.sin(angle)) / ROW_COLS));
}

/** The radius and colour of the ring that spreads from an event. */
function ringOf({ kind, detail }: GameEvent): [cols: number, fg: Colour] | undefined {
  if (kind === EventKind.pickedUp && detail === Prize.bomb) return [PICKUP.bombCols, Colour.brightMagenta];
  return kind === EventKind.shrapnel ? [detail, Colour.brown] : RINGS[kind];
}

const RING_MS = 400;
const RINGS: Record<number, [cols: number, fg: Colour]> = {
  [EventKind.teleported]: [TELEPORTER.clearCols, Colour.brightCyan],
  [EventKind.hiveGrown]: [12, Colour.green],
  [EventKind.upgraded]: [9, Colour.yellow],
  [EventKind.rammed]: [5, Colour.white],
};

/** What flies off a hit that destroys nothing. */
const CHIPS: Record<number, [rows: string[], fg: Colour]> = {
  [EventKind.hiveHit]: [["· ·", "▓", "· ·"], Colour.white],
  [EventKind.wallHit]: [["· ·", "▓", "· ·"], Colour.grey],
  [EventKind.deflected]: [["○"], Colour.brightCyan],
};
const CHIP_MS = 120;
const DUST_MS = 450;

export function drawBlasts(viewport: Viewport, { events, now }: RenderFrame<Arena>): void {
  const { maze, isCalm } = viewport;
  for (const event of events) {
    const { kind, cell, detail } = event;
    const age = now - event.at;
    const [blast, ring, chips] = [BLASTS[kind], ringOf(event), CHIPS[kind]];
    if (blast && age < blast.ms && viewport.shows(cell, 2 * (blast.cols ?? 2))) {
      const { size, cols, ms } = blast;
      if (isCalm) forDisc(size, cols ?? 1, (dx, dy) => viewport.draw(cell, "░", Colour.red, dx, dy));
      else if (cols) drawFireball(viewport, cell, size, cols, age / ms);
      else drawStar(viewport, cell, age / ms);
    }
    if (ring && age < RING_MS) {
      const [cols, fg] = ring;
      const reach = isCalm ? cols : cols * Math.sqrt(age / RING_MS);
      for (let dot = 0; dot < 2 * cols; dot++) drawAround(viewport, cell, dot / (2 * cols), reach, "•", fg);
    }
    if (chips && age < CHIP_MS && !isCalm) drawCentred(viewport, cell, ...chips);
    if (kind === EventKind.wallBroken && age < DUST_MS) {
      const dust = isCalm ? "░" : "▓▒░".charAt((3 * age) / DUST_MS);
      for (const at of cellsOf(maze, cell, sizeOfProp(maze, detail as PropKind))) viewport.draw(at, dust, Colour.grey);
    }
  }
}
