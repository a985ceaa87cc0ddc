import { distance, shifted } from "../../grid/grid.ts";
import { Heading } from "../../grid/heading.ts";
import { filled, freeSlot } from "../../protocol/slots.ts";
import { chance } from "../../random.ts";
import { addSnipe, isFree, nearestPlayer } from "./collision.ts";
import { HIVE, SNIPE } from "./tuning.ts";
import type { Hive, World } from "./world.ts";

/** A far hive is slow at first, but distance counts for half as much every 256 ticks. */
export const hiveWait = (cells: number, tick: number): number =>
  HIVE.minWaitTicks + Math.floor(cells / 2 ** (Math.floor(tick / HIVE.quickensEvery) + 1));

export function breed(world: World, hive: Hive): void {
  const { maze, tick, skill, random } = world;
  if (tick < hive.triesAt) return;
  const prey = nearestPlayer(world, hive.cell);
  hive.triesAt = tick + hiveWait(prey ? distance(maze, hive.cell, prey.body.cell) : 0, tick);

  const hivesDestroyed = skill.hives - world.hives.length;
  if (!chance(random, 2 ** hivesDestroyed / HIVE.firstOdds)) return;
  const cell = shifted(maze, hive.cell, HIVE.size.cols, 0);
  if (filled(world.snipes).length >= skill.maxSnipes || !isFree(world, cell, SNIPE.size)) return;
  addSnipe(world, {
    slot: freeSlot(world.snipes),
    cell,
    heading: Heading.right,
    actsAt: tick + SNIPE.firstTicks,
    sense: chance(random, 1 / 2) ? 1 : -1,
    isGhost: false,
    isStraying: false,
  });
}
