import type { Forecast, Intent } from "../../match/game.ts";
import { playAhead } from "../../match/prediction.ts";
import type { GameEvent } from "../../protocol/event.ts";
import { playerAt, remember } from "../maze/rewind.ts";
import { clearExplosions, killPlayer } from "./explosion.ts";
import { actAsGhost } from "./ghost.ts";
import { breed } from "./hive.ts";
import { GAIT, holdKeys } from "./player.ts";
import { comeAndGo } from "./presence.ts";
import { flyShots } from "./shot.ts";
import { actAsSnipe } from "./snipe.ts";
import { type Arena, Happening, isOver, NOBODY, type Player, type World } from "./world.ts";

/** The part of a tick that leaves nothing to chance. The server runs it for all players, a client for its own. */
function move(arena: Arena, players: readonly Player[], events: GameEvent[]): void {
  const tick = ++arena.tick;
  clearExplosions(arena);
  flyShots(arena, players, events);
  for (const player of players) {
    if (!player.onMaze) continue;
    player.body = GAIT.next(arena, player, player.body, tick);
    remember(player, tick, player.body);
    if (player.body.isShocked) events.push(killPlayer(arena, player, Happening.playerShocked));
    else GAIT.fire(arena, player, player.body, tick);
  }
}

export function advance(world: World): GameEvent[] {
  const events: GameEvent[] = [];
  if (isOver(world)) return events;
  move(world, world.players, events);
  for (const snipe of world.snipes) {
    if (snipe && world.tick >= snipe.actsAt) (snipe.isGhost ? actAsGhost : actAsSnipe)(world, snipe, events);
  }
  for (const hive of world.hives) breed(world, hive);
  for (const player of world.players) comeAndGo(world, player);
  return events;
}

/** Snipes and other players stand still, since their next move is not known. Other players' bullets are left out. */
export function foresee(known: Arena, intent: Intent, tick: number): Forecast<Arena> {
  const { seat } = intent;
  const view: Arena = {
    ...known,
    occupants: known.occupants.slice(),
    snipes: [...known.snipes],
    explosions: [...known.explosions],
    shots: Array.from(known.shots, (shot) =>
      shot?.owner === seat || shot?.owner === NOBODY ? { ...shot } : undefined,
    ),
    players: known.players.map((player) => ({ ...player, trail: [...player.trail], input: intent.taken })),
  };
  const own = playerAt(view, seat);
  const events: GameEvent[] = [];
  const step = () => move(view, own ? [own] : [], events);
  playAhead(view, intent.pending, tick, (input) => holdKeys(view, seat, input), step);
  return { view, events };
}
