import { expect } from "chai";
import fc from "fast-check";

import { snipes } from "../../shared/games/snipes/game.ts";
import { hasRoomForPlayer } from "../../shared/games/snipes/rules/placement.ts";
import { spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { hasRoomForSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { PICKUP, SNIPE } from "../../shared/games/snipes/rules/tuning.ts";
import { type Arena, EventKind, Gun, Prize, SnipeKind, type World } from "../../shared/games/snipes/rules/world.ts";
import { shifted } from "../../shared/grid/grid.ts";
import { HEADINGS } from "../../shared/grid/heading.ts";
import { clearsWalls } from "../../shared/grid/maze.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { between, pick, type Random } from "../../shared/random.ts";
import { drop, spawnSnipe } from "./picture.ts";

export const anySeed = fc.integer({ min: 0, max: 2 ** 32 - 1 }).map((seed) => seed >>> 0);

interface Setup {
  seed: number;
  mode: string;
  level: number;
  players: number;
}

export const anySetup: fc.Arbitrary<Setup> = fc.record({
  seed: anySeed,
  mode: fc.constantFrom<string>("versus", "coop"),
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
  snipes.rules.create({ mode, level }, [...Array(players).keys()], seed);

/** A real game with everyone round one hive, since random keys seldom find a fight in a whole maze. */
export function brawl(setup: Setup): World {
  const world = worldOf(setup);
  const near = (reach: number) => between(world.random, -reach, reach);
  for (const player of world.players) {
    let cell = world.hives[0]!.cell;
    while (!hasRoomForPlayer(world, player, cell)) cell = shifted(world.maze, world.hives[0]!.cell, near(12), near(6));
    spawnAt(world, player, cell);
  }
  return world;
}

/** Half of the setups have a Queen. A full game of 8 comes first, since most happens there. */
export function forAllFights(numRuns: number, check: (setup: Setup) => void): void {
  check({ seed: 1983, mode: "versus", level: 5, players: 8 });
  forAll(anySetup, numRuns / 2, check);
  forAll(anySetup, numRuns / 2, (setup) => check({ ...setup, level: 5 * Math.ceil(setup.level / 5) }));
}

const PRIZES = Object.values(Prize);
const KINDS = Object.values(SnipeKind);

/** Brings each prize and each kind of snipe to the players in turn, since a short fight would meet few of them. */
export function spawnVariety(world: World, random: Random): void {
  const standing = world.players.filter(({ onMaze }) => onMaze);
  const cell = pick(random, standing)?.body.cell;
  if (cell === undefined || world.hives.length === 0) return;
  const isFree = clearsWalls(world.maze, cell, PICKUP.size) && !world.pickups.some((it) => it.cell === cell);
  if (world.tick % 15 === 0 && isFree) drop(world, PRIZES[(world.tick / 15) % PRIZES.length]!, cell);
  const near = shifted(world.maze, cell, between(random, -12, 12), between(random, -4, 4));
  if (world.tick % 4 === 0 && hasRoomForSnipe(world, near) && filled(world.snipes).length < SNIPE.maxOut) {
    spawnSnipe(world, KINDS[(world.tick / 4) % KINDS.length]!, near, pick(random, HEADINGS)!);
  }
}

/** Records what happened in the fights, so that a property cannot pass merely because nothing did. */
export class Coverage {
  readonly eventKinds = new Set<number>();
  private readonly prizes = new Set<number>();
  private readonly guns = new Set<number>();
  private readonly kinds = new Set<number>();

  note(world: World, events: GameEvent[]): void {
    for (const { kind, detail } of events) {
      this.eventKinds.add(kind);
      if (kind === EventKind.pickedUp) this.prizes.add(detail);
    }
    for (const { gun } of filled(world.bullets)) this.guns.add(gun);
    for (const { kind } of filled(world.snipes)) this.kinds.add(kind);
  }

  expectEveryKind(): void {
    expect([...this.prizes], "prizes picked up").to.have.members(PRIZES);
    expect([...this.guns], "guns fired").to.have.members(Object.values(Gun));
    expect([...this.kinds], "kinds of snipe").to.have.members(KINDS);
    expect([...this.eventKinds], "what happened").to.include.members([EventKind.spearThrown, EventKind.volley]);
  }
}

/** All but the server's secrets: its random state, its timers, its tallies, and other people's keys. */
export function visible({ tick, mode, level, levelStart, clearedAt, snipesLeft, ...arena }: Arena) {
  return {
    ...{ tick, mode, level, levelStart, clearedAt, snipesLeft },
    seed: arena.maze.seed,
    walls: Buffer.from(arena.maze.walls),
    occupants: Buffer.from(arena.occupants.buffer),
    hiveCounts: [arena.buriedHives, arena.hivesTotal, arena.snipesTotal],
    props: filled(arena.props),
    offers: [...arena.offers].sort((a, b) => a.seat - b.seat || a.cell - b.cell),
    gates: arena.gates,
    teleporters: arena.teleporters,
    players: arena.players
      .map(
        ({
          history,
          input,
          vanishesAt,
          levelStats,
          diedAt,
          safeReturnAt,
          offeredAt,
          readsUntil,
          isEscort,
          streak,
          shotBy,
          ...player
        }) => player,
      )
      .sort((a, b) => a.seat - b.seat),
    hives: arena.hives.map(({ releasesAt, ...hive }) => hive).sort((a, b) => a.cell - b.cell),
    snipes: filled(arena.snipes).map(({ isWandering, ...snipe }) => snipe),
    bullets: filled(arena.bullets).map(({ lagTicks, hasHit, pointBlankHit, ...bullet }) => bullet),
    spears: filled(arena.spears),
    pickups: [...arena.pickups].sort((a, b) => a.cell - b.cell),
  };
}
