import type { Arena } from "../../../shared/games/snipes/rules/world.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { Lens, Moment } from "../../render/client-game.ts";
import type { Blip } from "../../render/maze-map.ts";
import * as sprites from "./sprites.ts";

/** The radar shows snipes once the hives are gone, or when no more than these are left. */
const LAST_FEW = 10;

/** A spectator's overview has everything; a player's radar keeps rivals and most snipes secret. */
export function blips({ view, now }: Moment<Arena>, { followed, nameOf }: Lens, isRadar: boolean): Blip[] {
  const showsSnipes = !isRadar || view.hives.length === 0 || view.snipesLeft <= LAST_FEW;
  const players = view.players
    .filter(({ onMaze, seat }) => onMaze && (!isRadar || view.mode === "coop" || seat === followed))
    .sort((a, b) => Number(a.seat === followed) - Number(b.seat === followed));
  return [
    ...filled(showsSnipes ? view.snipes : []).map(({ cell, kind }) => ({
      cell,
      glyphs: "·",
      ink: sprites.SNIPE_LOOKS[kind].ink,
    })),
    ...view.hives.map((hive) => ({
      cell: hive.cell,
      glyphs: hive.isQueen ? "Q" : "■",
      ink: sprites.hiveInk(hive, now),
    })),
    ...players.map(({ seat, body }) => ({
      cell: body.cell,
      glyphs: isRadar ? (seat === followed ? "☻" : "☺") : nameOf(seat),
      ink: seat === followed ? sprites.OWN_INK : sprites.OTHER_INK,
    })),
  ];
}
