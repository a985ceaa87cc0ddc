import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import fc from "fast-check";
import { HEADINGS, Heading, NONE } from "../../../shared/grid/heading.ts";
import { IDLE, type Input } from "../../../shared/protocol/input.ts";
import { snipes } from "../../../shared/snipes/game.ts";
import { type Arena, filled } from "../../../shared/snipes/world.ts";
import { anySeed, forAll, worldOf } from "../../support/brawl.ts";
import { Broadcast } from "../../support/broadcast.ts";
import { expectPicture, worldFrom } from "../../support/picture.ts";
import { hold, play } from "../../support/play.ts";

const anyDirection = fc.constantFrom(...HEADINGS, NONE);
const anyKeys = fc.record({ move: anyDirection, fire: anyDirection });
const AT_REST: Input = { ...IDLE, tick: 0, behind: 0 };

const own = ({ players, bullets }: Arena) => ({ body: players[0]!.body, bullets: filled(bullets) });

describe("a forecast", () => {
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
      const taken = { ...held, tick: 1, behind: 0 };
      hold(world, taken);
      for (let tick = 0; tick < heldTicks; tick++) room.send(world, play(world));

      const pending = changes
        .map(([at, keys]) => ({ ...keys, tick: world.tick + at, behind: 0 }))
        .sort((a, b) => a.tick - b.tick);
      const queue = [...pending];
      for (let ahead = 1; ahead <= 5; ahead++) {
        while (queue[0] && queue[0].tick <= world.tick + 1) hold(world, queue.shift()!);
        play(world);
        const { view } = snipes.foresee(viewer.view, { seat: 0, taken, pending }, world.tick);
        expect(own(view)).to.eql(own(world));
      }
    });
  });

  const FIGHT = `
    ÔÔ..........ÔÔ
    ◄►..@↑..╔╗..◄►
    00......╚╝..11`;

  it("foresees one's own hits, tick by tick, and leaves the view it was given as it was", () => {
    const world = worldFrom(FIGHT);
    const pending = [{ ...AT_REST, move: Heading.left, fire: Heading.right, tick: world.tick + 1 }];
    const intent = { seat: 0, taken: AT_REST, pending };
    const before = structuredClone({ world, intent });
    const { events } = snipes.foresee(world, intent, world.tick + 10);
    deepStrictEqual({ world, intent }, before);

    hold(world, pending[0]!);
    expect(events).to.have.length(2);
    expect(events).to.eql(play(world, 10));
  });

  it("leaves other players standing, and their bullets out", () => {
    const world = worldFrom(FIGHT);
    hold(world, { fire: Heading.right }, 1);
    play(world);
    hold(world, { move: Heading.left }, 1);
    const { view } = snipes.foresee(world, { seat: 0, taken: AT_REST, pending: [] }, world.tick + 2);
    expectPicture({ ...world, ...view }, FIGHT);
    expect(filled(view.bullets)).to.eql([]);
  });
});
