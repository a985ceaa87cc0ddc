import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { HIVE, QUEEN } from "../../../shared/games/snipes/rules/tuning.ts";
import { Gun, Prize, SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import type { LegendEntry } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import * as sprites from "./sprites.ts";

export function snipeEntry(kind: SnipeKind): LegendEntry {
  const { ink, note } = sprites.SNIPE_LOOKS[kind];
  return { glyphs: sprites.snipeGlyphs(kind, Heading.right), ink, meaning: `${BREEDS[kind].name}: ${note}` };
}

const bullet = sprites.GUN_LOOKS[Gun.plain];

/** Dangers first, then what helps. */
export const LEGEND: LegendEntry[] = [
  { glyphs: sprites.HIVE_ROWS[0][0], ink: Colour.brightCyan, meaning: `Hive: takes ${HIVE.hitsToDestroy} hits` },
  ...Object.values(SnipeKind)
    .filter((kind) => kind !== SnipeKind.b)
    .map(snipeEntry),
  {
    glyphs: sprites.QUEEN_ROWS.calm[1].slice(2, 4),
    ink: sprites.QUEEN_INK,
    meaning: `Queen: every ${QUEEN.everyLevels}th level`,
  },
  {
    glyphs: sprites.spearGlyph(Heading.right) + sprites.spearGlyph(Heading.upRight),
    ink: sprites.SPEAR_INK,
    meaning: "Spear: slow, so step aside",
  },
  { glyphs: sprites.WARNING.glyph.repeat(3), ink: sprites.WARNING.ink, meaning: "A volley is coming this way" },
  { glyphs: bullet.glyph, ink: bullet.ink, meaning: `Bullet: ${bullet.note}` },
  ...Object.values(Prize).map((prize) => {
    const { name, ink, note } = sprites.PRIZE_LOOKS[prize];
    return { glyphs: sprites.pickupGlyphs(prize), ink, meaning: `${name}: ${note}` };
  }),
];
