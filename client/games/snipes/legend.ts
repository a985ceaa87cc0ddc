import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { HIVE, QUEEN } from "../../../shared/games/snipes/rules/tuning.ts";
import { Gun, Prize, SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import type { LegendEntry } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import * as sprites from "./sprites.ts";

export function snipeEntry(kind: SnipeKind): LegendEntry {
  const { fg, note } = sprites.SNIPE_SPRITES[kind];
  return { glyphs: sprites.snipeGlyphs(kind, Heading.right), fg, meaning: `${BREEDS[kind].name}: ${note}` };
}

const bullet = sprites.GUN_SPRITES[Gun.plain];

/** Dangers first, then what helps. */
export const LEGEND: LegendEntry[] = [
  { glyphs: sprites.HIVE_ROWS[0][0], fg: Colour.brightCyan, meaning: `Hive: takes ${HIVE.hitsToDestroy} hits` },
  ...Object.values(SnipeKind)
    .filter((kind) => kind !== SnipeKind.b)
    .map(snipeEntry),
  {
    glyphs: sprites.QUEEN_ROWS.calm[1].slice(2, 4),
    fg: sprites.QUEEN_COLOUR,
    meaning: `Queen: every ${QUEEN.everyLevels}th level`,
  },
  {
    glyphs: sprites.spearGlyph(Heading.right) + sprites.spearGlyph(Heading.upRight),
    fg: sprites.SPEAR_COLOUR,
    meaning: "Spear: slow, so step aside",
  },
  { glyphs: sprites.WARNING.glyph.repeat(3), fg: sprites.WARNING.fg, meaning: "A volley is coming this way" },
  { glyphs: bullet.glyph, fg: bullet.fg, meaning: `Bullet: ${bullet.note}` },
  ...Object.values(Prize).map((prize) => {
    const { name, fg, note } = sprites.PRIZE_SPRITES[prize];
    return { glyphs: sprites.pickupGlyphs(prize), fg, meaning: `${name}: ${note}` };
  }),
];
