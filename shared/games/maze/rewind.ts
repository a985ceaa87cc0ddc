// A player whose last few steps are remembered, so that late keys and late shots can be judged where they were seen.

import type { View } from "../../match/game.ts";
import { type Input, REWIND_TICKS } from "../../protocol/input.ts";

export interface Walker<Body> {
  seat: number;
  body: Body;
  /** The body at each of the last few ticks, as a ring. */
  trail: Body[];
  /** False from a death until the return, and for good once out of lives. */
  onMaze: boolean;
  /** The tick of the last arrival on the maze, or of the last departure. */
  since: number;
  /** The keys now held. Their tick is the one from which they counted. */
  input: Input;
}

/** What held keys do in one game. */
export interface Gait<Arena, Player, Body> {
  next(arena: Arena, player: Player, body: Body, tick: number): Body;
  isTaken(arena: Arena, player: Player, body: Body): boolean;
  fire(arena: Arena, player: Player, body: Body, tick: number): void;
}

/** The present tick and the ones that can be rewound. */
const TRAIL_TICKS = REWIND_TICKS + 1;

export function playerAt<Player extends { seat: number }>(
  { players }: { players: readonly Player[] },
  seat: number,
): Player | undefined {
  for (const player of players) if (player.seat === seat) return player;
  return undefined;
}

export function arrive<Body>({ tick }: View, player: Walker<Body>, body: Body): void {
  player.body = body;
  player.trail = new Array<Body>(TRAIL_TICKS).fill(body);
  player.onMaze = true;
  player.since = tick;
}

export function remember<Body>(player: Walker<Body>, tick: number, body: Body): void {
  player.trail[tick % TRAIL_TICKS] = body;
}

/** Where a player was at a tick, or at the nearest one that is remembered. */
export function bodyAt<Body>(arena: View, player: Walker<Body>, tick: number): Body {
  if (tick >= arena.tick) return player.body;
  return player.trail[Math.max(tick, arena.tick - REWIND_TICKS, player.since) % TRAIL_TICKS] ?? player.body;
}

/** Changes the keys that a player holds. They then act once a tick, however often they are sent. */
export function changeKeys<Arena extends View, Body, Player extends Walker<Body>>(
  arena: Arena,
  player: Player,
  { tick, move, fire, run, behind }: Input,
  gait: Gait<Arena, Player, Body>,
): void {
  // A tick is replayed at most once, and never from before an arrival or from beyond the trail.
  const earliest = Math.max(player.input.tick, player.since) + 1;
  const isStale = tick <= arena.tick - REWIND_TICKS;
  const from = isStale ? arena.tick + 1 : Math.min(Math.max(tick, earliest), arena.tick + 1);
  player.input = { tick: from, move, fire, behind };
  if (run) player.input.run = true;
  if (!player.onMaze || from > arena.tick) return;

  // The keys came late, and their owner has already seen them act: walk those ticks again.
  const path: Body[] = [];
  let body = bodyAt<Body>(arena, player, from - 1);
  for (let at = from; at <= arena.tick; at++) {
    body = gait.next(arena, player, body, at);
    path.push(body);
  }
  if (gait.isTaken(arena, player, body)) return;

  player.body = body;
  for (const [steps, passed] of path.entries()) {
    remember(player, from + steps, passed);
    gait.fire(arena, player, passed, from + steps);
  }
}
