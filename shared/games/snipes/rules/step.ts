import type { LocalInputs, Prediction } from "../../../match/game.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { updatePresence } from "../../maze/presence.ts";
import { type MovementRules, predictPlayer, recordHistory } from "../../maze/rewind.ts";
import { explodeBarrels } from "./barrels.ts";
import { fireIfReady, flyBullets } from "./bullet.ts";
import { sendSnipes, witherSnipes } from "./director.ts";
import { runGates, teleport } from "./fixtures.ts";
import { releaseSnipes } from "./hive.ts";
import { advanceLevel } from "./levels.ts";
import { takeOffer, updateOffers } from "./offers.ts";
import { collectPickups, dropPickups } from "./pickup.ts";
import { SPAWNING } from "./placement.ts";
import { isBlocked, nextBody } from "./player.ts";
import { growHives } from "./population.ts";
import { QUEENS } from "./queens.ts";
import { stepSnipes, touchSnipes } from "./snipe.ts";
import { flySpears } from "./spear.ts";
import { steerSnipes } from "./steering.ts";
import { type Arena, modeOf, type Player, type Snipe, type World } from "./world.ts";

/**
 * The part of a tick that uses no randomness. The server runs it for all players, a client for its own.
 * Returns the snipes that were due a step.
 */
export function move(arena: Arena, players: readonly Player[], events: GameEvent[]): Snipe[] {
  arena.tick++;
  const stepping = stepSnipes(arena);
  for (const player of players) {
    touchSnipes(arena, player, events);
    if (!player.onMaze) continue;
    player.body = nextBody(arena, player, player.body, arena.tick);
    teleport(arena, player, events);
    recordHistory(player, arena.tick, player.body);
    fireIfReady(arena, player, player.body.cell, arena.tick);
    collectPickups(arena, player, events);
    takeOffer(arena, player, events);
    touchSnipes(arena, player, events);
  }
  flyBullets(arena, players, events);
  explodeBarrels(arena, events);
  runGates(arena, players, events);
  for (const hive of arena.hives) if (hive.isQueen) QUEENS[hive.queenKind].act(arena, hive, players, events);
  flySpears(arena, players, events);
  return stepping;
}

export function step(world: World): GameEvent[] {
  const events: GameEvent[] = [];
  if (modeOf(world).isOver(world)) return events;
  const hadHives = world.hives.length > 0;
  const stepping = move(world, world.players, events);
  if (hadHives && world.hives.length + world.buriedHives === 0) witherSnipes(world, events);
  sendSnipes(world);
  steerSnipes(world, stepping, events);
  growHives(world, events);
  releaseSnipes(world);
  dropPickups(world, events);
  for (const hive of world.hives) if (hive.isQueen) QUEENS[hive.queenKind].plan(world, hive);
  updatePresence(world, SPAWNING);
  advanceLevel(world, events);
  updateOffers(world);
  return events;
}

export const MOVEMENT: MovementRules<Arena, Player> = {
  next: nextBody,
  isBlocked: (arena, player, { cell }) => isBlocked(arena, player, cell),
  fire: (arena, player, { cell }, tick) => fireIfReady(arena, player, cell, tick),
};

/** Other players' bullets are left out: what they hit is for the server to say. */
export function predict(snapshot: Arena, inputs: LocalInputs, tick: number): Prediction<Arena> {
  const copy: Arena = {
    ...snapshot,
    occupants: snapshot.occupants.slice(),
    players: snapshot.players.map((player) => ({ ...player, levelStats: { ...player.levelStats } })),
    spears: [...snapshot.spears],
    props: [...snapshot.props],
    hives: snapshot.hives.map((hive) => ({ ...hive })),
    snipes: Array.from(snapshot.snipes, (snipe) => snipe && { ...snipe }),
    bullets: Array.from(snapshot.bullets, (bullet) => (bullet?.owner === inputs.seat ? { ...bullet } : undefined)),
  };
  return predictPlayer(copy, inputs, tick, MOVEMENT, move);
}
