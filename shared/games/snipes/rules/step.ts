import type { LocalInputs, Prediction } from "../../../match/game.ts";
import { replayInputs } from "../../../match/prediction.ts";
import type { GameEvent } from "../../../protocol/event.ts";
import type { Input } from "../../../protocol/input.ts";
import { changeKeys, type MovementRules, playerAt, recordHistory } from "../../maze/rewind.ts";
import { fireIfReady, flyBullets, ownerOf } from "./bullet.ts";
import { releaseSnipes } from "./hive.ts";
import { advanceLevel } from "./levels.ts";
import { collectPickups, dropPickups } from "./pickup.ts";
import { isBlocked, nextBody } from "./player.ts";
import { updatePresence } from "./presence.ts";
import { fireVolley, planVolley, queenOf } from "./queen.ts";
import { stepSnipes, touchSnipes } from "./snipe.ts";
import { flySpears } from "./spear.ts";
import { steerSnipes } from "./steering.ts";
import type { Arena, Body, Player, Snipe, World } from "./world.ts";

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
    recordHistory(player, arena.tick, player.body);
    fireIfReady(arena, player, player.body.cell, arena.tick);
    collectPickups(arena, player, events);
    touchSnipes(arena, player, events);
  }
  flyBullets(arena, players, events);
  const queen = queenOf(arena);
  if (queen) fireVolley(arena, queen, events);
  flySpears(arena, players, events);
  return stepping;
}

export const isOver = (arena: Arena): boolean => arena.players.every((player) => player.lives === 0);

export function step(world: World): GameEvent[] {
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

const MOVEMENT: MovementRules<Arena, Player, Body> = {
  next: nextBody,
  isBlocked: (arena, player, { cell }) => isBlocked(arena, player, cell),
  fire: (arena, player, { cell }, tick) => fireIfReady(arena, player, cell, tick),
};

export function holdKeys(arena: Arena, seat: number, input: Input): void {
  const player = playerAt(arena, seat);
  if (player) changeKeys(arena, player, input, MOVEMENT);
}

/** Runs the server's own rules ahead for one player. Other players stand still, and their bullets are left out. */
export function predict(
  snapshot: Arena,
  { seat, acknowledged, pending }: LocalInputs,
  tick: number,
): Prediction<Arena> {
  const predicted: Arena = {
    ...snapshot,
    occupants: snapshot.occupants.slice(),
    players: snapshot.players.map((player) => ({
      ...player,
      trail: [...player.history],
      effort: { ...player.levelStats },
    })),
    spears: [...snapshot.spears],
    hives: snapshot.hives.map((hive) => ({ ...hive })),
    snipes: Array.from(snapshot.snipes, (snipe) => snipe && { ...snipe }),
    bullets: Array.from(snapshot.bullets, (bullet) => (bullet && ownerOf(bullet) === seat ? { ...bullet } : undefined)),
  };
  const own = playerAt(predicted, seat);
  if (own) own.input = acknowledged;

  const events: GameEvent[] = [];
  replayInputs(
    predicted,
    pending,
    tick,
    (input) => holdKeys(predicted, seat, input),
    () => move(predicted, own ? [own] : [], events),
  );
  return { predicted, events };
}
