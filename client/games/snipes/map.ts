import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import { type Arena, type Hive, PROP_MARK } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { isWall } from "../../../shared/grid/maze.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { SIDE_GLYPHS } from "../../render/game-source.ts";
import { Colour, dimmed } from "../../screen/palette.ts";
import { type Blip, mapRenderer } from "../maze/map.ts";
import { viewOf } from "./mode-views.ts";
import * as sprites from "./sprites.ts";

/** The radar shows snipes once the hives are gone, or when no more than these are left. */
const LAST_FEW = 10;

function blips({ snipes, hives, snipesLeft, teleporters, pickups }: Arena, isRadar: boolean, now: number): Blip[] {
  const shown = !isRadar || hives.length === 0 || snipesLeft <= LAST_FEW ? filled(snipes) : [];
  const glyphOfHive = ({ isQueen, growsAt, side }: Hive) =>
    isQueen ? "Q" : side !== undefined ? SIDE_GLYPHS[side] : growsAt > 0 ? "○" : "■";
  return [
    ...teleporters.map((cell, index) => ({ cell, glyphs: `${(index >> 1) + 1}`, fg: Colour.cyan })),
    ...shown.map((snipe) => ({ cell: snipe.cell, glyphs: "·", fg: sprites.snipeColour(snipe) })),
    ...pickups.map(({ cell, prize }) => ({
      cell,
      glyphs: sprites.PRIZE_SPRITES[prize].glyph,
      fg: sprites.PRIZE_SPRITES[prize].fg,
    })),
    ...hives.map((hive) => ({ cell: hive.cell, glyphs: glyphOfHive(hive), fg: sprites.hiveColour(hive, now) })),
  ];
}

function wallColour(arena: Arena, cell: Cell): Colour {
  if (isWall(arena.maze, cell)) return dimmed(viewOf(arena).styleAt(arena, cell).fg);
  return arena.occupants[cell] === PROP_MARK ? sprites.CRACKED_WALL_SPRITE.fg : Colour.black;
}

export const drawMap = mapRenderer<Arena>({
  modeOf,
  wallColour,
  enemies: blips,
  revealed: (arena) => viewOf(arena).revealed?.(arena) ?? [],
  own: "☻",
  friend: "☺",
});
