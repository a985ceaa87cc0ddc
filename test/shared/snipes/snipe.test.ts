import { expect } from "chai";
import { EventKind } from "../../../shared/games/snipes/rules/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { everywhere, expectPicture, positionOf, render, worldFrom } from "../../support/picture.ts";
import { hold, play } from "../../support/play.ts";

/** 200 ms. */
const STEP = 5;

describe("a snipe", () => {
  it("takes one step every 200 ms", () => {
    everywhere(
      `....
       .@↗.`,
      (world) => {
        const snipe = world.snipes[0]!;
        play(world, STEP - 1);
        expect(positionOf(world, snipe.cell)).to.eql([1, 1]);
        play(world);
        expect(positionOf(world, snipe.cell)).to.eql([2, 0]);

        const ticksOfSteps = [];
        for (let tick = 1; tick <= 20; tick++) {
          const before = snipe.cell;
          play(world);
          if (snipe.cell !== before) ticksOfSteps.push(tick);
        }
        expect(ticksOfSteps).to.eql([5, 10, 15, 20]);
      },
    );
  });

  it("stays on the same two cells when it turns", () => {
    everywhere(
      `████
       █@→█
       ████`,
      (world) => {
        world.snipes[0]!.heading = Heading.left;
        play(world, 4 * STEP);
        expect(render(world)).to.match(/█(@.|.@)█/);
        expect(positionOf(world, world.snipes[0]!.cell)).to.eql([1, 1]);
      },
    );
  });

  it("dies of a bullet on either of its cells, which is spent, for 25 points", () => {
    for (const shots of ["↓.", ".↓"]) {
      everywhere(
        `${shots}
         ..
         @→
         ..
         ..`,
        (world) => {
          const { cell } = world.snipes[0]!;
          expect(play(world)).to.eql([{ kind: EventKind.snipeShot, cell, seat: 0, detail: 0 }]);
          expect(render(world)).to.match(/^[.\n]+$/);
          expect(world.players[0]).to.include({ score: 25, kills: 1 });
          expect(world.snipesLeft).to.equal(0);
        },
      );
    }
  });

  it("shields the snipe behind it", () => {
    everywhere("→@↑@↑", (world) => {
      play(world);
      expectPicture(world, "...@↑");
    });
  });

  it("dies when it steps onto a bullet", () => {
    everywhere(
      `..↓
       ...
       ...
       ...
       @→.`,
      (world) => {
        world.snipes[0]!.stepsAt = world.tick + 2;
        expect(play(world)).to.eql([]);
        expect(play(world).map((event) => event.kind)).to.eql([EventKind.snipeShot]);
        expect(filled(world.bullets)).to.eql([]);
      },
    );
  });

  for (const [mover, scene, keys, ticks] of [
    ["the snipe", "ÔÔ..\n◄►..\n00←@", {}, STEP],
    ["the player", "ÔÔ@↑\n◄►..\n00..", { move: Heading.right }, 1],
  ] as const) {
    it(`explodes on a player and takes a life, for no points, when ${mover} moved`, () => {
      everywhere(scene, (world) => {
        hold(world, keys);
        expect(play(world, ticks).map((event) => event.kind)).to.eql([EventKind.snipeBurst, EventKind.playerBitten]);
        expect(world.players[0]).to.include({ lives: 4, score: 0, kills: 0, onMaze: false });
        expect(filled(world.snipes)).to.eql([]);
        expect(world.snipesLeft).to.equal(0);
      });
    });
  }

  it("takes only one life when it arrives with another", () => {
    const world = worldFrom(`
      @→ÔÔ..
      ..◄►..
      ..00←@`);
    play(world, 2 * STEP);
    expect(world.players[0]!.lives).to.equal(4);
  });

  it("explodes harmlessly on a shield", () => {
    const world = worldFrom(`
      ÔÔ..
      ◄►←@
      00..`);
    world.players[0]!.since = world.tick;
    expect(play(world, STEP).map((event) => event.kind)).to.eql([EventKind.snipeBurst]);
    expect(world.players[0]).to.include({ lives: 5, score: 0, onMaze: true });
  });
});
