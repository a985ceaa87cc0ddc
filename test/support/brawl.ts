import fc from "fast-check";
import { shifted } from "../../shared/grid/grid.ts";
import type { Mode } from "../../shared/protocol/state.ts";
import { between } from "../../shared/random.ts";
import { snipes } from "../../shared/snipes/game.ts";
import { hasRoomForPlayer } from "../../shared/snipes/placement.ts";
import { place } from "../../shared/snipes/player.ts";
import type { World } from "../../shared/snipes/world.ts";

export const anySeed = fc.integer({ min: 0, max: 2 ** 32 - 1 }).map((seed) => seed >>> 0);

export interface Setup {
  seed: number;
  mode: Mode;
  level: number;
  players: number;
}

export const anySetup: fc.Arbitrary<Setup> = fc.record({
  seed: anySeed,
  mode: fc.constantFrom<Mode>("versus", "coop"),
  level: fc.integer({ min: 1, max: 50 }),
  players: fc.integer({ min: 1, max: 8 }),
});

/** The seed is fixed, so a property that passes once passes every time. */
export function forAll<T>(values: fc.Arbitrary<T>, numRuns: number, check: (value: T) => void): void {
  fc.assert(
    fc.property(values, (value) => {
      check(value);
    }),
    { seed: 1983, numRuns },
  );
}

export const worldOf = ({ seed, mode, level, players }: Setup): World =>
  snipes.create({ mode, level }, [...Array(players).keys()], seed);

/** A real game with everyone round one hive, since random keys seldom find a fight in a whole maze. */
export function brawl(setup: Setup): World {
  const world = worldOf(setup);
  const near = (reach: number) => between(world.random, -reach, reach);
  for (const player of world.players) {
    let cell = world.hives[0]!.cell;
    while (!hasRoomForPlayer(world, player, cell)) cell = shifted(world.maze, world.hives[0]!.cell, near(12), near(6));
    place(world, player, cell);
  }
  return world;
}
