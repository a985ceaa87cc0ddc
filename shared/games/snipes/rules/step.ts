import type { Forecast, Intent } from "../../../match/game.ts";
import { playAhead } from "../../../match/prediction.ts";
import type { GameEvent } from "../../../protocol/event.ts";
import type { Input } from "../../../protocol/input.ts";
import { changeKeys, type Gait, playerAt, remember } from "../../maze/rewind.ts";
import { fireIfReady, flyBullets, ownerOf } from "./bullet.ts";
import { releaseSnipes } from "./hive.ts";
import { advanceLevel } from "./levels.ts";
import { collectPickups, dropPickups } from "./pickup.ts";
import { isTaken, nextBody } from "./player.ts";
import { updatePresence } from "./presence.ts";
import { loose, planVolley, queenOf } from "./queen.ts";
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

const GAIT: Gait<Arena, Player, Body> = {
  next: nextBody,
  isTaken: (arena, player, { cell }) => isTaken(arena, player, cell),
  fire: (arena, player, { cell }, tick) => fireIfReady(arena, player, cell, tick),
};

export function holdKeys(arena: Arena, seat: number, input: Input): void {
  const player = playerAt(arena, seat);
  if (player) changeKeys(arena, player, input, GAIT);
}

/** Runs the server's own rules ahead for one player. Other players stand still, and their bullets are left out. */
export function foresee(known: Arena, { seat, taken, pending }: Intent, tick: number): Forecast<Arena> {
  const view: Arena = {
    ...known,
    occupants: known.occupants.slice(),
    players: known.players.map((player) => ({ ...player, trail: [...player.trail], effort: { ...player.effort } })),
    spears: [...known.spears],
    hives: known.hives.map((hive) => ({ ...hive })),
    snipes: Array.from(known.snipes, (snipe) => snipe && { ...snipe }),
    bullets: Array.from(known.bullets, (bullet) => (bullet && ownerOf(bullet) === seat ? { ...bullet } : undefined)),
  };
  const own = playerAt(view, seat);
  if (own) own.input = taken;

  const events: GameEvent[] = [];
  playAhead(
    view,
    pending,
    tick,
    (input) => holdKeys(view, seat, input),
    () => move(view, own ? [own] : [], events),
  );
  return { view, events };
}
