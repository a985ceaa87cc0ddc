import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { QUEENS } from "../../../shared/games/snipes/rules/queens.ts";
import { HIVE, QUEEN } from "../../../shared/games/snipes/rules/tuning.ts";
import { UPGRADES } from "../../../shared/games/snipes/rules/upgrades.ts";
import { Gun, Prize, QueenKind, SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import { ZONES } from "../../../shared/games/snipes/rules/zones.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import type { LegendEntry } from "../../render/client-game.ts";
import { SIDE_COLOURS, SIDE_GLYPHS } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import * as sprites from "./sprites.ts";
import { ZONE_STYLES } from "./zones.ts";

export function snipeEntry(kind: SnipeKind): LegendEntry {
  const { fg, note } = sprites.SNIPE_SPRITES[kind];
  return { glyphs: sprites.snipeGlyphs(kind, Heading.right), fg, meaning: `${BREEDS[kind].name}: ${note}` };
}

const { [Gun.plain]: bullet, [Gun.dart]: dart } = sprites.GUN_SPRITES;

/** Dangers first, then what helps. */
export const LEGEND: LegendEntry[] = [
  {
    glyphs: sprites.HIVE_ROWS[0][0],
    fg: Colour.brightCyan,
    meaning: `Hive: ${HIVE.hitsToDestroy} hits, more for a team`,
  },
  ...Object.values(SnipeKind)
    .filter((kind) => kind !== SnipeKind.b)
    .map(snipeEntry),
  { glyphs: "ÒÓ", fg: Colour.brightMagenta, meaning: `Queen: every ${QUEEN.everyLevels}th level` },
  {
    glyphs: sprites.spearGlyph(Heading.right) + sprites.spearGlyph(Heading.upRight),
    fg: sprites.SPEAR_COLOUR,
    bg: sprites.WARNING.bg,
    meaning: "Spear: slow, so step aside",
  },
  { ...sprites.WARNING, glyphs: sprites.WARNING.glyphs.repeat(3), meaning: "Get off this: it turns deadly" },
  { glyphs: bullet.glyph, fg: bullet.fg, meaning: `Bullet: ${bullet.note}` },
  ...Object.values(Prize).map((prize) => {
    const { name, fg, note } = sprites.PRIZE_SPRITES[prize];
    return { glyphs: sprites.pickupGlyphs(prize), fg, meaning: `${name}: ${note}` };
  }),
];

/** What a player is told on first meeting each. */
export const THINGS = {
  barrel: { ...sprites.BARREL_SPRITE, meaning: "Barrel: its blast spares you" },
  crackedWall: {
    ...sprites.CRACKED_WALL_SPRITE,
    glyphs: sprites.CRACKED_WALL_SPRITE.glyphs.repeat(3),
    meaning: "Cracked wall: shoot through it",
  },
  gate: { ...sprites.GATE_SPRITE, meaning: "Gate: warns, then it is deadly" },
  teleporter: { ...sprites.teleporterSprite(0), meaning: "Teleporter: leads to its twin" },
  eyes: { ...sprites.EYES, meaning: "Unlit snipe: shots give light" },
  bud: { glyphs: sprites.BUD_ROWS[0], fg: Colour.brightGreen, meaning: "Growing hive: shoot it early" },
  shield: { glyphs: "( )", fg: sprites.SHIELD_COLOUR, meaning: "Her shield: dodge till it drops" },
  offer: { ...sprites.offerSprite("twin"), glyphs: "{ }", meaning: "Upgrades: walk onto one" },
} satisfies Record<string, LegendEntry>;

export const queenHint = (kind: QueenKind): LegendEntry => ({
  glyphs: "ÒÓ",
  fg: sprites.QUEEN_SPRITES[kind].fg,
  meaning: QUEENS[kind].hint,
});

export const CHAPTERS: Record<string, LegendEntry[]> = {
  "The five zones": [
    ...ZONES.map(({ id, name }) => {
      const { joints, fg, note } = ZONE_STYLES[id];
      return { glyphs: joints.charAt(2).repeat(3), fg, meaning: `${name}: ${note}` };
    }),
    THINGS.barrel,
    THINGS.crackedWall,
    THINGS.gate,
    THINGS.teleporter,
    THINGS.eyes,
    THINGS.bud,
  ],
  "The three Queens": [
    ...Object.values(QueenKind).flatMap((kind) => [
      { ...queenHint(kind), meaning: QUEENS[kind].name },
      { ...queenHint(kind), glyphs: "" },
    ]),
    THINGS.shield,
  ],
  "Deathmatch and Hive War": [
    { glyphs: "+1", fg: Colour.white, meaning: "Deathmatch: for a rival shot" },
    { glyphs: "-1", fg: Colour.white, meaning: "For any other death" },
    { glyphs: "R 9", fg: Colour.grey, meaning: "Seconds until a gun is here" },
    { glyphs: "( )", fg: sprites.SHIELD_COLOUR, meaning: "Your shield ends if you shoot" },
    {
      glyphs: SIDE_GLYPHS[0].repeat(2),
      fg: SIDE_COLOURS[0],
      meaning: "Hive War: a hive. Shoot it down and it is your side's",
    },
    { glyphs: `${SIDE_GLYPHS[1]}→`, fg: SIDE_COLOURS[1], meaning: "A snipe: it spares its side" },
    { glyphs: "ÒÓ", fg: SIDE_COLOURS[1], meaning: "Hold most hives to hurt their Queen. Kill her to win" },
  ],
  "After a level, walk onto one": [
    ...UPGRADES.map(({ id, name, ranks }) => ({ ...sprites.offerSprite(id), meaning: `${name}: ${ranks[0]}` })),
    { glyphs: dart.glyph, fg: dart.fg, meaning: `Dart: ${dart.note}` },
  ],
};
