import { expect } from "chai";
import { BREEDS, newBreedAt, nextKind } from "../../../shared/games/snipes/rules/breeds.ts";
import { hasRoomForSnipe } from "../../../shared/games/snipes/rules/snipe.ts";
import { steerSnipes } from "../../../shared/games/snipes/rules/steering.ts";
import { atLevel, SPEAR } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { inRoom } from "../../../shared/grid/maze.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { seeded } from "../../../shared/random.ts";
import { anySeed, forAll, worldOf } from "../../support/brawl.ts";
import { cellIn, everywhere, expectPicture, NEVER, spawnSnipe, worldFrom } from "../../support/picture.ts";
import { calm, hold, play, playUntil, SECOND, stopNewHives } from "../../support/play.ts";

const { a, b, spitter, splitter, ghost, hunter } = SnipeKind;

describe("special snipes", () => {
  it("come in one at a time, at levels 2, 4 and 7", () => {
    const debuts = Array.from({ length: 51 }, (_, level) => [level, newBreedAt(level)]);
    expect(debuts.filter(([, kind]) => kind !== undefined)).to.eql([
      [2, spitter],
      [4, splitter],
      [7, hunter],
    ]);
  });

  it("are released from their first level on, and never before", () => {
    const random = seeded(1);
    const kindsAt = (level: number) => [
      ...new Set(Array.from({ length: 1000 }, (_, left) => nextKind(random, level, left))),
    ];
    expect(kindsAt(1)).to.have.members([a, b]);
    for (const level of [2, 3]) expect(kindsAt(level)).to.have.members([a, b, spitter]);
    for (const level of [4, 6]) expect(kindsAt(level)).to.have.members([a, b, spitter, splitter]);
    for (const level of [7, 50]) expect(kindsAt(level)).to.have.members([a, b, spitter, splitter, hunter]);
  });

  it("come out of a hive", () => {
    const world = worldFrom("╔╗\n╚╝");
    world.level = 7;
    stopNewHives(world);
    Object.assign(world.hives[0]!, { releasesAt: 0, unreleased: 200 });
    play(world, 400 * SECOND);
    expect([...new Set(filled(world.snipes).map(({ kind }) => kind))]).to.have.members([
      a,
      b,
      spitter,
      splitter,
      hunter,
    ]);
  });
});

describe("a spitter", () => {
  const STEPS = 1000;

  /** What the first snipe does from where it stands, over many steps. */
  function spitting(world: World): GameEvent[] {
    const events: GameEvent[] = [];
    for (let step = 0; step < STEPS; step++) steerSnipes(world, filled(world.snipes), events);
    return events;
  }

  const facingAt = (cells: number, snipe = "%↑") => {
    const gap = ".".repeat(cells - 2);
    return `ÔÔ${gap}..\n◄►${gap}${snipe}\n00${gap}..`;
  };

  it("throws spears at a player, on some of its steps", () => {
    everywhere(facingAt(SPEAR.rangeCells.min), (world) => {
      world.level = 5;
      const events = spitting(world);
      expect(events.length / STEPS).to.be.closeTo(atLevel(SPEAR.throwChance, world.level), 0.05);
      expect(world.spears).to.have.length(events.length);
      expect(world.spears[0]).to.include({
        heading: Heading.left,
        origin: cellIn(world, SPEAR.rangeCells.min - 1, 1),
      });
    });
  });

  it("throws from neither too near nor too far, and no other snipe throws", () => {
    const { min, max } = SPEAR.rangeCells;
    const throws = (scene: string) => spitting(worldFrom(scene, { at: [-3, -1], isVast: true })).length > 0;
    expect([min - 1, min, max, max + 1].map((cells) => throws(facingAt(cells)))).to.eql([false, true, true, false]);
    for (const snipe of ["@↑", "&↑", "$↑", "#↑", "¤↑"]) expect(throws(facingAt(min, snipe)), snipe).to.equal(false);
  });

  it("makes no sound of a throw with a wall in its face", () => {
    const world = worldFrom(facingAt(SPEAR.rangeCells.min).replace(".%", "║%"));
    expect(spitting(world)).to.eql([]);
    expect(world.spears).to.eql([]);
  });
});

describe("a spear", () => {
  const CELL = SPEAR.ticksPerCell;

  it("flies straight, over snipes and hives, and ends at a wall", () => {
    everywhere("⇒@↑╔╗.║.\n...╚╝.║.", (world) => {
      world.snipes[0]!.stepsAt = NEVER;
      play(world, 5 * CELL);
      expectPicture(world, ".@↑╔╗⇒║.\n...╚╝.║.");
      play(world, CELL);
      expect(filled(world.spears)).to.eql([]);
    });
  });

  it("falls when its time is up", () => {
    const world = worldFrom("⇘");
    play(world, SPEAR.lifeTicks - 1);
    expect(filled(world.spears)).to.have.length(1);
    play(world);
    expect(filled(world.spears)).to.eql([]);
  });

  it("takes a life and is spent, whether the player stands or runs at it", () => {
    for (const keys of [{}, { move: Heading.right }]) {
      for (const row of ["..⇐.", "...⇐"]) {
        everywhere(`ÔÔ....\n◄►${row}\n00....`, (world) => {
          hold(world, keys);
          expect(play(world, 4 * CELL).map((event) => event.kind)).to.eql([EventKind.playerSpeared]);
          expect(world.players[0]!.lives).to.equal(4);
          expect(filled(world.spears)).to.eql([]);
        });
      }
    }
  });

  it("can be dodged from the nearest that it is thrown", () => {
    const gap = ".".repeat(SPEAR.rangeCells.min - 3);
    everywhere(`ÔÔ${gap}.\n◄►${gap}⇐\n00${gap}.`, (world) => {
      // A fifth of a second to react.
      play(world, 5);
      hold(world, { move: Heading.up });
      expect(play(world, SECOND)).to.eql([]);
      expect(filled(world.spears)).to.have.length(1);
    });
  });
});

describe("a splitter", () => {
  for (const [scene, after] of [
    [".↓\n$→", "..\n°."],
    ["↓.\n←$", "..\n.°"],
    [".↓\n$↑", "..\n°."],
  ] as const) {
    it(`leaves a ghost when it is hit on its arrow, as ${scene.slice(3)}`, () => {
      everywhere(
        scene,
        (world) => {
          play(world);
          expectPicture(world, after);
          expect(world).to.include({ snipesLeft: 1, clearedAt: 0 });
          expect(world.players[0]).to.include({ score: BREEDS[splitter].points, kills: 1 });
        },
        { endgame: true },
      );
    });
  }

  it("leaves nothing when it is hit in the face", () => {
    for (const scene of ["↓.\n$→", ".↓\n←$"]) {
      everywhere(scene, (world) => {
        play(world);
        expectPicture(world, "..\n..");
        expect(world.snipesLeft).to.equal(0);
      });
    }
  });
});

describe("a ghost", () => {
  it("is quicker than a snipe, and fits where a snipe does not", () => {
    expect(BREEDS[ghost].stepTicks).to.be.below(BREEDS[a].stepTicks);
    everywhere("°.║", (world) => {
      play(world, BREEDS[ghost].stepTicks);
      expectPicture(world, ".°║");
    });
  });

  it("dies of a bullet on its one cell", () => {
    everywhere(".↓\n°.", (world) => expect(play(world)).to.eql([]));
    everywhere("↓\n°", (world) => {
      play(world);
      expect(world.players[0]).to.include({ score: BREEDS[ghost].points, kills: 1 });
      expect(world.snipesLeft).to.equal(0);
    });
  });

  it("takes a life", () => {
    everywhere(".ÔÔ\n°◄►\n.00", (world) => {
      play(world, BREEDS[ghost].stepTicks);
      expect(world.players[0]!.lives).to.equal(4);
    });
  });
});

describe("a hunter", () => {
  it("makes straight for a player beyond its senses, while hives still stand", () => {
    const gap = ".".repeat(BREEDS[hunter].senseCells + 6);
    everywhere(
      `ÔÔ${gap}..\n◄►${gap}#→\n00${gap}..`,
      (world) => {
        playUntil(world, () => world.snipesLeft === 0, (gap.length + 16) * BREEDS[hunter].stepTicks);
        expect(world.players[0]!.lives).to.equal(4);
      },
      { isVast: true },
    );
  });

  it("finds its way through a real maze, from the Queen's hall too", () => {
    forAll(anySeed, 6, (seed) => {
      const world = worldOf({ seed, mode: "coop", level: 10, players: 1 });
      calm(world);
      world.players[0]!.shieldUntil = NEVER;
      const starts = [0, 21, 42, 110, 170, 240].map((room) => inRoom(world.maze, room, 1, 1));
      for (const cell of starts) if (hasRoomForSnipe(world, cell)) spawnSnipe(world, hunter, cell, Heading.down);
      expect(filled(world.snipes).length).to.be.above(4);
      playUntil(world, () => filled(world.snipes).length === 0, 180 * SECOND);
    });
  });
});
