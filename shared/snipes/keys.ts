import { changeKeys, type Gait, playerAt } from "../match/walker.ts";
import type { Input } from "../protocol/input.ts";
import { fireIfReady } from "./bullet.ts";
import { isTaken, nextBody } from "./player.ts";
import type { Arena, Body, Player } from "./world.ts";

const GAIT: Gait<Arena, Player, Body> = {
  next: nextBody,
  isTaken: (arena, player, { cell }) => isTaken(arena, player, cell),
  fire: (arena, player, { cell }, tick) => fireIfReady(arena, player, cell, tick),
};

export function holdKeys(arena: Arena, seat: number, input: Input): void {
  const player = playerAt(arena, seat);
  if (player) changeKeys(arena, player, input, GAIT);
}
