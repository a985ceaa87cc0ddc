import { expect } from "chai";
import { addSnipe, mazeOf, removeSnipe } from "../../../shared/games/classic/collision.ts";
import { actAsGhost } from "../../../shared/games/classic/ghost.ts";
import { breed, hiveWait } from "../../../shared/games/classic/hive.ts";
import { actAsSnipe, spearChance } from "../../../shared/games/classic/snipe.ts";
import type { Snipe, World } from "../../../shared/games/classic/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { isOpen } from "../../../shared/grid/maze.ts";
import { distanceFieldTo } from "../../../shared/grid/route.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { fireOnce, worldFrom } from "../../support/classic.ts";

const TRIALS = 6000;

/** Within four standard deviations. */
function expectChance(probability: number, trial: () => boolean): void {
  const share = Array.from({ length: TRIALS }, trial).filter(Boolean).length / TRIALS;
  expect(share).to.be.closeTo(probability, 4 * Math.sqrt((probability * (1 - probability)) / TRIALS));
}

/** The first snipe acts again and again from the same start. */
function actions(world: World): () => { snipe: Snipe; hasMoved: boolean; hasThrown: boolean } {
  const start = { ...world.snipes[0]! };
  return () => {
    removeSnipe(world, world.snipes[0]!);
    const snipe = { ...start };
    addSnipe(world, snipe);
    world.shots = [];
    actAsSnipe(world, snipe, []);
    return { snipe, hasMoved: snipe.cell !== start.cell, hasThrown: world.shots.length > 0 };
  };
}

describe("Classic's chances", () => {
  it("give a connected maze with a loop for each of 64 tries that found a wall", () => {
    const loops = Array.from({ length: 40 }, (_, seed) => {
      const maze = mazeOf(seed);
      expect([maze.width, maze.height]).to.eql([128, 120]);
      expect(Math.max(...distanceFieldTo(maze, [0]))).to.be.below(320);
      const doors = [...maze.doors.keys()].flatMap((room) =>
        [Heading.up, Heading.left].filter((side) => isOpen(maze, room, side)),
      );
      return doors.length - 319;
    });
    expect(loops.reduce((a, b) => a + b) / loops.length).to.be.closeTo(30.6, 2.5);
  });

  it("let a hive succeed 1 time in 16, and twice as often for each one destroyed", () => {
    for (const [destroyed, probability] of [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 1].entries()) {
      const world = worldFrom("┌┐");
      world.skill = { ...world.skill, hives: world.hives.length + destroyed };
      expectChance(probability, () => {
        for (const snipe of filled(world.snipes)) removeSnipe(world, snipe);
        breed(world, { ...world.hives[0]!, triesAt: 0 });
        return filled(world.snipes).length === 1;
      });
    }
    expect([0, 255, 256, 512, 1e6].map((tick) => hiveWait(101, tick))).to.eql([55, 55, 30, 17, 5]);
  });

  it("let a snipe step 3 times in 4, and otherwise aim at the player 3 times in 4", () => {
    const act = actions(worldFrom("ôô..... ◄►..... ....... ....☺→."));
    expectChance(3 / 4, () => act().hasMoved);
    expectChance((1 / 4) * (3 / 4 + 1 / 32), () => act().snipe.heading === Heading.upLeft);
  });

  it("make a snipe wait 6 ticks, or 8 after a diagonal step, and turn in its own sense when blocked", () => {
    const world = worldFrom("......ôô ........ ........ ☺→......");
    world.snipes[0]!.heading = Heading.upRight;
    for (const { snipe, hasMoved } of Array.from({ length: 50 }, actions(world)))
      expect(snipe.actsAt).to.equal(hasMoved ? 8 : 6);

    const act = actions(worldFrom(".... ☺→#..ôô"));
    // It aimed at the player, or at random that way or the next way round.
    expectChance(3 / 4 + 1 / 16, () => act().snipe.heading === Heading.downRight);
  });

  it("halve a spear's chance with every 2^accuracy cells, through walls too", () => {
    for (const [code, probability] of [
      ["A1", 1 / 16],
      ["B1", 1 / 4],
      ["C1", 1 / 2],
    ] as const) {
      const act = actions(worldFrom("☺→.....#......ôô", code));
      expectChance(probability, () => {
        for (;;) {
          const { hasMoved, hasThrown } = act();
          if (hasMoved) return hasThrown;
        }
      });
    }
    expect([39, 40].map((cells) => spearChance(cells, 2))).to.eql([1 / 1024, 0]);
  });

  it("set off a ghost with the letter's chance, killing both", () => {
    for (const [code, odds] of [
      ["D1", 64],
      ["F1", 32],
      ["Z1", 16],
    ] as const) {
      let world = worldFrom("☻.. .ôô .◄►", code);
      const start = { ...world.snipes[0]! };
      expectChance(1 / odds, () => {
        actAsGhost(world, world.snipes[0]!, []);
        const isBlasted = !world.players[0]!.onMaze;
        expect(world.snipes[0] === undefined).to.equal(isBlasted);
        if (isBlasted) world = { ...worldFrom("☻.. .ôô .◄►", code), random: world.random };
        removeSnipe(world, world.snipes[0]!);
        addSnipe(world, { ...start });
        return isBlasted;
      });
    }
  });

  it("give a diagonal bullet 1 to 8 bounces, evenly", () => {
    const world = worldFrom("ôô", "G1");
    for (const wanted of [1, 8]) {
      expectChance(1 / 8, () => {
        world.shots = [];
        world.players[0]!.reloadedAt = 0;
        fireOnce(world, Heading.downRight);
        expect(world.shots[0]!.bounces).to.be.within(1, 8);
        return world.shots[0]!.bounces === wanted;
      });
    }
  });
});
