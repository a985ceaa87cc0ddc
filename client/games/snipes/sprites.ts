import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { hiveFlashMs } from "../../../shared/games/snipes/rules/hive.ts";
import { isAngry } from "../../../shared/games/snipes/rules/queen.ts";
import { BULLET, HIVE, PLAYER, QUEEN, SNIPE } from "../../../shared/games/snipes/rules/tuning.ts";
import { Gun, Happening, type Hive, Prize, SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import { ONE_CELL } from "../../../shared/grid/grid.ts";
import { dxOf, type Heading } from "../../../shared/grid/heading.ts";
import type { Blast } from "../../render/explosion.ts";
import { Colour } from "../../screen/palette.ts";

interface Look {
  glyph: string;
  ink: Colour;
  /** What it does, for the legend. */
  note: string;
}

export const ARROWS = "↑↗→↘↓↙←↖";

export const inTurn = <T>(first: T, second: T, everyMs: number, now: number): T =>
  Math.floor(now / everyMs) % 2 === 0 ? first : second;

export const playerRows = (name: string, now: number): string[] => [
  ...inTurn(["ÔÔ", "◄►"], ["OO", "◂▸"], PLAYER.blinkMs, now),
  name,
];

export const OWN_INK = Colour.white;
export const OTHER_INK = Colour.yellow;
export const SHIELD_INK = Colour.brightCyan;

/** By the hits taken: it loses its double walls. */
export const HIVE_ROWS = [
  ["╔╗", "╚╝"],
  ["╔┐", "╙╝"],
  ["┌·", "·┘"],
] as const;

export const QUEEN_ROWS = { calm: ["╔▲▲▲▲╗", "║ ÒÓ ║", "╚╦══╦╝"], angry: ["╔▲╩╩▲╗", "╣ ØØ ╠", "╚╦▼▼╦╝"] } as const;

export function hiveRows(hive: Hive): readonly string[] {
  if (hive.isQueen) return isAngry(hive) ? QUEEN_ROWS.angry : QUEEN_ROWS.calm;
  return HIVE_ROWS[hive.hits] ?? HIVE_ROWS[2];
}

export const QUEEN_INK = Colour.brightMagenta;

export function hiveInk(hive: Hive, now: number): Colour {
  if (hive.isQueen) return isAngry(hive) ? Colour.brightRed : QUEEN_INK;
  return inTurn(Colour.brightCyan, Colour.brightGreen, hiveFlashMs(hive.hits), now);
}

export const SNIPE_LOOKS: Record<SnipeKind, Look> = {
  [SnipeKind.a]: { glyph: "@", ink: Colour.brightMagenta, note: "deadly to touch" },
  [SnipeKind.b]: { glyph: "@", ink: Colour.brightGreen, note: "deadly to touch" },
  [SnipeKind.spitter]: { glyph: "&", ink: Colour.brightRed, note: "throws spears" },
  [SnipeKind.splitter]: { glyph: "%", ink: Colour.brightCyan, note: "hit it on the %" },
  [SnipeKind.ghost]: { glyph: "☻", ink: Colour.white, note: "small and fast" },
  [SnipeKind.hunter]: { glyph: "Ø", ink: Colour.yellow, note: "finds its way to you" },
  [SnipeKind.guard]: { glyph: "♠", ink: Colour.grey, note: "stays by the Queen" },
};

export function snipeGlyphs(kind: SnipeKind, heading: Heading): string {
  const { glyph } = SNIPE_LOOKS[kind];
  if (BREEDS[kind].size.cols === 1) return glyph;
  return dxOf(heading) < 0 ? ARROWS[heading] + glyph : glyph + ARROWS[heading];
}

export const spearGlyph = (heading: Heading): string => "|/─\\".charAt(heading % 4);
export const SPEAR_INK = Colour.yellow;
export const STREAK = { glyph: "*", ink: Colour.red };
export const WARNING = { glyph: "·", ink: Colour.brightRed };

export const GUN_LOOKS: Record<Gun, Look & { dim: Colour }> = {
  [Gun.plain]: { glyph: "*", ink: Colour.brightRed, dim: Colour.red, note: "bounces off walls" },
  [Gun.spread]: { glyph: "°", ink: Colour.yellow, dim: Colour.brightRed, note: "three at once" },
  [Gun.piercing]: { glyph: "×", ink: Colour.brightCyan, dim: Colour.cyan, note: "goes through snipes" },
  [Gun.heavy]: { glyph: "●", ink: Colour.white, dim: Colour.grey, note: "one hit kills a hive" },
};

export const bulletInk = (gun: Gun, now: number): Colour =>
  inTurn(GUN_LOOKS[gun].ink, GUN_LOOKS[gun].dim, BULLET.flashMs, now);

export const PRIZE_LOOKS: Record<Prize, Look & { name: string }> = {
  [Prize.shield]: { name: "Shield", glyph: "S", ink: SHIELD_INK, note: "( ) keep you safe" },
  [Prize.rapid]: { name: "Rapid", glyph: "R", ink: Colour.brightGreen, note: "fires much faster" },
  [Prize.bomb]: { name: "Bomb", glyph: "B", ink: Colour.brightMagenta, note: "kills snipes nearby" },
  [Prize.life]: { name: "Life", glyph: "♥", ink: Colour.brightRed, note: "one more, and rare" },
  [Prize.spread]: { name: "Spread", ...GUN_LOOKS[Gun.spread] },
  [Prize.piercing]: { name: "Piercing", ...GUN_LOOKS[Gun.piercing] },
  [Prize.heavy]: { name: "Heavy", ...GUN_LOOKS[Gun.heavy] },
};

export const pickupGlyphs = (prize: Prize): string => `[${PRIZE_LOOKS[prize].glyph}]`;

const SNIPE_BLAST = { size: SNIPE.size, reach: 1, ms: 280 };
const PLAYER_BLAST = { size: PLAYER.size, reach: 3, ms: 600 };

export const BLASTS: Record<number, Blast> = {
  [Happening.snipeShot]: SNIPE_BLAST,
  [Happening.snipeBurst]: SNIPE_BLAST,
  [Happening.hiveHit]: { size: ONE_CELL, reach: 0, ms: 160 },
  [Happening.hiveDestroyed]: { size: HIVE.size, reach: 4, ms: 700 },
  [Happening.queenDestroyed]: { size: QUEEN.size, reach: 10, ms: 1000 },
  [Happening.playerBitten]: PLAYER_BLAST,
  [Happening.playerShot]: PLAYER_BLAST,
  [Happening.playerSpeared]: PLAYER_BLAST,
};
