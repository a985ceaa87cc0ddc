import { expect } from "chai";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { isShielded } from "../../../shared/games/snipes/rules/player.ts";
import { queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { EventKind } from "../../../shared/games/snipes/rules/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { anySetup, forAll, worldOf } from "../../support/brawl.ts";
import { everywhere, NEVER, worldFrom } from "../../support/picture.ts";
import { destroyEnemies, finishLevel, hold, play, playUntil, SECOND } from "../../support/play.ts";

const start = (level: number, players = 1) => worldOf({ seed: 1983, mode: "versus", level, players });

describe("a level", () => {
  it("has 5 hives of 20 snipes at first", () => {
    const world = start(1);
    // A third of each hive's snipes are out from the start.
    expect(world.hives.map((hive) => hive.unreleased)).to.eql([13, 13, 13, 13, 13]);
    expect(filled(world.snipes)).to.have.length(5 * 7);
    expect(world).to.include({ hivesTotal: 5, buriedHives: 0, snipesLeft: 100, snipesTotal: 100 });
  });

  it("has one more hive every 5 levels, and 2 more snipes in each at every level", () => {
    const worlds = [2, 5, 6, 10, 11, 50].map((level) => start(level));
    const hives = worlds.map((world) => world.hives.filter((hive) => !hive.isQueen).length);
    const snipesInEach = worlds.map((world, at) => (world.snipesLeft - (queenOf(world)?.unreleased ?? 0)) / hives[at]!);
    expect(hives).to.eql([5, 5, 6, 6, 7, 14]);
    expect(snipesInEach).to.eql([22, 28, 30, 38, 40, 118]);
  });

  it("can be the first of a game, from 1 to 50", () => {
    for (let level = 1; level <= 50; level++) {
      const world = start(level);
      play(world);
      expect(world).to.include({ level, clearedAt: 0 });
      expect(world.players[0]).to.include({ lives: 5, score: 0, onMaze: true });
    }
  });

  it("is complete when every hive and snipe is gone, and not before", () => {
    for (const scene of ["→→→.╔╗\n....╚╝\n→.....@↑", "→→→...╔╗\n......╚╝\n→@↑....."]) {
      everywhere(
        scene,
        (world) => {
          play(world);
          expect(world.hives.length + filled(world.snipes).length).to.equal(1);
          expect(world.clearedAt).to.equal(0);
          play(world);
          expect(world.clearedAt).to.equal(world.tick);
        },
        { endgame: true },
      );
    }
  });

  it("is not complete while an empty hive stands", () => {
    const world = worldFrom("╔╗\n╚╝", { endgame: true });
    world.hives[0]!.unreleased = world.snipesLeft = 0;
    play(world, SECOND);
    expect(world.clearedAt).to.equal(0);
  });

  it("pays a bonus, once, that falls with time and never below nothing", () => {
    const bonusAfter = (seconds: number) => {
      const world = worldFrom(".", { endgame: true });
      world.levelStart -= seconds * SECOND;
      play(world, SECOND);
      return world.players[0]!.score;
    };
    expect([0, 60, 120, 3600].map(bonusAfter)).to.eql([2500, 2200, 1900, 0]);
  });

  it("tells each player's accuracy and kills once it is cleared", () => {
    everywhere(
      `ÔÔ..........ÔÔ
       ◄►.@↑@↑.....◄►
       00..........11`,
      (world) => {
        for (const snipe of filled(world.snipes)) snipe.stepsAt = NEVER;
        const kinds = [Heading.up, Heading.right, Heading.right].flatMap((fire) => {
          hold(world, { fire });
          return play(world, 5).map((event) => event.kind);
        });
        expect(kinds).to.eql([EventKind.snipeShot, EventKind.snipeShot, EventKind.levelCleared]);
        expect(world.players[0]).to.include({ accuracy: 67, levelKills: 2 });
        expect(world.players[1]).to.include({ accuracy: 0, levelKills: 0 });
      },
      { endgame: true, mode: "coop" },
    );
  });

  it("counts accuracy and kills afresh", () => {
    const world = start(1);
    const player = Object.assign(world.players[0]!, { kills: 7, levelStats: { shots: 10, hits: 9, killsBefore: 0 } });
    finishLevel(world);
    expect(player).to.include({ accuracy: 90, levelKills: 7 });
    player.kills += 2;
    finishLevel(world);
    expect(player).to.include({ accuracy: 0, levelKills: 2, kills: 9 });
  });

  it("leads to the next, with a new maze and a shield, and with lives and scores carried on", () => {
    const world = start(5);
    const { maze } = world;
    const player = Object.assign(world.players[0]!, { lives: 3 });
    hold(world, { fire: Heading.up });
    destroyEnemies(world);
    play(world);
    const { score } = player;
    playUntil(world, () => world.level === 6);
    expect(world.maze.doors).to.not.eql(maze.doors);
    expect(world).to.deep.include({ snipesLeft: 180, clearedAt: 0, levelStart: world.tick, bullets: [] });
    expect(player).to.include({ lives: 3, score, onMaze: true });
    expect(isShielded(player, world.tick + 3 * SECOND - 1)).to.equal(true);
  });

  it("brings back a player who was out, with one life, but not one who left", () => {
    const world = start(1, 3);
    Object.assign(world.players[1]!, { lives: 0, onMaze: false });
    snipes.rules.removePlayer(world, 2);
    play(world, 2 * SECOND);
    expect(snipes.standings(world).map((standing) => standing.out)).to.eql([false, true, true]);
    expect(world.players[1]!.onMaze).to.equal(false);
    finishLevel(world);
    expect(world.players[1]).to.include({ lives: 1, onMaze: true });
    expect(world.players[2]).to.include({ lives: 0, onMaze: false, score: 0 });
  });

  it("starts a team together, and rivals apart, out of the hives' reach", () => {
    forAll(anySetup, 40, (setup) => {
      const { maze, players, hives } = worldOf(setup);
      const [first, ...others] = players.map((player) => player.body.cell);
      for (const hive of hives) expect(distance(maze, first!, hive.cell)).to.be.above(20);
      for (const other of others) {
        if (setup.mode === "coop") expect(distance(maze, first!, other)).to.be.at.most(24);
        else expect(distance(maze, first!, other)).to.be.above(24);
      }
    });
  });
});

describe("the game", () => {
  const LAST_STAND = `
    ÔÔ←@....ÔÔ
    ◄►......◄►
    00..@↑..11
    →.........`;

  it("goes on while any player has a life", () => {
    const world = worldFrom(LAST_STAND);
    world.players[0]!.lives = 1;
    play(world, 5);
    expect(world.players[0]!.lives).to.equal(0);
    expect(snipes.rules.isOver(world)).to.equal(false);
  });

  it("is over when every player is out of lives, and then everything stops", () => {
    const world = worldFrom(LAST_STAND);
    world.players[0]!.lives = 1;
    snipes.rules.removePlayer(world, 1);
    hold(world, { fire: Heading.up });
    playUntil(world, () => snipes.rules.isOver(world), 5);
    expect(filled(world.snipes)).to.not.eql([]);
    expect(filled(world.bullets)).to.not.eql([]);

    hold(world, { move: Heading.down, fire: Heading.down });
    const before = structuredClone(world);
    expect(play(world, 5 * SECOND)).to.eql([]);
    expect(world).to.eql(before);
  });

  it("starts from a clean state, whatever was played before", () => {
    const clean = structuredClone(start(1, 2));
    const played = start(1, 2);
    hold(played, { move: Heading.left, fire: Heading.up });
    play(played, 5 * SECOND);
    finishLevel(played);
    expect(start(1, 2)).to.eql(clean);
  });
});
