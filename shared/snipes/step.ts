import { remember } from "../match/walker.ts";
import type { GameEvent } from "../protocol/event.ts";
import { fireIfReady, flyBullets } from "./bullet.ts";
import { releaseSnipes } from "./hive.ts";
import { advanceLevel } from "./levels.ts";
import { collectPickups, dropPickups } from "./pickup.ts";
import { nextBody } from "./player.ts";
import { updatePresence } from "./presence.ts";
import { loose, planVolley, queenOf } from "./queen.ts";
import { stepSnipes, touchSnipes } from "./snipe.ts";
import { flySpears } from "./spear.ts";
import { steerSnipes } from "./steering.ts";
import type { Arena, Player, Snipe, World } from "./world.ts";

/**
 * The part of a tick that leaves nothing to chance. The server runs it for all players, a client for its own.
 * Returns the snipes that were due a step.
 */
export function move(arena: Arena, players: readonly Player[], events: GameEvent[]): Snipe[] {
  arena.tick++;
  const stepping = stepSnipes(arena);
  for (const player of players) {
    touchSnipes(arena, player, events);
    if (!player.onMaze) continue;
    player.body = nextBody(arena, player, player.body);
    remember(player, arena.tick, player.body);
    fireIfReady(arena, player, player.body.cell, arena.tick);
    collectPickups(arena, player, events);
    touchSnipes(arena, player, events);
  }
  flyBullets(arena, players, events);
  const queen = queenOf(arena);
  if (queen) loose(arena, queen, events);
  flySpears(arena, players, events);
  return stepping;
}

export const isOver = (arena: Arena): boolean => arena.players.every((player) => player.lives === 0);

export function advance(world: World): GameEvent[] {
  const events: GameEvent[] = [];
  if (isOver(world)) return events;
  steerSnipes(world, move(world, world.players, events), events);
  releaseSnipes(world);
  dropPickups(world, events);
  const queen = queenOf(world);
  if (queen) planVolley(world, queen);
  updatePresence(world);
  advanceLevel(world, events);
  return events;
}
