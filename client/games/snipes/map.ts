import type { Arena } from "../../../shared/games/snipes/rules/world.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { RenderFrame, Viewpoint } from "../../render/client-game.ts";
import type { Blip } from "../../render/maze-map.ts";
import * as sprites from "./sprites.ts";

/** The radar shows snipes once the hives are gone, or when no more than these are left. */
const LAST_FEW = 10;

/** A spectator's overview has everything; a player's radar keeps rivals and most snipes secret. */
export function blips(
  { predicted, now }: RenderFrame<Arena>,
  { followed, nameOf }: Viewpoint,
  isRadar: boolean,
): Blip[] {
  const showsSnipes = !isRadar || predicted.hives.length === 0 || predicted.snipesLeft <= LAST_FEW;
  const players = predicted.players
    .filter(({ onMaze, seat }) => onMaze && (!isRadar || predicted.mode === "coop" || seat === followed))
    .sort((a, b) => Number(a.seat === followed) - Number(b.seat === followed));
  return [
    ...filled(showsSnipes ? predicted.snipes : []).map(({ cell, kind }) => ({
      cell,
      glyphs: "·",
      fg: sprites.SNIPE_SPRITES[kind].fg,
    })),
    ...predicted.hives.map((hive) => ({
      cell: hive.cell,
      glyphs: hive.isQueen ? "Q" : "■",
      fg: sprites.hiveColour(hive, now),
    })),
    ...players.map(({ seat, body }) => ({
      cell: body.cell,
      glyphs: isRadar ? (seat === followed ? "☻" : "☺") : nameOf(seat),
      fg: seat === followed ? sprites.OWN_COLOUR : sprites.OTHER_COLOUR,
    })),
  ];
}
