import type { LocalInputs, Prediction } from "../../match/game.ts";
import type { GameEvent } from "../../protocol/packing.ts";
import { updatePresence } from "../maze/presence.ts";
import { predictPlayer, recordHistory } from "../maze/rewind.ts";
import { clearExplosions, killPlayer } from "./explosion.ts";
import { actAsGhost } from "./ghost.ts";
import { breed } from "./hive.ts";
import { SPAWNING } from "./placement.ts";
import { MOVEMENT } from "./player.ts";
import { flyShots } from "./shot.ts";
import { actAsSnipe } from "./snipe.ts";
import { type Arena, EventKind, isOver, NOBODY, type Player, type World } from "./world.ts";

/** The part of a tick that uses no randomness. The server runs it for all players, a client for its own. */
function move(arena: Arena, players: readonly Player[], events: GameEvent[]): void {
  const tick = ++arena.tick;
  clearExplosions(arena);
  flyShots(arena, players, events);
  for (const player of players) {
    if (!player.onMaze) continue;
    player.body = MOVEMENT.next(arena, player, player.body, tick);
    recordHistory(player, tick, player.body);
    if (player.body.isShocked) events.push(killPlayer(arena, player, EventKind.playerShocked));
    else MOVEMENT.fire(arena, player, player.body, tick);
  }
}

export function step(world: World): GameEvent[] {
  const events: GameEvent[] = [];
  if (isOver(world)) return events;
  move(world, world.players, events);
  for (const snipe of world.snipes) {
    if (snipe && world.tick >= snipe.actsAt) (snipe.isGhost ? actAsGhost : actAsSnipe)(world, snipe, events);
  }
  for (const hive of world.hives) breed(world, hive);
  updatePresence(world, SPAWNING);
  return events;
}

/** Snipes and other players stand still, since their next move is not known. Other players' bullets are left out. */
export function predict(snapshot: Arena, inputs: LocalInputs, tick: number): Prediction<Arena> {
  const { seat } = inputs;
  const copy: Arena = {
    ...snapshot,
    occupants: snapshot.occupants.slice(),
    snipes: [...snapshot.snipes],
    explosions: [...snapshot.explosions],
    shots: Array.from(snapshot.shots, (shot) =>
      shot?.owner === seat || shot?.owner === NOBODY ? { ...shot } : undefined,
    ),
  };
  return predictPlayer(copy, inputs, tick, MOVEMENT, move);
}

const KILLS: number[] = [EventKind.ghostDied, EventKind.snipeDied, EventKind.hiveDied];

/** These all have seat 0, and name who did it in their detail. */
export const isSameEvent = (predicted: GameEvent, actual: GameEvent): boolean =>
  !KILLS.includes(actual.kind) || predicted.detail === actual.detail;
