import { gateState } from "../../../shared/games/snipes/rules/fixtures.ts";
import { sizeOfProp } from "../../../shared/games/snipes/rules/props.ts";
import { TELEPORTER } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, PropKind } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { cellsOf } from "../../../shared/grid/grid.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { LegendEntry } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Viewport } from "../maze/viewport.ts";
import { forDisc } from "./shapes.ts";
import { BARREL_SPRITE, CRACKED_WALL_SPRITE, GATE_SPRITE, teleporterSprite, WARNING } from "./sprites.ts";

const CRACKLE_MS = 80;

/** Those that are off are scenery, and the others a danger, so they are drawn apart. */
export function drawGates(viewport: Viewport, arena: Arena, now: number, isOn: boolean): void {
  for (const gate of arena.gates) {
    const state = gateState(arena, gate);
    if ((state !== "off") !== isOn || !viewport.shows(gate.cell, arena.maze.roomSize.cols)) continue;
    const off = {
      glyphs: gate.size.rows > 1 ? GATE_SPRITE.down : GATE_SPRITE.across,
      fg: Colour.darkGrey,
      bg: Colour.black,
    };
    const { glyphs, fg, bg } = { off, warning: WARNING, live: GATE_SPRITE }[state];
    for (const [index, cell] of cellsOf(arena.maze, gate.cell, gate.size).entries()) {
      viewport.draw(cell, glyphs.charAt((index + Math.floor(now / CRACKLE_MS)) % glyphs.length), fg, 0, 0, bg);
    }
  }
}

export function drawTeleporters(viewport: Viewport, { teleporters }: Arena): void {
  for (const [index, cell] of teleporters.entries()) {
    if (!viewport.shows(cell, TELEPORTER.size.cols)) continue;
    const { glyphs, fg, bg } = teleporterSprite(index);
    forDisc(TELEPORTER.size, 3.5, (dx, dy) => viewport.draw(cell, "░", Colour.cyan, dx, dy));
    viewport.draw(cell, glyphs, fg, 0, 0, bg);
  }
}

export function drawProps(viewport: Viewport, { maze, props }: Arena, hasSeen: (cell: Cell) => boolean): void {
  for (const { kind, cell, hits, explodesAt } of filled(props)) {
    if (!viewport.shows(cell, maze.roomSize.cols)) continue;
    const isBarrel = kind === PropKind.barrel;
    const { glyphs, fg, bg }: Omit<LegendEntry, "meaning"> = isBarrel ? BARREL_SPRITE : CRACKED_WALL_SPRITE;
    const pattern = hits > 0 ? CRACKED_WALL_SPRITE.hit : glyphs;
    for (const [index, at] of cellsOf(maze, cell, sizeOfProp(maze, kind)).entries()) {
      if (hasSeen(at))
        viewport.draw(at, pattern.charAt(index % pattern.length), fg, 0, 0, explodesAt > 0 ? Colour.brightRed : bg);
    }
  }
}
