import { expect } from "chai";
import { stepSnipes } from "../../../shared/games/snipes/rules/snipe.ts";
import { steerSnipes } from "../../../shared/games/snipes/rules/steering.ts";
import { SNIPE } from "../../../shared/games/snipes/rules/tuning.ts";
import type { World } from "../../../shared/games/snipes/rules/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { seeded } from "../../../shared/random.ts";
import { anySetup, forAll, worldOf } from "../../support/brawl.ts";
import { everywhere, expectPicture, worldFrom } from "../../support/picture.ts";
import { destroyHives, play, playUntil, SECOND } from "../../support/play.ts";

/** 200 ms. */
const STEP = 5;
const TRIALS = 2000;

/** The headings that the first snipe chooses from where it stands, over many tries. */
function choices(world: World, trials = TRIALS): Heading[] {
  const snipe = world.snipes[0]!;
  const { heading } = snipe;
  return Array.from({ length: trials }, () => {
    snipe.heading = heading;
    world.tick++;
    steerSnipes(world, [snipe], []);
    return snipe.heading;
  });
}

const shareOf = (heading: Heading, world: World): number =>
  choices(world).filter((choice) => choice === heading).length / TRIALS;

/** A generator whose chances never succeed, and no whims, so that no snipe turns by chance. */
function withoutChance(world: World, ticks: number): void {
  const { turnChance } = SNIPE;
  Object.assign(SNIPE, { turnChance: 0 });
  for (let tick = 0; tick < ticks; tick++) {
    world.random = seeded(0);
    play(world);
  }
  Object.assign(SNIPE, { turnChance });
}

describe("a roaming snipe", () => {
  it("keeps its heading, but for about one step in ten", () => {
    expect(shareOf(Heading.right, worldFrom("@→"))).to.be.closeTo(0.9, 0.035);
  });

  for (const [cells, pull] of [
    [4, 0.8],
    [10, 0.5],
    [18, 0.1],
    [20, 0],
    [25, 0],
  ] as const) {
    it(`turns toward a player ${cells} cells away with probability ${pull}`, () => {
      const gap = ".".repeat(cells - 2);
      for (const at of [[8, 8] as const, [-3, -1] as const]) {
        const world = worldFrom(
          `ÔÔ${gap}..
           ◄►${gap}@↑
           00${gap}..`,
          { at },
        );
        const byChance = (1 - pull) / 80;
        expect(shareOf(Heading.left, world)).to.be.closeTo(pull + byChance, 0.04);
      }
    });
  }

  it("is drawn to the nearest living player", () => {
    const world = worldFrom(`
      ÔÔ........ÔÔ
      ◄►..@↑....◄►
      00........11`);
    expect(shareOf(Heading.left, world)).to.be.closeTo(0.8, 0.04);
    world.players[0]!.onMaze = false;
    expect(shareOf(Heading.right, world)).to.be.closeTo(0.7, 0.04);
  });

  it("takes a random new heading at a wall", () => {
    everywhere(
      `...║
       .@→║
       ...║`,
      (world) => {
        const open = [Heading.up, Heading.down, Heading.downLeft, Heading.left, Heading.upLeft];
        expect([...new Set(choices(world, 200))]).to.have.members(open);
      },
    );
  });

  it("turns away from a hive", () => {
    everywhere("@→╔╗\n..╚╝", (world) => expect(choices(world, 100)).to.not.include(Heading.right));
  });

  it("reverses when it meets another, and so does the other", () => {
    everywhere("@→..←&", (world) => {
      world.snipes[1]!.stepsAt++;
      withoutChance(world, STEP + 1);
      expectPicture(world, ".←@&→.");
    });
    everywhere("@→..←&", (world) => {
      withoutChance(world, STEP);
      expectPicture(world, ".←@&→.");
    });
  });

  it("reverses when another takes the cell it was making for", () => {
    everywhere("@→.←&", (world) => {
      world.tick += STEP;
      stepSnipes(world);
      expectPicture(world, ".←@&→");
    });
  });

  it("follows another that is going its way, rather than locking with it", () => {
    for (const scene of ["@→&→......", "&→@→......"]) {
      everywhere(scene, (world) => {
        const starts = filled(world.snipes).map((snipe) => snipe.cell);
        withoutChance(world, 4 * STEP);
        for (const [slot, start] of starts.entries()) {
          expect(distance(world.maze, start, world.snipes[slot]!.cell)).to.be.at.least(3);
        }
      });
    }
  });
});

describe("once the last hive is gone", () => {
  /** A shield that never lapses, so that the players survive every snipe. */
  const shieldForGood = (world: World) => {
    for (const player of world.players) player.since = Number.MAX_SAFE_INTEGER;
  };

  it("a snipe makes for a player who is far beyond its senses", () => {
    const gap = ".".repeat(26);
    const scene = `ÔÔ${gap}..\n◄►${gap}@→\n00${gap}..`;
    everywhere(
      scene,
      (world) => {
        playUntil(world, () => world.snipesLeft === 0, 40 * STEP);
        expect(world.players[0]!.lives).to.equal(4);
      },
      {
        endgame: true,
      },
    );
  });

  it("a snipe takes the player in its own room, not a nearer one behind a wall", () => {
    const world = worldFrom(
      `................║...
       ................║...
       .ÔÔ.............║ÔÔ.
       .◄►...........@→║◄►.
       .00.............║11.
       ................║...
       ................║...
       ................║...`,
      { at: [0, 0], endgame: true },
    );
    playUntil(world, () => world.snipesLeft === 0, 15 * STEP);
    expect(world.players.map((player) => player.lives)).to.eql([4, 5]);
  });

  it("every snipe in a real maze arrives", () => {
    forAll(anySetup, 6, (setup) => {
      const world = worldOf(setup);
      shieldForGood(world);
      play(world, 20 * SECOND);
      destroyHives(world);
      expect(world.snipesLeft).to.be.above(20);
      playUntil(world, () => world.snipesLeft === 0, 150 * SECOND);
      expect(filled(world.snipes)).to.eql([]);
    });
  });
});
