// Holds a world at a steady load. A real game would drain it: snipes are shot, and players run out of lives.
import { addSnipe as addClassicSnipe, isFree } from "../../shared/games/classic/collision.ts";
import { SNIPE } from "../../shared/games/classic/tuning.ts";
import type { World as ClassicWorld } from "../../shared/games/classic/world.ts";
import { addHive } from "../../shared/games/snipes/rules/hive.ts";
import { placeForHive, placeForPlayer } from "../../shared/games/snipes/rules/placement.ts";
import { isShielded, spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { addSnipe, hasRoomForSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import type { World } from "../../shared/games/snipes/rules/world.ts";
import { distance, shifted } from "../../shared/grid/grid.ts";
import { HEADINGS } from "../../shared/grid/heading.ts";
import { filled, freeSlot } from "../../shared/protocol/slots.ts";
import { below, between, pick } from "../../shared/random.ts";

import { stopNewHives } from "../support/play.ts";

export interface Staging {
  snipes: number;
  /** New snipes appear within this many columns of the first player, instead of anywhere. */
  around?: number;
  /** Keeps the players within reach of one another, with no shields. */
  duel?: boolean;
}

export function holdSteady(world: World, { snipes, around, duel }: Staging): void {
  const { maze, random, players } = world;
  const first = players[0]!;
  for (const player of players) if (!player.hasLeft) player.lives = 5;
  while (world.hives.length < 5) addHive(world, { cell: placeForHive(world), hits: 0, unreleased: 0, releasesAt: 0 });
  for (const hive of world.hives) hive.unreleased = 0;
  stopNewHives(world);

  world.snipesLeft = filled(world.snipes).length;
  while (world.snipesLeft < snipes) {
    const cell = around
      ? shifted(maze, first.body.cell, between(random, -around, around), between(random, -around, around) >> 1)
      : below(random, maze.walls.length);
    if (!hasRoomForSnipe(world, cell) || distance(maze, cell, first.body.cell) < 16) continue;
    const stepsAt = world.tick + between(random, 1, 5);
    addSnipe(world, { kind: world.snipesLeft % 2 === 0 ? 0 : 1, cell, heading: pick(random, HEADINGS)!, stepsAt });
    world.snipesLeft++;
  }

  for (const player of duel ? players.filter(({ onMaze }) => onMaze) : []) {
    if (distance(maze, player.body.cell, first.body.cell) > 24) {
      spawnAt(world, player, placeForPlayer(world, player, first.body.cell));
    } else if (isShielded(player, world.tick) && world.tick > 100) {
      player.since = world.tick - 100;
    }
  }
}

export function holdClassicSteady(world: ClassicWorld, { snipes }: Staging): void {
  // Scripted players walk into an electric wall within a second.
  for (const player of world.players) if (!player.hasLeft) player.lives = 99;
  while (filled(world.snipes).length < snipes) {
    const cell = below(world.random, world.maze.walls.length);
    const fixed = { heading: 2, sense: 1, isGhost: false, isStraying: false } as const;
    const actsAt = world.tick + between(world.random, 1, 6);
    if (isFree(world, cell, SNIPE.size))
      addClassicSnipe(world, { ...fixed, slot: freeSlot(world.snipes), cell, actsAt });
  }
}
