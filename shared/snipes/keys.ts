import { type Input, REWIND_TICKS } from "../protocol/input.ts";
import { fireIfReady } from "./bullet.ts";
import { bodyAt, isTaken, nextBody, remember } from "./player.ts";
import { type Arena, type Body, type Player, playerAt } from "./world.ts";

/** Changes the keys that a player holds. They then act once a tick, however often they are sent. */
export function holdKeys(arena: Arena, seat: number, { tick, move, fire, behind }: Input): void {
  const player = playerAt(arena, seat);
  if (!player) return;

  // A tick is replayed at most once, and never from before an arrival or from beyond the trail.
  const earliest = Math.max(player.input.tick, player.since) + 1;
  const isStale = tick <= arena.tick - REWIND_TICKS;
  const from = isStale ? arena.tick + 1 : Math.min(Math.max(tick, earliest), arena.tick + 1);
  player.input = { tick: from, move, fire, behind };
  if (player.onMaze && from <= arena.tick) replay(arena, player, from);
}

/** The keys came late, and their owner has already seen them act: walk those ticks again. */
function replay(arena: Arena, player: Player, from: number): void {
  const path: Body[] = [];
  let body = bodyAt(arena, player, from - 1);
  for (let tick = from; tick <= arena.tick; tick++) {
    body = nextBody(arena, player, body);
    path.push(body);
  }
  if (isTaken(arena, player, body.cell)) return;

  player.body = body;
  for (const [steps, passed] of path.entries()) {
    remember(player, from + steps, passed);
    fireIfReady(arena, player, passed.cell, from + steps);
  }
}
