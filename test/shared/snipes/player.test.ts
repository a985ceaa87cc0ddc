import { expect } from "chai";
import { loseLife } from "../../../shared/games/snipes/rules/player.ts";
import { addSnipe } from "../../../shared/games/snipes/rules/snipe.ts";
import { EventKind, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import { type Direction, dxOf, dyOf, HEADINGS, Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { below, seeded } from "../../../shared/random.ts";
import { anySetup, forAll, worldOf } from "../../support/brawl.ts";
import { everywhere, expectPicture, positionOf } from "../../support/picture.ts";
import { hold, play, playUntil, SECOND } from "../../support/play.ts";

const ALONE = `
  ÔÔ
  ◄►
  00`;

const walks = (before: string, move: Direction, ticks: number, after: string) =>
  everywhere(before, (world) => {
    hold(world, { move });
    play(world, ticks);
    expectPicture(world, after);
  });

const isBlocked = (scene: string, move: Direction) => walks(scene, move, 10, scene);

describe("a player", () => {
  it("moves in 8 directions while keys are held: a column a tick, a row every second tick", () => {
    for (const move of HEADINGS) {
      everywhere(ALONE, (world) => {
        hold(world, { move });
        play(world, 10);
        expect(positionOf(world, world.players[0]!.body.cell)).to.eql([10 * dxOf(move), 5 * dyOf(move)]);
      });
    }
  });

  it("steps at once, turns at once and stops at once", () => {
    everywhere(ALONE, (world) => {
      const places = [Heading.down, Heading.up, Heading.right, Heading.downLeft, undefined].map((move) => {
        hold(world, move === undefined ? {} : { move });
        play(world);
        return positionOf(world, world.players[0]!.body.cell).join();
      });
      expect(places).to.eql(["0,1", "0,0", "1,0", "0,1", "0,1"]);
    });
  });

  it("is 2 cells wide and 3 tall", () => {
    walks(
      `══════
       ÔÔ....
       ◄►....
       00....
       ══════`,
      Heading.right,
      4,
      `══════
       ....ÔÔ
       ....◄►
       ....00
       ══════`,
    );
    walks(
      `║ÔÔ║
       ║◄►║
       ║00║
       ║..║`,
      Heading.down,
      1,
      `║..║
       ║ÔÔ║
       ║◄►║
       ║00║`,
    );
    isBlocked(
      `..║
       ..║
       ÔÔ║
       ◄►.
       00.
       ..║
       ..║`,
      Heading.right,
    );
    isBlocked(
      `..ÔÔ..
       ..◄►..
       ..00..
       ══.═══`,
      Heading.down,
    );
  });

  it("is blocked by walls on every side", () => {
    for (const move of HEADINGS) {
      isBlocked(
        `█══█
         ║ÔÔ║
         ║◄►║
         ║00║
         █══█`,
        move,
      );
    }
  });

  it("is blocked by another player", () => {
    walks(
      `ÔÔ.....
       ◄►.....
       00...ÔÔ
       .....◄►
       .....11`,
      Heading.right,
      10,
      `...ÔÔ..
       ...◄►..
       ...00ÔÔ
       .....◄►
       .....11`,
    );
  });

  it("does not share a gap with a player who comes the other way", () => {
    everywhere(
      `ÔÔ.ÔÔ
       ◄►.◄►
       00.11`,
      (world) => {
        hold(world, { move: Heading.right });
        hold(world, { move: Heading.left }, 1);
        play(world, 5);
        expectPicture(
          world,
          `.ÔÔÔÔ
           .◄►◄►
           .0011`,
        );
      },
    );
  });

  it("is blocked by a hive", () => {
    isBlocked(
      `ÔÔ..
       ◄►╔╗
       00╚╝`,
      Heading.right,
    );
  });

  it("slides along a wall that blocks a diagonal", () => {
    walks(
      `══════
       ÔÔ....
       ◄►....
       00....`,
      Heading.upRight,
      3,
      `══════
       ...ÔÔ.
       ...◄►.
       ...00.`,
    );
    walks(
      `║ÔÔ
       ║◄►
       ║00
       ║..
       ║..`,
      Heading.downLeft,
      4,
      `║..
       ║..
       ║ÔÔ
       ║◄►
       ║00`,
    );
  });

  it("is nudged round an edge that it clips by a cell or two", () => {
    walks(
      `..║..
       ..║..
       ÔÔ║..
       ◄►║..
       00...
       .....
       .....`,
      Heading.right,
      6,
      `..║..
       ..║..
       ..║..
       ..║..
       ...ÔÔ
       ...◄►
       ...00`,
    );
    walks(
      `..════
       .ÔÔ...
       .◄►...
       .00...`,
      Heading.up,
      2,
      `ÔÔ════
       ◄►....
       00....
       ......`,
    );
  });

  it("is not nudged three cells", () => {
    isBlocked(
      `...══════
       ....ÔÔ...
       ....◄►...
       ....00...`,
      Heading.up,
    );
  });
});

describe("a player's life", () => {
  /** Puts a snipe on the player for one tick, and says whether that cost a life. */
  function isBitten(world: World): boolean {
    const { body, lives } = world.players[0]!;
    addSnipe(world, { kind: SnipeKind.a, cell: body.cell, heading: Heading.up, stepsAt: 0 });
    world.snipesLeft++;
    play(world);
    return world.players[0]!.lives < lives;
  }

  function shieldedTicks(world: World): number {
    let ticks = 1;
    while (!isBitten(world) && ticks < 10 * SECOND) ticks++;
    return ticks;
  }

  it("is one of 5", () => {
    const world = worldOf({ seed: 1, mode: "versus", level: 1, players: 3 });
    expect(world.players.map((player) => player.lives)).to.eql([5, 5, 5]);
  });

  it("begins again at a random place", () => {
    const places = [1, 2, 3, 4, 5].map((seed) => {
      const world = worldOf({ seed: 1, mode: "versus", level: 1, players: 1 });
      play(world, 3 * SECOND);
      world.random = seeded(seed);
      expect(isBitten(world)).to.equal(true);
      playUntil(world, () => world.players[0]!.onMaze, SECOND);
      expect(world.players[0]!.lives).to.equal(4);
      return world.players[0]!.body.cell;
    });
    expect(new Set(places).size).to.equal(5);
  });

  it("begins again away from hives, snipes and rivals", () => {
    forAll(anySetup, 10, (setup) => {
      const world = worldOf(setup);
      const [player, ...others] = world.players;
      play(world, 8 * SECOND);
      loseLife(world, player!, EventKind.playerBitten, 0);
      playUntil(world, () => player!.onMaze);
      const rivals = setup.mode === "versus" ? others.filter(({ onMaze }) => onMaze).map((other) => other.body) : [];
      const enemies = [...world.hives, ...filled(world.snipes), ...rivals];
      const clearance = (cell: number) => Math.min(...enemies.map((enemy) => distance(world.maze, cell, enemy.cell)));
      const nearest = clearance(player!.body.cell);
      // A crowded maze may have no place that far from them all. Then it is among the safest that there are.
      const sample = Array.from({ length: 500 }, () => clearance(below(world.random, world.maze.walls.length)));
      if (nearest <= 20) expect(sample.filter((cells) => cells > nearest).length).to.be.below(25);
      if (enemies.length < 100) expect(nearest).to.be.above(20);
    });
  });

  it("is shielded through the one-second wipe and 2 seconds more, at the start and after a death", () => {
    const world = worldOf({ seed: 1, mode: "versus", level: 1, players: 1 });
    expect(shieldedTicks(world)).to.equal(3 * SECOND);
    playUntil(world, () => world.players[0]!.onMaze);
    expect(shieldedTicks(world)).to.equal(3 * SECOND);
  });
});
