import { BULLET, HIVE, PICKUP } from "./tuning.ts";
import { Gun, type Player } from "./world.ts";

interface GunSpec {
  cellsPerTick: number;
  /** One bullet for each of these offsets from the aim, in steps of 45°. */
  fan: readonly number[];
  /** How many hits on a hive it counts for. */
  damage: number;
  pierces: boolean;
}

const PLAIN = { cellsPerTick: BULLET.cellsPerTick, fan: [0], damage: 1, pierces: false };

export const GUNS: Record<Gun, GunSpec> = {
  [Gun.plain]: PLAIN,
  [Gun.spread]: { ...PLAIN, fan: [-1, 0, 1] },
  [Gun.piercing]: { ...PLAIN, pierces: true },
  [Gun.heavy]: { ...PLAIN, cellsPerTick: 2, damage: HIVE.hitsToDestroy },
};

export const gunAt = (player: Player, tick: number): Gun => (tick < player.gunUntil ? player.gun : Gun.plain);

export const reloadTicksAt = (player: Player, tick: number): number =>
  tick < player.rapidUntil ? PICKUP.rapidReloadTicks : BULLET.reloadTicks;
