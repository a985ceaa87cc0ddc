import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import fc from "fast-check";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { updateOffers } from "../../../shared/games/snipes/rules/offers.ts";
import { spawnAt } from "../../../shared/games/snipes/rules/player.ts";
import { queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { type Arena, EventKind, Prize } from "../../../shared/games/snipes/rules/world.ts";
import { shifted } from "../../../shared/grid/grid.ts";
import { HEADINGS, Heading, NONE } from "../../../shared/grid/heading.ts";
import { IDLE, type Input } from "../../../shared/protocol/input.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { anySeed, forAll, worldOf } from "../../support/brawl.ts";
import { Broadcast } from "../../support/broadcast.ts";
import { drop, expectPicture, worldFrom } from "../../support/picture.ts";
import { calm, hold, play } from "../../support/play.ts";

const anyDirection = fc.constantFrom(...HEADINGS, NONE);
const anyKeys = fc.record({ move: anyDirection, fire: anyDirection });
const AT_REST: Input = { ...IDLE, tick: 0, lagTicks: 0 };

const own = ({ players, bullets }: Arena) => ({ body: players[0]!.body, bullets: filled(bullets) });

describe("a prediction", () => {
  it("is what the server then does with one's own keys, up to 5 ticks ahead, late keys too", () => {
    const anyPlan = fc.record({
      seed: anySeed,
      held: anyKeys,
      heldTicks: fc.integer({ min: 5, max: 20 }),
      changes: fc.uniqueArray(fc.tuple(fc.integer({ min: -3, max: 5 }), anyKeys), { selector: ([at]) => at }),
    });
    forAll(anyPlan, 40, ({ seed, held, heldTicks, changes }) => {
      const world = worldOf({ seed, mode: "versus", level: 1, players: 1 });
      const room = new Broadcast(world);
      const viewer = room.join();
      const acknowledged = { ...held, tick: 1, lagTicks: 0 };
      hold(world, acknowledged);
      for (let tick = 0; tick < heldTicks; tick++) room.send(world, play(world));

      const pending = changes
        .map(([at, keys]) => ({ ...keys, tick: world.tick + at, lagTicks: 0 }))
        .sort((a, b) => a.tick - b.tick);
      const queue = [...pending];
      for (let ahead = 1; ahead <= 5; ahead++) {
        while (queue[0] && queue[0].tick <= world.tick + 1) hold(world, queue.shift()!);
        play(world);
        const { predicted } = snipes.predict(viewer.snapshot, { seat: 0, acknowledged, pending }, world.tick);
        expect(own(predicted)).to.eql(own(world));
      }
    });
  });

  for (const [name, prize] of Object.entries(Prize)) {
    it(`is what the server then does with the ${name} prize, under the Queen's volley`, () => {
      const outcome = ({ players, bullets, spears, pickups, hives, snipesLeft }: Arena) => {
        const { history, levelStats, readsUntil, ...player } = players[0]!;
        const { hits } = hives.find((hive) => hive.isQueen)!;
        return { player, bullets: filled(bullets), spears: filled(spears), pickups, hits, snipesLeft };
      };
      const anyPlan = fc.record({
        seed: anySeed,
        fire: fc.constantFrom(...HEADINGS),
        isAngry: fc.boolean(),
        keys: anyKeys,
      });
      forAll(anyPlan, 6, ({ seed, fire, isAngry, keys }) => {
        const world = worldOf({ seed, mode: "coop", level: 5, players: 1 });
        // Its first tick gives the upgrades of a later start, which only the server can do.
        updateOffers(calm(world));
        const queen = Object.assign(queenOf(world)!, { toughness: 100 });
        Object.assign(queen, { strikesAt: 3 + (seed % 2), hits: isAngry ? 50 : 0 });
        spawnAt(world, world.players[0]!, shifted(world.maze, queen.cell, -10, 0));
        drop(world, prize, shifted(world.maze, queen.cell, -7, 1));
        const { snapshot } = new Broadcast(world).join();

        const pending = [
          { move: Heading.right, fire, tick: 1, lagTicks: 0 },
          { ...keys, tick: 8, lagTicks: 0 },
        ];
        const events = [];
        while (world.tick < 12) {
          for (const input of pending) if (input.tick === world.tick + 1) hold(world, input);
          events.push(...play(world));
          const prediction = snipes.predict(snapshot, { seat: 0, acknowledged: AT_REST, pending }, world.tick);
          deepStrictEqual(outcome(prediction.predicted), outcome(world));
          deepStrictEqual(prediction.events, events);
        }
        expect(events.map(({ kind }) => kind)).to.include.members([EventKind.pickedUp, EventKind.volley]);
      });
    });
  }

  it("does not pick up a prize that will have gone", () => {
    for (const ticksLeft of [1, 2, 3, 4]) {
      const world = worldFrom("ÔÔ.....\n◄►..[L]\n00.....");
      world.pickups[0]!.vanishesAt = world.tick + ticksLeft;
      const acknowledged = { ...AT_REST, move: Heading.right };
      const { events } = snipes.predict(world, { seat: 0, acknowledged, pending: [] }, world.tick + 5);
      hold(world, { move: Heading.right });
      expect(events).to.have.length(ticksLeft < 3 ? 0 : 1);
      expect(events).to.eql(play(world, 5));
    }
  });

  it("has snipes keep walking", () => {
    const world = worldFrom("@→....");
    const { predicted } = snipes.predict(world, { seat: 0, acknowledged: AT_REST, pending: [] }, world.tick + 15);
    expectPicture({ ...world, ...predicted }, "...@→.");
  });

  it("predicts a bomb and a spear's hit, and leaves the snapshot it was given as it was", () => {
    const world = worldFrom(`
      ÔÔ.....⇐
      ◄►.[B]..
      00....←$`);
    const inputs = { seat: 0, acknowledged: { ...AT_REST, move: Heading.right }, pending: [] };
    const before = structuredClone(world);
    const { events } = snipes.predict(world, inputs, world.tick + 8);
    deepStrictEqual(world, before);
    hold(world, { move: Heading.right });
    expect(events.map(({ kind }) => kind)).to.eql([EventKind.pickedUp, EventKind.snipeShot, EventKind.playerSpeared]);
    expect(events).to.eql(play(world, 8));
  });

  const FIGHT = `
    ÔÔ..........ÔÔ
    ◄►..@↑..╔╗..◄►
    00......╚╝..11`;

  it("predicts one's own hits, tick by tick, and leaves the snapshot it was given as it was", () => {
    const world = worldFrom(FIGHT);
    const pending = [{ ...AT_REST, move: Heading.left, fire: Heading.right, tick: world.tick + 1 }];
    const inputs = { seat: 0, acknowledged: AT_REST, pending };
    const before = structuredClone({ world, inputs });
    const { events } = snipes.predict(world, inputs, world.tick + 10);
    deepStrictEqual({ world, inputs }, before);

    hold(world, pending[0]!);
    expect(events).to.have.length(2);
    expect(events).to.eql(play(world, 10));
  });

  it("leaves other players standing, and their bullets out", () => {
    const world = worldFrom(FIGHT);
    hold(world, { fire: Heading.right }, 1);
    play(world);
    hold(world, { move: Heading.left }, 1);
    const { predicted } = snipes.predict(world, { seat: 0, acknowledged: AT_REST, pending: [] }, world.tick + 2);
    expectPicture({ ...world, ...predicted }, FIGHT);
    expect(filled(predicted.bullets)).to.eql([]);
  });
});
