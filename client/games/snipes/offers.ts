import { playerAt } from "../../../shared/games/maze/player.ts";
import { rankOf, UPGRADES } from "../../../shared/games/snipes/rules/upgrades.ts";
import type { Arena, Offer } from "../../../shared/games/snipes/rules/world.ts";
import { screenDistance } from "../../../shared/grid/grid.ts";
import type { Viewpoint } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";
import type { Viewport } from "../maze/viewport.ts";
import { offerSprite } from "./sprites.ts";

export const rankedName = (upgrade: number, rank: number): string =>
  `${UPGRADES[upgrade]?.name}${rank > 1 ? ` ${rank}` : ""}`;

const touch = (a: Area, b: Area): boolean => a.row === b.row && a.col <= b.col + b.cols && b.col <= a.col + a.cols;

/** Each has its name under it, and then its meaning. Where words would collide, the nearest offer's are shown. */
export function drawOffers(
  screen: Screen,
  viewport: Viewport,
  arena: Arena,
  { area, centre, followed }: Viewpoint,
): void {
  const player = playerAt(arena, followed);
  const away = ({ cell }: Offer) => screenDistance(arena.maze, centre, cell);
  const offers = arena.offers
    .filter(({ seat, cell }) => seat === followed && viewport.shows(cell))
    .sort((a, b) => away(a) - away(b));
  const taken: Area[] = [];
  for (const line of [0, 1, 2]) {
    for (const { cell, upgrade } of offers) {
      const spec = UPGRADES[upgrade];
      if (!player || !spec) continue;
      const rank = rankOf(player, upgrade);
      const name = { glyphs: rankedName(upgrade, rank + 1), fg: Colour.yellow, bg: Colour.black };
      const { glyphs, fg, bg } = [offerSprite(spec.id), name][line] ?? {
        ...name,
        glyphs: spec.ranks[rank] ?? "",
        fg: Colour.white,
      };
      const place = viewport.toScreen(cell);
      const col = Math.max(
        area.col,
        Math.min(area.col + area.cols - glyphs.length, place.col + 1 - (glyphs.length >> 1)),
      );
      const words = { col, row: place.row + line, cols: glyphs.length, rows: 1 };
      if (words.row >= area.row + area.rows || taken.some((other) => touch(words, other))) continue;
      taken.push(words);
      screen.text(col, words.row, glyphs, fg, bg);
    }
  }
}
