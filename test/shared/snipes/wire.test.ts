import { deepStrictEqual } from "node:assert";
import { Encoder } from "@colyseus/schema";
import { expect } from "chai";
import { playerAt } from "../../../shared/games/maze/player.ts";
import { bodyAt } from "../../../shared/games/maze/rewind.ts";
import { snipesBot } from "../../../shared/games/snipes/bot/bot.ts";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { LEVEL, QUEEN, SNIPE, TEAM } from "../../../shared/games/snipes/rules/tuning.ts";
import { rankOf, Upgrade } from "../../../shared/games/snipes/rules/upgrades.ts";
import { EventKind, Prize, type World } from "../../../shared/games/snipes/rules/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { inRoom } from "../../../shared/grid/maze.ts";
import type { PlayerRecord } from "../../../shared/match/game.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { between, chance, type Random, seeded } from "../../../shared/random.ts";
import {
  anySetup,
  brawl,
  Coverage,
  forAll,
  forAllFights,
  spawnVariety,
  visible,
  worldOf,
} from "../../support/brawl.ts";
import { Broadcast } from "../../support/broadcast.ts";
import { drop, NEVER } from "../../support/picture.ts";
import { destroyEnemies, destroyHives, hold, mashKeys, play, SECOND } from "../../support/play.ts";

function expectInSync(room: Broadcast, world: World): void {
  expect(room.viewers.length).to.be.above(0);
  // Node's comparison, because chai's is too slow to run on whole worlds at every tick.
  for (const { snapshot } of room.viewers) deepStrictEqual(visible(snapshot), visible(world));
}

let coverage: Coverage;

function follow(room: Broadcast, world: World, ticks: number, keys?: Random): void {
  for (let tick = 0; tick < ticks; tick++) {
    if (keys) {
      spawnVariety(world, keys);
      mashKeys(world, keys);
    }
    const events = play(world);
    coverage.note(world, events);
    room.send(world, events);
    expectInSync(room, world);
    for (const viewer of room.viewers) deepStrictEqual(viewer.events, events);
  }
}

function watched(world: World): Broadcast {
  const room = new Broadcast(world);
  room.join();
  expectInSync(room, world);
  return room;
}

describe("a client's snapshot", () => {
  const { warn, error } = console;
  const { BUFFER_SIZE } = Encoder;
  let complaints: unknown[];

  beforeEach(() => {
    complaints = [];
    coverage = new Coverage();
    console.warn = console.error = (...words) => complaints.push(words);
  });

  afterEach(() => {
    Object.assign(console, { warn, error });
    Encoder.BUFFER_SIZE = BUFFER_SIZE;
    expect(complaints).to.eql([]);
  });

  it("equals the server's world at every tick, for a late joiner too, and into the next level", () => {
    forAllFights(4, (setup) => {
      const world = brawl(setup);
      const keys = seeded(setup.seed);
      const room = watched(world);
      follow(room, world, 6 * SECOND, keys);
      room.join();
      expectInSync(room, world);
      follow(room, world, SECOND, keys);
      destroyHives(world);
      follow(room, world, SECOND, keys);
      destroyEnemies(world);
      follow(room, world, LEVEL.restTicks + 1, keys);
      expect(world.level).to.equal(setup.level + 1);
    });
    coverage.expectEveryKind();
  });

  it("equals it after each patch where ticks share one, and knows the step between", () => {
    let clearSteps = 0;
    forAllFights(4, (setup) => {
      const world = brawl({ ...setup, mode: "coop" });
      const keys = seeded(setup.seed);
      const room = watched(world);
      while (world.tick < 8 * SECOND) {
        spawnVariety(world, keys);
        mashKeys(world, keys);
        play(world);
        follow(room, world, 1, keys);
        const { snapshot } = room.viewers[0]!;
        for (const player of world.players.filter(({ onMaze }) => onMaze)) {
          const read = bodyAt(snapshot, playerAt(snapshot, player.seat)!, world.tick - 1);
          const miss = distance(world.maze, read.cell, bodyAt(world, player, world.tick - 1).cell);
          // A trajectory knows only of walls, so it can miss by a step where something else was in the way, or just after a teleport.
          const others = [
            ...world.hives,
            ...filled(world.props),
            ...world.teleporters.map((cell) => ({ cell })),
            ...world.players.filter((it) => it !== player).map(({ body }) => body),
          ];
          // A new trajectory may start 8 ticks back, and a sprinter goes 18 cells in those.
          const isClear = others.every(({ cell }) => distance(world.maze, cell, player.body.cell) > 22);
          expect(miss).to.be.at.most(isClear ? 0 : rankOf(player, Upgrade.sprint) > 0 ? 4 : 2);
          if (isClear) clearSteps++;
        }
      }
    });
    expect(clearSteps).to.be.above(300);
  });

  for (const mode of ["deathmatch", "teams"]) {
    it(`equals it at every tick of a battle, for a late joiner too: ${mode}`, () => {
      const kinds = new Set<number>();
      for (const [seed, players] of [
        [1, 2],
        [2, 5],
        [3, 8],
      ] as const) {
        const world = snipes.rules.create({ mode, level: 1 }, [...Array(players).keys()], seed);
        const bots = world.players.map(({ seat }) => snipesBot.create("hard", seat));
        const keys = seeded(seed);
        const room = watched(world);
        while (world.tick < 30 * SECOND) {
          for (const [seat, bot] of bots.entries()) hold(world, snipesBot.think(world, seat, bot), seat);
          if (chance(keys, 0.3)) mashKeys(world, keys);
          follow(room, world, 1);
          for (const { kind } of room.viewers[0]!.events) kinds.add(kind);
          if (world.tick === 20 * SECOND) room.join();
        }
      }
      const own = mode === "teams" ? [EventKind.hiveDestroyed, EventKind.volley] : [EventKind.pickedUp];
      expect([...kinds]).to.include.members([EventKind.playerShot, EventKind.snipeShot, ...own]);
    });
  }

  it("shows a late joiner the spears in flight, the prizes that wait and a wounded Queen", () => {
    const world = worldOf({ seed: 4, mode: "coop", level: 5, players: 2 });
    const room = watched(world);
    queenOf(world)!.hits = 1;
    for (const prize of Object.values(Prize)) drop(world, prize, inRoom(world.maze, prize, 4, 1));
    follow(room, world, QUEEN.volleyTicks.max + 2);
    room.join();
    expect(filled(world.spears)).to.not.eql([]);
    expect(world.pickups).to.have.length(7);
    follow(room, world, SECOND);
  });

  it("equals it while players drop, come back, leave and enter", () => {
    forAll(anySetup, 4, (setup) => {
      const world = brawl(setup);
      const random = seeded(setup.seed);
      const room = watched(world);
      const records = new Map<number, PlayerRecord>();
      for (let change = 0; change < 60; change++) {
        const seat = between(random, 0, 7);
        const player = playerAt(world, seat);
        if (!player || player.hasLeft) {
          snipes.rules.addPlayer(world, seat);
          snipes.rules.applyRecord(world, seat, records.get(seat) ?? {});
        } else if (chance(random, 0.3)) {
          records.set(seat, snipes.rules.recordOf(world, seat));
          snipes.rules.removePlayer(world, seat);
        } else snipes.rules.setAway(world, seat, player.vanishesAt === undefined);
        if (change === 30) destroyEnemies(world);
        // With no tick between, two changes share a patch, as when a bot gives up its seat.
        follow(room, world, change === 30 ? LEVEL.restTicks + 1 : between(random, 0, 6), random);
      }
      follow(room, world, 1);
      room.join();
      expectInSync(room, world);
    });
  });

  it("keeps nothing from the last round, whoever plays the next", () => {
    const keys = seeded(1);
    const first = brawl({ seed: 1, mode: "versus", level: 30, players: 4 });
    const room = watched(first);
    follow(room, first, 5 * SECOND, keys);
    snipes.rules.removePlayer(first, 1);
    follow(room, first, 1, keys);
    for (const seats of [
      [0, 3],
      [0, 1, 3, 7],
    ]) {
      const world = snipes.rules.create({ mode: "coop", level: 1 }, seats, seats.length);
      room.send(world);
      room.join();
      expectInSync(room, world);
      follow(room, world, 3 * SECOND, keys);
    }
  });

  it("stays true for longer than any trajectory can last, of standing, walking, wandering and after a shot", () => {
    const world = worldOf({ seed: 2, mode: "coop", level: 1, players: 2 });
    const room = watched(world);
    // A death would start a trajectory afresh.
    for (const player of world.players) player.shieldUntil = 2000;
    hold(world, { fire: Heading.upLeft });
    hold(world, { move: Heading.downRight }, 1);
    follow(room, world, 1);
    hold(world, {});
    for (const ticks of [300, 800]) {
      follow(room, world, ticks);
      room.join();
      follow(room, world, 10);
    }
    expect(world.players.map((player) => player.since)).to.eql([0, 0]);
  });

  it("carries the fullest level, in the 32 kB that the server allows", () => {
    Encoder.BUFFER_SIZE = 32 * 1024;
    const world = worldOf({ seed: 3, mode: "versus", level: 49, players: 8 });
    for (const player of world.players) player.shieldUntil = NEVER;
    // By then every hive has risen.
    play(world, TEAM.waves * TEAM.waveTicks);
    for (const { seat } of world.players) hold(world, { fire: Heading.upLeft }, seat);
    const room = watched(world);
    follow(room, world, 2 * SECOND);
    room.join();
    follow(room, world, 6);
    expect(world.buriedHives).to.equal(0);
    expect(filled(world.props).length).to.be.above(50);
    expect(filled(world.snipes).length).to.be.within(0.8 * SNIPE.maxOut, SNIPE.maxOut);
  });
});
