import type { GameEvent } from "../protocol/event.ts";
import { fireIfReady, flyBullets } from "./bullet.ts";
import { releaseSnipes } from "./hive.ts";
import { advanceLevel } from "./levels.ts";
import { nextBody, remember } from "./player.ts";
import { updatePresence } from "./presence.ts";
import { stepSnipes, touchSnipes } from "./snipe.ts";
import { steerSnipes } from "./steering.ts";
import type { Arena, Player, World } from "./world.ts";

/** The part of a tick that leaves nothing to chance. The server runs it for all players, a client for its own. */
export function move(arena: Arena, players: readonly Player[]): GameEvent[] {
  const events: GameEvent[] = [];
  arena.tick++;
  stepSnipes(arena);
  for (const player of players) {
    touchSnipes(arena, player, events);
    if (!player.onMaze) continue;
    player.body = nextBody(arena, player, player.body);
    remember(player, arena.tick, player.body);
    fireIfReady(arena, player, player.body.cell, arena.tick);
    touchSnipes(arena, player, events);
  }
  flyBullets(arena, players, events);
  return events;
}

export const isOver = (arena: Arena): boolean => arena.players.every((player) => player.lives === 0);

export function advance(world: World): GameEvent[] {
  if (isOver(world)) return [];
  const events = move(world, world.players);
  steerSnipes(world);
  releaseSnipes(world);
  updatePresence(world);
  advanceLevel(world);
  return events;
}
