// A player whose last few steps are remembered, so that late keys and late shots can be judged where they were seen.

import type { Snapshot } from "../../match/game.ts";
import { type Input, REWIND_TICKS } from "../../protocol/input.ts";

export interface RewindablePlayer<Body> {
  seat: number;
  body: Body;
  /** The body at each of the last few ticks, as a ring. */
  history: Body[];
  /** False from a death until the return, and for good once out of lives. */
  onMaze: boolean;
  /** The tick of the last arrival on the maze, or of the last departure. */
  since: number;
  /** The keys now held. Their tick is the one from which they counted. */
  input: Input;
}

/** What held keys do in one game. */
export interface MovementRules<Arena, Player, Body> {
  next(arena: Arena, player: Player, body: Body, tick: number): Body;
  isBlocked(arena: Arena, player: Player, body: Body): boolean;
  fire(arena: Arena, player: Player, body: Body, tick: number): void;
}

/** The present tick and the ones that can be rewound. */
const HISTORY_TICKS = REWIND_TICKS + 1;

export function playerAt<Player extends { seat: number }>(
  { players }: { players: readonly Player[] },
  seat: number,
): Player | undefined {
  for (const player of players) if (player.seat === seat) return player;
  return undefined;
}

export function spawn<Body>({ tick }: Snapshot, player: RewindablePlayer<Body>, body: Body): void {
  player.body = body;
  player.history = new Array<Body>(HISTORY_TICKS).fill(body);
  player.onMaze = true;
  player.since = tick;
}

export function recordHistory<Body>(player: RewindablePlayer<Body>, tick: number, body: Body): void {
  player.history[tick % HISTORY_TICKS] = body;
}

/** Where a player was at a tick, or at the nearest one that is remembered. */
export function bodyAt<Body>(arena: Snapshot, player: RewindablePlayer<Body>, tick: number): Body {
  if (tick >= arena.tick) return player.body;
  return player.history[Math.max(tick, arena.tick - REWIND_TICKS, player.since) % HISTORY_TICKS] ?? player.body;
}

/** Changes the keys that a player holds. They then act once a tick, however often they are sent. */
export function changeKeys<Arena extends Snapshot, Body, Player extends RewindablePlayer<Body>>(
  arena: Arena,
  player: Player,
  { tick, move, fire, run, lagTicks }: Input,
  movement: MovementRules<Arena, Player, Body>,
): void {
  // A tick is replayed at most once, and never from before an arrival or from beyond the trail.
  const earliest = Math.max(player.input.tick, player.since) + 1;
  const isStale = tick <= arena.tick - REWIND_TICKS;
  const from = isStale ? arena.tick + 1 : Math.min(Math.max(tick, earliest), arena.tick + 1);
  player.input = { tick: from, move, fire, lagTicks };
  if (run) player.input.run = true;
  if (!player.onMaze || from > arena.tick) return;

  // The keys came late, and their owner has already seen them act: walk those ticks again.
  const path: Body[] = [];
  let body = bodyAt<Body>(arena, player, from - 1);
  for (let at = from; at <= arena.tick; at++) {
    body = movement.next(arena, player, body, at);
    path.push(body);
  }
  if (movement.isBlocked(arena, player, body)) return;

  player.body = body;
  for (const [steps, passed] of path.entries()) {
    recordHistory(player, from + steps, passed);
    movement.fire(arena, player, passed, from + steps);
  }
}
