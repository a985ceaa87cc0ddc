import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { hiveFlashMs } from "../../../shared/games/snipes/rules/hive.ts";
import { isAngry } from "../../../shared/games/snipes/rules/queen.ts";
import { BULLET, PLAYER } from "../../../shared/games/snipes/rules/tuning.ts";
import type { UpgradeId } from "../../../shared/games/snipes/rules/upgrades.ts";
import {
  Gun,
  type Hive,
  Prize,
  QueenKind,
  type Sided,
  type Snipe,
  SnipeKind,
} from "../../../shared/games/snipes/rules/world.ts";
import { dxOf, type Heading } from "../../../shared/grid/heading.ts";
import type { Side } from "../../../shared/protocol/sides.ts";
import { SIDE_COLOURS, SIDE_GLYPHS } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";

interface Sprite {
  glyph: string;
  fg: Colour;
  /** What it does, for the legend. */
  note: string;
}

export const ARROWS = "↑↗→↘↓↙←↖";

export const inTurn = <T>(first: T, second: T, everyMs: number, now: number): T =>
  Math.floor(now / everyMs) % 2 === 0 ? first : second;

export function playerRows(name: string, now: number, side?: Side): string[] {
  const [eyes, arms] = inTurn<[string, string]>(["ÔÔ", "◄►"], ["OO", "◂▸"], PLAYER.blinkMs, now);
  return [eyes, side === undefined ? arms : SIDE_GLYPHS[side].repeat(2), name];
}

export const sideColour = ({ side }: Sided): Colour | undefined =>
  side === undefined ? undefined : SIDE_COLOURS[side];

export const OWN_COLOUR = Colour.white;
export const OTHER_COLOUR = Colour.yellow;
export const SHIELD_COLOUR = Colour.brightCyan;

/** By the share of its hits that it has taken: it loses its double walls. */
export const HIVE_ROWS = [
  ["╔╗", "╚╝"],
  ["╔┐", "╙╝"],
  ["┌·", "·┘"],
] as const;

export const BUD_ROWS = ["╭╮", "╰╯"] as const;

export const QUEEN_SPRITES: Record<QueenKind, { rows: string[]; fg: Colour }> = {
  [QueenKind.brood]: { rows: ["╔▲▲▲▲╗", "║ ÒÓ ║", "╚╦══╦╝"], fg: Colour.brightMagenta },
  [QueenKind.huntress]: { rows: ["\\╔▲▲╗/", "═╣ÒÓ╠═", "/╚▼▼╝\\"], fg: Colour.yellow },
  [QueenKind.mirror]: { rows: ["▗▀▲▲▀▖", "▌ ÒÓ ▐", "▝▄▄▄▄▘"], fg: Colour.white },
};

/** One that is on a side wears its sign: as a Queen's crown, or as a hive's lid. */
export function hiveRows(hive: Hive): readonly string[] {
  const [top = "", ...rest] = plainHiveRows(hive);
  if (hive.side === undefined) return [top, ...rest];
  const glyph = SIDE_GLYPHS[hive.side];
  return [hive.isQueen ? top.replaceAll("▲", glyph) : glyph.repeat(top.length), ...rest];
}

function plainHiveRows(hive: Hive): readonly string[] {
  if (hive.isQueen)
    return QUEEN_SPRITES[hive.queenKind].rows.map((row) => (isAngry(hive) ? row.replace("ÒÓ", "ØØ") : row));
  if (hive.growsAt > 0) return BUD_ROWS;
  return HIVE_ROWS[Math.ceil((2 * hive.hits) / Math.max(1, hive.toughness - 1))] ?? HIVE_ROWS[2];
}

export function hiveColour(hive: Hive, now: number): Colour {
  if (hive.side !== undefined) return SIDE_COLOURS[hive.side];
  if (hive.isQueen) return isAngry(hive) ? Colour.brightRed : QUEEN_SPRITES[hive.queenKind].fg;
  if (hive.growsAt > 0) return Colour.brightGreen;
  return inTurn(Colour.brightCyan, Colour.brightGreen, hiveFlashMs(hive.hits), now);
}

export const SNIPE_SPRITES: Record<SnipeKind, Sprite> = {
  [SnipeKind.a]: { glyph: "@", fg: Colour.brightMagenta, note: "deadly to touch" },
  [SnipeKind.b]: { glyph: "@", fg: Colour.brightGreen, note: "deadly to touch" },
  [SnipeKind.spitter]: { glyph: "&", fg: Colour.brightRed, note: "throws spears" },
  [SnipeKind.splitter]: { glyph: "%", fg: Colour.brightCyan, note: "hit it on the %" },
  [SnipeKind.ghost]: { glyph: "☻", fg: Colour.white, note: "small and fast" },
  [SnipeKind.hunter]: { glyph: "Ø", fg: Colour.yellow, note: "finds its way to you" },
  [SnipeKind.guard]: { glyph: "♠", fg: Colour.grey, note: "stays by the Queen" },
};

export const snipeColour = (snipe: Snipe): Colour => sideColour(snipe) ?? SNIPE_SPRITES[snipe.kind].fg;

export function snipeGlyphs(kind: SnipeKind, heading: Heading, side?: Side): string {
  const glyph = side === undefined ? SNIPE_SPRITES[kind].glyph : SIDE_GLYPHS[side];
  if (BREEDS[kind].size.cols === 1) return glyph;
  return dxOf(heading) < 0 ? ARROWS[heading] + glyph : glyph + ARROWS[heading];
}

export const spearGlyph = (heading: Heading): string => "|/─\\".charAt(heading % 4);
export const SPEAR_COLOUR = Colour.yellow;
export const TRACER = { glyph: "*", fg: Colour.red };
/** Wherever it is about to be deadly: in a Queen's lanes, or in a gate. Spears have its background. */
export const WARNING = { glyphs: "·", fg: Colour.yellow, bg: Colour.red };
/** A snipe in the dark. */
export const EYES = { glyphs: "oo", fg: Colour.brightRed };

export const BARREL_SPRITE = { glyphs: "≡≡", fg: Colour.yellow, bg: Colour.brown };
/** Whole, and once it has been hit. Each repeats along the wall. */
export const CRACKED_WALL_SPRITE = { glyphs: "▚", hit: "▚▗", fg: Colour.grey };
export const GATE_SPRITE = { across: "╌", down: "╎", glyphs: "/\\", fg: Colour.white, bg: Colour.brightBlue };

export const teleporterSprite = (index: number) => ({
  glyphs: `«T${(index >> 1) + 1}»`,
  fg: Colour.black,
  bg: Colour.brightCyan,
});

export const UPGRADE_GLYPHS: Record<UpgradeId, string> = {
  twin: "=",
  tail: "↔",
  tripod: "¥",
  trigger: "!",
  bank: "√",
  shrapnel: "☼",
  breaker: "T",
  sprint: "»",
  ram: "▲",
  life: "♥",
};

export const offerSprite = (id: UpgradeId) => ({
  glyphs: `{${UPGRADE_GLYPHS[id]}}`,
  fg: Colour.black,
  bg: Colour.yellow,
});

export const GUN_SPRITES: Record<Gun, Sprite & { dim: Colour }> = {
  [Gun.plain]: { glyph: "*", fg: Colour.brightRed, dim: Colour.red, note: "bounces off walls" },
  [Gun.spread]: { glyph: "°", fg: Colour.yellow, dim: Colour.brightRed, note: "three at once" },
  [Gun.piercing]: { glyph: "×", fg: Colour.brightCyan, dim: Colour.cyan, note: "goes through snipes" },
  [Gun.heavy]: { glyph: "●", fg: Colour.white, dim: Colour.grey, note: "hits a hive three times" },
  [Gun.dart]: { glyph: "▪", fg: Colour.brightRed, dim: Colour.red, note: "a short-range shot" },
};

export const bulletColour = (gun: Gun, now: number): Colour =>
  inTurn(GUN_SPRITES[gun].fg, GUN_SPRITES[gun].dim, BULLET.flashMs, now);

export const PRIZE_SPRITES: Record<Prize, Sprite & { name: string }> = {
  [Prize.shield]: { name: "Shield", glyph: "S", fg: SHIELD_COLOUR, note: "( ) keep you safe" },
  [Prize.rapid]: { name: "Rapid", glyph: "R", fg: Colour.brightGreen, note: "fires much faster" },
  [Prize.bomb]: { name: "Bomb", glyph: "B", fg: Colour.brightMagenta, note: "kills snipes nearby" },
  [Prize.life]: { name: "Life", glyph: "♥", fg: Colour.brightRed, note: "one more, and rare" },
  [Prize.spread]: { name: "Spread", ...GUN_SPRITES[Gun.spread] },
  [Prize.piercing]: { name: "Piercing", ...GUN_SPRITES[Gun.piercing] },
  [Prize.heavy]: { name: "Heavy", ...GUN_SPRITES[Gun.heavy] },
};

export const pickupGlyphs = (prize: Prize): string => `[${PRIZE_SPRITES[prize].glyph}]`;
