import { playerAt } from "../../../shared/games/maze/rewind.ts";
import { pointerFrom } from "../../../shared/games/snipes/rules/compass.ts";
import { hivesAt, snipesAt } from "../../../shared/games/snipes/rules/levels.ts";
import { TICK_RATE } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, Gun, type Player, Prize } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import type { Gauge, Lens, Moment } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import { ARROWS, PRIZE_LOOKS } from "./sprites.ts";

export function gauges({ known }: Moment<Arena>, { followed }: Lens): Gauge[] {
  const { lives = 0, score = 0 } = playerAt(known, followed) ?? {};
  const hives = `${known.hives.filter(({ isQueen }) => !isQueen).length}/${hivesAt(known.level)}`;
  return [
    { text: `Hives ${hives}`, short: `H ${hives}` },
    { text: `Snipes ${known.snipesLeft}/${snipesAt(known.level)}`, short: `@ ${known.snipesLeft}` },
    { text: `Lives ${lives}`, short: `♥${lives}`, ink: lives === 1 ? Colour.brightRed : undefined },
    { text: `Level ${known.level}`, short: `L${known.level}` },
    { text: `Score ${score}`, short: `${score}` },
  ];
}

export function bearings({ known, view }: Moment<Arena>, { centre, followed }: Lens): Gauge[] {
  const player = playerAt(view, followed);
  return [...pointer(known, centre), ...(player ? holdings(player, view.tick) : [])];
}

function pointer(arena: Arena, centre: Cell): Gauge[] {
  const found = pointerFrom(arena, centre);
  if (!found) return [];
  const [arrow, cells] = [ARROWS.charAt(found.heading), String(found.cells).padEnd(3)];
  const name = arena.hives.length === 0 ? "Snipe" : arena.hives.every(({ isQueen }) => isQueen) ? "Queen" : "Hive";
  return [{ text: `${name} ${arrow} ${cells}`, short: `${arrow}${cells}`, ink: Colour.brightCyan }];
}

const PRIZE_OF_GUN = { [Gun.spread]: Prize.spread, [Gun.piercing]: Prize.piercing, [Gun.heavy]: Prize.heavy };

function holdings({ shieldUntil, rapidUntil, gun, gunUntil }: Player, tick: number): Gauge[] {
  const held: [Prize, number][] = [
    [Prize.shield, shieldUntil],
    [Prize.rapid, rapidUntil],
  ];
  if (gun !== Gun.plain) held.push([PRIZE_OF_GUN[gun], gunUntil]);
  return held
    .filter(([, until]) => until > tick)
    .map(([prize, until]) => {
      const { name, glyph } = PRIZE_LOOKS[prize];
      const seconds = Math.ceil((until - tick) / TICK_RATE);
      return { text: `${name} ${seconds}s`, short: `${glyph}${seconds}`, ink: Colour.yellow };
    });
}
