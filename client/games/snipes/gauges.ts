import { colsTo, distance, rowsTo } from "../../../shared/grid/grid.ts";
import { bearing } from "../../../shared/grid/heading.ts";
import { lowest } from "../../../shared/ranking.ts";
import { hivesAt, snipesAt } from "../../../shared/snipes/levels.ts";
import { type Arena, filled, playerAt } from "../../../shared/snipes/world.ts";
import { Colour } from "../../screen/palette.ts";
import type { Gauge, Lens, Moment } from "../art.ts";
import { ARROWS, OTHER_INK } from "./sprites.ts";

export function gauges({ known }: Moment<Arena>, { followed }: Lens): Gauge[] {
  const { lives = 0, score = 0 } = playerAt(known, followed) ?? {};
  const hives = `${known.hives.length}/${hivesAt(known.level)}`;
  return [
    { text: `Hives ${hives}`, short: `H ${hives}` },
    { text: `Snipes ${known.snipesLeft}/${snipesAt(known.level)}`, short: `@ ${known.snipesLeft}` },
    { text: `Lives ${lives}`, short: `♥${lives}`, ink: lives === 1 ? Colour.brightRed : undefined },
    { text: `Level ${known.level}`, short: `L${known.level}` },
    { text: `Score ${score}`, short: `${score}` },
  ];
}

export function bearings({ known }: Moment<Arena>, lens: Lens): Gauge[] {
  const others = known.players
    .filter((player) => player.seat !== lens.followed && !player.hasLeft)
    .map(({ seat, lives, score }) => {
      const short = `${lens.initialsOf(seat)}♥${lives}`;
      return { text: `${short} ${score}`, short, ink: lives > 0 ? OTHER_INK : Colour.grey };
    });
  return [...pointer(known, lens), ...others];
}

function pointer({ maze, hives, snipes }: Arena, { centre }: Lens): Gauge[] {
  const [name, targets] = hives.length > 0 ? ["Hive", hives] : ["Snipe", filled(snipes)];
  const nearest = lowest<{ cell: number }>(targets, ({ cell }) => distance(maze, centre, cell));
  if (!nearest) return [];
  // A cell is twice as tall as it is wide, and the arrow should point where the eye would.
  const arrow = ARROWS.charAt(bearing(colsTo(maze, centre, nearest.cell), 2 * rowsTo(maze, centre, nearest.cell)));
  const cells = String(distance(maze, centre, nearest.cell)).padEnd(3);
  return [{ text: `${name} ${arrow} ${cells}`, short: `${arrow}${cells}`, ink: Colour.brightCyan }];
}
