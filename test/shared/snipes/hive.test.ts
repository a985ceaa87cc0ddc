import { expect } from "chai";
import { hiveFlashMs } from "../../../shared/games/snipes/rules/hive.ts";
import { removeSnipe } from "../../../shared/games/snipes/rules/snipe.ts";
import { EventKind, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { anySetup, forAll, worldOf } from "../../support/brawl.ts";
import { everywhere, expectPicture, positionOf, worldFrom } from "../../support/picture.ts";
import { hold, play, playUntil, SECOND } from "../../support/play.ts";

const HIVE = `
  ╔╗
  ╚╝`;

/** Wakes the first hive and takes each snipe away as it comes out. */
function releases(world: World, count: number) {
  world.hives[0]!.releasesAt = 0;
  return Array.from({ length: count }, () => {
    const wait = playUntil(world, () => world.snipes[0] !== undefined);
    const snipe = world.snipes[0]!;
    removeSnipe(world, 0);
    return { ...snipe, wait };
  });
}

describe("a hive", () => {
  it("is 2 × 2, and a bullet stops at it", () => {
    everywhere(
      `→....
       →.╔╗.
       →.╚╝.
       →....`,
      (world) => {
        expect(play(world).map((event) => event.kind)).to.eql([EventKind.hiveHit, EventKind.hiveHit]);
        expectPicture(
          world,
          `....→
           ..╔╗.
           ..╚╝.
           ....→`,
        );
        expect(world.players[0]!.score).to.equal(0);
      },
    );
    everywhere(
      `↓↓↓↓
       .╔╗.
       .╚╝.
       ....
       ....`,
      (world) => {
        play(world);
        expectPicture(
          world,
          `....
           .╔╗.
           .╚╝.
           ....
           ↓..↓`,
        );
      },
    );
  });

  it("falls to the third hit with the snipes inside, paying 500 and 25 for each", () => {
    everywhere(
      `ÔÔ....
       ◄►..╔╗
       00..╚╝`,
      (world) => {
        const { cell } = Object.assign(world.hives[0]!, { unreleased: 7 });
        world.snipesLeft = 7;
        hold(world, { fire: Heading.right });
        expect(play(world, 10)).to.have.length(2);
        expect(play(world)).to.eql([{ kind: EventKind.hiveDestroyed, cell, seat: 0, detail: 7 }]);
        expect(world.players[0]).to.include({ score: 675, hives: 1 });
        expect(world.snipesLeft).to.equal(0);

        hold(world, { move: Heading.right });
        play(world, 4);
        expectPicture(
          world,
          `....ÔÔ
           ....◄►
           ....00`,
        );
      },
    );
  });

  it("flashes every 75 ms, a third less with each hit, and never under 10 ms", () => {
    expect([0, 1, 2, 4, 5, 50].map((hits) => Math.round(hiveFlashMs(hits)))).to.eql([75, 50, 33, 15, 10, 10]);
  });

  it("releases a snipe about every 3 seconds, 2 to 4, in any direction", () => {
    const world = worldFrom(HIVE);
    world.hives[0]!.unreleased = 200;
    const born = releases(world, 200).slice(1);
    const waits = born.map(({ wait }) => wait / SECOND);
    expect(Math.min(...waits)).to.be.within(2, 2.2);
    expect(Math.max(...waits)).to.be.within(3.8, 4);
    expect(waits.reduce((sum, wait) => sum + wait) / waits.length).to.be.closeTo(3, 0.2);
    expect(new Set(born.map(({ heading }) => heading)).size).to.equal(8);
  });

  it("releases faster at a higher level", () => {
    const ticksAt = (level: number) => {
      const world = Object.assign(worldFrom(HIVE), { level });
      releases(world, 20);
      return world.tick;
    };
    expect(ticksAt(10)).to.be.below(ticksAt(1));
  });

  it("releases half of each type, and then no more", () => {
    const world = worldFrom(HIVE);
    const kinds = releases(world, 20).map(({ kind }) => kind);
    expect(kinds.filter((kind) => kind === SnipeKind.a)).to.have.length(10);
    expect(kinds.filter((kind) => kind === SnipeKind.b)).to.have.length(10);
    play(world, 10 * SECOND);
    expect(filled(world.snipes)).to.eql([]);
  });

  it("releases only where there is room, and never onto a player", () => {
    everywhere(
      `██████
       ÔÔ████
       ◄►╔╗..
       00╚╝██
       ██████`,
      (world) => {
        for (const { cell, heading } of releases(world, 6)) {
          expect([...positionOf(world, cell), heading]).to.eql([4, 2, Heading.right]);
        }
      },
    );
  });

  it("is placed at random, far from the others", () => {
    const firstHives = new Map<number, number>();
    forAll(anySetup, 30, (setup) => {
      const { maze, hives } = worldOf({ ...setup, level: 1 });
      firstHives.set(setup.seed, hives[0]!.cell);
      const gaps = hives.flatMap((a, index) => hives.slice(0, index).map((b) => distance(maze, a.cell, b.cell)));
      expect(Math.min(...gaps)).to.be.above(32);
    });
    expect(new Set(firstHives.values()).size).to.be.above(firstHives.size * 0.9);
  });
});
