import { type Arena, type Hive, modeOf, PROP_MARK } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { isWall } from "../../../shared/grid/maze.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { Colour, dimmed } from "../../screen/palette.ts";
import { type Blip, mapRenderer } from "../maze/map.ts";
import * as sprites from "./sprites.ts";
import { styleAt } from "./zones.ts";

/** The radar shows snipes once the hives are gone, or when no more than these are left. */
const LAST_FEW = 10;

function blips({ snipes, hives, snipesLeft, teleporters }: Arena, isRadar: boolean, now: number): Blip[] {
  const shown = !isRadar || hives.length === 0 || snipesLeft <= LAST_FEW ? filled(snipes) : [];
  const glyphOfHive = ({ isQueen, growsAt }: Hive) => (isQueen ? "Q" : growsAt > 0 ? "○" : "■");
  return [
    ...teleporters.map((cell, index) => ({ cell, glyphs: `${(index >> 1) + 1}`, fg: Colour.cyan })),
    ...shown.map(({ cell, kind }) => ({ cell, glyphs: "·", fg: sprites.SNIPE_SPRITES[kind].fg })),
    ...hives.map((hive) => ({ cell: hive.cell, glyphs: glyphOfHive(hive), fg: sprites.hiveColour(hive, now) })),
  ];
}

function wallColour({ maze, level, occupants }: Arena, cell: Cell): Colour {
  if (isWall(maze, cell)) return dimmed(styleAt(level).fg);
  return occupants[cell] === PROP_MARK ? sprites.CRACKED_WALL_SPRITE.fg : Colour.black;
}

export const drawMap = mapRenderer({ modeOf, wallColour, enemies: blips, own: "☻", friend: "☺" });
