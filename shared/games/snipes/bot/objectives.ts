// Where a bot goes in each battle. It uses what a person has: the radar, the compass and the status bar.

import type { Cell } from "../../../grid/grid.ts";
import { deathmatch, padsOf, ticksToGun } from "../modes/deathmatch.ts";
import { hiveWar } from "../modes/hive-war.ts";
import { modeOf } from "../modes/index.ts";
import type { SnipesMode } from "../modes/mode.ts";
import { seconds } from "../rules/tuning.ts";
import type { Arena, Player } from "../rules/world.ts";

type Objectives = (arena: Arena, self: Player) => readonly { cell: Cell }[];

/** A bot sets out for a pad this long before its gun is due. */
const PAD_NOTICE_TICKS = seconds(3);

/** The nearest rival, or a gun if that is nearer. */
const inDeathmatch: Objectives = (arena, self) => {
  const isArmed = arena.tick < Math.max(self.gunUntil, self.rapidUntil);
  const due = padsOf(arena.maze).filter((pad) => ticksToGun(pad, arena.tick) < PAD_NOTICE_TICKS);
  return [...deathmatch.targetsOf(arena, self.seat), ...(isArmed ? [] : [...arena.pickups, ...due])];
};

const OBJECTIVES = new Map<SnipesMode, Objectives>([
  [deathmatch, inDeathmatch],
  [hiveWar, (arena, self) => hiveWar.targetsOf(arena, self.seat)],
]);

export const objectivesOf = (arena: Arena, self: Player): Cell[] | undefined =>
  OBJECTIVES.get(modeOf(arena))?.(arena, self).map(({ cell }) => cell);
