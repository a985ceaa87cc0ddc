import { BULLET, HIVE, PICKUP } from "./tuning.ts";
import { rankOf, Upgrade } from "./upgrades.ts";
import { Gun, type Player } from "./world.ts";

interface GunSpec {
  cellsPerTick: number;
  lifeTicks: number;
  /** One bullet for each of these offsets from the aim, in steps of 45°. */
  fan: readonly number[];
  /** How many hits on a hive it counts for. */
  damage: number;
  pierces: boolean;
}

const PLAIN = { cellsPerTick: BULLET.cellsPerTick, lifeTicks: BULLET.lifeTicks, fan: [0], damage: 1, pierces: false };

export const GUNS: Record<Gun, GunSpec> = {
  [Gun.plain]: PLAIN,
  [Gun.spread]: { ...PLAIN, fan: [-1, 0, 1] },
  [Gun.piercing]: { ...PLAIN, pierces: true },
  [Gun.heavy]: { ...PLAIN, cellsPerTick: 2, damage: HIVE.hitsToDestroy },
  // What upgrades add to a shot. It is short-lived, or a few players would fill the maze with bullets.
  [Gun.dart]: { ...PLAIN, cellsPerTick: 3, lifeTicks: 6 },
};

export const gunAt = (player: Player, tick: number): Gun => (tick < player.gunUntil ? player.gun : Gun.plain);

export const reloadTicksAt = (player: Player, tick: number): number =>
  tick < player.rapidUntil ? PICKUP.rapidReloadTicks : BULLET.reloadTicks - rankOf(player, Upgrade.trigger);
