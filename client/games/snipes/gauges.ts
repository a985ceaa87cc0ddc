import { hivesAt, snipesAt } from "../../../shared/snipes/levels.ts";
import { pointerFrom } from "../../../shared/snipes/pointer.ts";
import { type Arena, playerAt } from "../../../shared/snipes/world.ts";
import { Colour } from "../../screen/palette.ts";
import type { Gauge, Lens, Moment } from "../art.ts";
import { ARROWS } from "./sprites.ts";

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

export function bearings({ known: arena }: Moment<Arena>, { centre }: Lens): Gauge[] {
  const found = pointerFrom(arena, centre);
  if (!found) return [];
  const [arrow, cells] = [ARROWS.charAt(found.heading), String(found.cells).padEnd(3)];
  const name = arena.hives.length > 0 ? "Hive" : "Snipe";
  return [{ text: `${name} ${arrow} ${cells}`, short: `${arrow}${cells}`, ink: Colour.brightCyan }];
}
