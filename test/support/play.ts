import { snipes } from "../../shared/games/snipes/game.ts";
import { hitHive } from "../../shared/games/snipes/rules/hive.ts";
import { snipesPerHiveAt } from "../../shared/games/snipes/rules/population.ts";
import { removeSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { grant, Upgrade, type UpgradeId } from "../../shared/games/snipes/rules/upgrades.ts";
import type { World } from "../../shared/games/snipes/rules/world.ts";
import { HEADINGS, type Heading, NONE } from "../../shared/grid/heading.ts";
import { IDLE, type Input, REWIND_TICKS } from "../../shared/protocol/input.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { between, chance, pick, type Random } from "../../shared/random.ts";

import { NEVER } from "./picture.ts";

export const SECOND = 25;

/** Holds these keys and no others, from the next tick unless `keys` names one. */
export function hold(world: World, keys: Partial<Input>, seat = 0): void {
  snipes.rules.applyInput(world, seat, { ...IDLE, tick: world.tick + 1, lagTicks: 0, ...keys });
}

export function play(world: World, ticks = 1): GameEvent[] {
  return Array.from({ length: ticks }, () => snipes.rules.step(world)).flat();
}

/** Returns the number of ticks it took. */
export function playUntil(world: World, isDone: () => boolean, maxTicks = 20 * SECOND): number {
  for (let ticks = 0; ticks <= maxTicks; ticks++) {
    if (isDone()) return ticks;
    snipes.rules.step(world);
  }
  throw new Error(`Still waiting after ${maxTicks} ticks for ${isDone}`);
}

const DIRECTIONS = [...HEADINGS, NONE] as const;

/** Now and then each player changes keys, and the change is often late. */
export function mashKeys(world: World, random: Random): void {
  for (const { seat } of world.players) {
    if (!chance(random, 0.15)) continue;
    const tick = Math.max(0, world.tick + 1 - between(random, 0, REWIND_TICKS + 1));
    const lagTicks = between(random, 0, REWIND_TICKS);
    hold(world, { move: pick(random, DIRECTIONS)!, fire: pick(random, DIRECTIONS)!, tick, lagTicks }, seat);
  }
}

/** No more hives rise or spread in this level, whoever joins. */
export function stopNewHives(world: World): void {
  world.snipesLeft -= world.buriedHives * snipesPerHiveAt(world.level);
  Object.assign(world, { buriedHives: 0, plannedHives: NEVER, buds: NEVER });
}

/** Takes the snipes away and lets no more out, so that no life is lost to one by chance. */
export function calm(world: World): World {
  stopNewHives(world);
  for (const hive of world.hives) Object.assign(hive, { releasesAt: NEVER, growsAt: 0 });
  for (const snipe of filled(world.snipes)) removeSnipe(world, snipe.slot);
  return world;
}

export function destroyHives(world: World): void {
  stopNewHives(world);
  for (const hive of [...world.hives]) {
    Object.assign(hive, { hits: hive.toughness - 1, shieldUntil: 0 });
    hitHive(world, hive.cell, world.players[0]!, []);
  }
}

export function destroyEnemies(world: World): void {
  destroyHives(world);
  for (const snipe of filled(world.snipes)) removeSnipe(world, snipe.slot);
}

export const kindsOf = (events: GameEvent[]): number[] => events.map(({ kind }) => kind);

/** The snipes that are out take no more steps. */
export function freeze(world: World): void {
  for (const snipe of filled(world.snipes)) snipe.stepsAt = NEVER;
}

/** Holds the fire key for one shot, and returns what happens in so many ticks. */
export function shoot(world: World, fire: Heading, ticks = 5): GameEvent[] {
  hold(world, { fire });
  const events = play(world);
  hold(world, {});
  return [...events, ...play(world, ticks - 1)];
}

export function equip(world: World, id: UpgradeId, rank = 1): void {
  for (let granted = 0; granted < rank; granted++) grant(world.players[0]!, Upgrade[id]);
}

export function finishLevel(world: World): void {
  const { level } = world;
  destroyEnemies(world);
  playUntil(world, () => world.level > level);
}
