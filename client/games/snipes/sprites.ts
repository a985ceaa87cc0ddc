import { ONE_CELL } from "../../../shared/grid/grid.ts";
import { dxOf, type Heading } from "../../../shared/grid/heading.ts";
import { hiveFlashMs } from "../../../shared/snipes/hive.ts";
import { BULLET, HIVE, PLAYER, SNIPE } from "../../../shared/snipes/tuning.ts";
import { Happening, SnipeKind } from "../../../shared/snipes/world.ts";
import { Colour } from "../../screen/palette.ts";
import type { Blast } from "../explosion.ts";

export const ARROWS = "↑↗→↘↓↙←↖";

const inTurn = <T>(first: T, second: T, everyMs: number, now: number): T =>
  Math.floor(now / everyMs) % 2 === 0 ? first : second;

export const playerRows = (initials: string, now: number): string[] => [
  ...inTurn(["ÔÔ", "◄►"], ["OO", "◂▸"], PLAYER.blinkMs, now),
  initials,
];

export const OWN_INK = Colour.white;
export const OTHER_INK = Colour.yellow;
export const SHIELD_INK = Colour.brightCyan;

export const HIVE_ROWS = ["╔╗", "╚╝"];

export const hiveInk = (hits: number, now: number): Colour =>
  inTurn(Colour.brightCyan, Colour.brightGreen, hiveFlashMs(hits), now);

export const snipeGlyphs = (heading: Heading): string =>
  dxOf(heading) < 0 ? `${ARROWS[heading]}@` : `@${ARROWS[heading]}`;

export const SNIPE_INKS: Record<SnipeKind, Colour> = {
  [SnipeKind.a]: Colour.brightMagenta,
  [SnipeKind.b]: Colour.brightGreen,
};

export const BULLET_GLYPH = "*";

export const bulletInk = (now: number): Colour => inTurn(Colour.brightRed, Colour.red, BULLET.flashMs, now);

const SNIPE_BLAST = { size: SNIPE.size, reach: 1, ms: 280 };
const PLAYER_BLAST = { size: PLAYER.size, reach: 3, ms: 600 };

export const BLASTS: Record<number, Blast> = {
  [Happening.snipeShot]: SNIPE_BLAST,
  [Happening.snipeBurst]: SNIPE_BLAST,
  [Happening.hiveHit]: { size: ONE_CELL, reach: 0, ms: 160 },
  [Happening.hiveDestroyed]: { size: HIVE.size, reach: 4, ms: 700 },
  [Happening.playerBitten]: PLAYER_BLAST,
  [Happening.playerShot]: PLAYER_BLAST,
};
