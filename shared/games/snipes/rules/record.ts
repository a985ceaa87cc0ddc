// What a player keeps after leaving and coming back, or when a game goes on from its summary.

import type { PlayerRecord } from "../../../match/game.ts";
import { applyRecord as applyMazeRecord, recordOf as mazeRecordOf, playerAt } from "../../maze/player.ts";
import { PLAYER } from "./tuning.ts";
import { rankOf, UPGRADES } from "./upgrades.ts";
import type { World } from "./world.ts";

export function recordOf(world: World, seat: number): PlayerRecord {
  const player = playerAt(world, seat);
  if (!player) return mazeRecordOf(world, seat);
  const { picks, since, ramReadyAt, deaths, accidents } = player;
  const ranks = UPGRADES.map(({ id }, upgrade) => [`upgrade.${id}`, rankOf(player, upgrade)]);
  return {
    ...mazeRecordOf(world, seat),
    ...Object.fromEntries(ranks),
    picks,
    since,
    ramReadyAt,
    deaths,
    accidents,
    leftAt: world.tick,
  };
}

export function applyRecord(world: World, seat: number, record: PlayerRecord): void {
  applyMazeRecord(world, seat, record);
  const player = playerAt(world, seat);
  if (!player) return;
  const { picks = 0, since = 0, ramReadyAt = 0, deaths = 0, accidents = 0, leftAt = -1 } = record;
  player.levelStats.killsBefore = player.kills;
  Object.assign(player, { picks, deaths, accidents });
  player.upgrades = UPGRADES.map(({ id, ranks }) => Math.min(record[`upgrade.${id}`] ?? 0, ranks.length));
  // A quick return renews neither the shield, which runs from `since`, nor Ram.
  const isQuick = leftAt >= Math.max(world.levelStart, world.tick - PLAYER.safeReturnTicks) && leftAt <= world.tick;
  if (isQuick) Object.assign(player, { since, ramReadyAt });
}
