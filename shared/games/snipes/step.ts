import type { LocalInputs, Prediction } from "../../match/game.ts";
import type { GameEvent } from "../../protocol/packing.ts";
import { updatePresence } from "../maze/presence.ts";
import { type MovementRules, predictPlayer, recordHistory } from "../maze/rewind.ts";
import { spawningIn } from "./create.ts";
import { modeOf } from "./modes/index.ts";
import { explodeBarrels } from "./rules/barrels.ts";
import { fireIfReady, flyBullets } from "./rules/bullet.ts";
import { runGates, teleport } from "./rules/fixtures.ts";
import { takeOffer } from "./rules/offers.ts";
import { collectPickups } from "./rules/pickup.ts";
import { isBlocked, nextBody } from "./rules/player.ts";
import { QUEENS } from "./rules/queens.ts";
import { stepSnipes, touchSnipes } from "./rules/snipe.ts";
import { flySpears } from "./rules/spear.ts";
import type { Arena, Player, Snipe, World } from "./rules/world.ts";

/**
 * The part of a tick that uses no randomness. The server runs it for all players, a client for its own.
 * Returns the snipes that were due a step.
 */
export function move(arena: Arena, players: readonly Player[], events: GameEvent[]): Snipe[] {
  const mode = modeOf(arena);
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
  flyBullets(arena, mode, players, events);
  explodeBarrels(arena, events);
  runGates(arena, players, events);
  for (const hive of arena.hives) if (hive.isQueen) QUEENS[hive.queenKind].act(arena, hive, players, events);
  flySpears(arena, players, events);
  for (const player of players) if (player.diedAt === arena.tick) mode.onDeath(player);
  return stepping;
}

export function step(world: World): GameEvent[] {
  const events: GameEvent[] = [];
  const mode = modeOf(world);
  if (mode.isOver(world)) return events;
  const stepping = move(world, world.players, events);
  mode.step(world, stepping, events);
  updatePresence(world, spawningIn(mode));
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
