import { expect } from "chai";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { hitHive } from "../../../shared/games/snipes/rules/hive.ts";
import { queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { DIRECTOR, SNIPE, TEAM } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { colsTo, distance, rowsTo, screenDistance } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { anySetup, forAll, worldOf } from "../../support/brawl.ts";
import { cellIn, NEVER, positionOf, spawnSnipe, worldFrom } from "../../support/picture.ts";
import { freeze, hold, kindsOf, play, playUntil, SECOND } from "../../support/play.ts";

function shielded(world: World): World {
  for (const player of world.players) player.shieldUntil = NEVER;
  return world;
}

const start = (players: number, level = 1) => shielded(worldOf({ seed: 1983, mode: "coop", level, players }));
const counts = ({ hivesTotal, snipesTotal, hives }: World) => [hivesTotal, snipesTotal, hives[0]!.toughness];

describe("a team's level", () => {
  it("has more and tougher hives for each player", () => {
    expect([1, 2, 3, 8].map((players) => counts(start(players)))).to.eql([
      [5, 100, 3],
      [10, 200, 5],
      [15, 300, 7],
      [40, 800, 17],
    ]);
  });

  it("starts with a lone player's hives, and raises the rest in waves, within a minute", () => {
    const world = start(3);
    expect(world.hives).to.have.length(5);
    const standing = Array.from({ length: 6 }, () => play(world, 10 * SECOND) && world.hives.length);
    expect(standing).to.eql([7, 9, 11, 13, 15, 15]);
    expect(world.buriedHives).to.equal(0);
  });

  it("raises the next hive at once when none stands, and is not over until all have risen", () => {
    const world = start(2);
    for (let risen = 0; world.hives.length > 0; risen++) {
      expect(risen).to.be.below(10);
      hitHive(world, world.hives[0]!.cell, world.players[0]!, [], 100);
      play(world);
    }
    expect([world.players[0]!.hives, world.buriedHives]).to.eql([10, 0]);
  });

  it("follows players who come and go", () => {
    const world = start(1);
    snipes.rules.addPlayer(world, 1);
    snipes.rules.addPlayer(world, 2);
    playUntil(world, () => world.hives.length === 6);
    expect(counts(world)).to.eql([15, 300, 7]);
    snipes.rules.setAway(world, 2, true);
    play(world);
    expect(counts(world)).to.eql([10, 200, 5]);
    snipes.rules.removePlayer(world, 1);
    play(world);
    // The one that has risen stays.
    expect(counts(world)).to.eql([6, 120, 3]);
  });

  it("gains no hives and loses no health by one who comes and goes again and again", () => {
    const world = start(2, 10);
    play(world, TEAM.waves * TEAM.waveTicks);
    const queen = Object.assign(queenOf(world)!, { hits: 31 });
    const { hivesTotal } = world;
    for (let change = 0; change < 40; change++) {
      snipes.rules.setAway(world, 1, change % 2 === 0);
      play(world, 2);
    }
    expect(world.hivesTotal).to.equal(hivesTotal);
    expect(queen.hits).to.be.within(1, 31);
  });

  it("counts an escort as a quarter of a player", () => {
    const world = start(3);
    for (const seat of [1, 2]) snipes.rules.makeEscort!(world, seat);
    play(world);
    expect(counts(world)).to.eql([8, 160, 4]);
  });

  it("never has more than 300 snipes out", () => {
    const world = start(8, 50);
    const out = Array.from({ length: 20 * SECOND }, () => play(world) && filled(world.snipes).length);
    expect(Math.max(...out)).to.equal(300);
  });
});

describe("the start of a level", () => {
  it("has a snipe on each player's screen, and none within its senses", () => {
    forAll(anySetup, 30, (setup) => {
      const world = worldOf(setup);
      for (const { body } of world.players) {
        const cells = filled(world.snipes).map(({ cell }) => cell);
        const isOnScreen = (cell: number) =>
          Math.abs(colsTo(world.maze, body.cell, cell)) <= 45 && Math.abs(rowsTo(world.maze, body.cell, cell)) <= 11;
        expect(cells.some(isOnScreen)).to.equal(true);
        expect(Math.min(...cells.map((cell) => screenDistance(world.maze, body.cell, cell)))).to.be.above(
          SNIPE.senseCells,
        );
      }
    });
  });

  it("lets nothing reach someone who stands reading for 10 seconds on level 1, a latecomer too", () => {
    forAll(anySetup, 60, (setup) => {
      const world = worldOf({ ...setup, level: 1, players: 1 + (setup.players % 3) });
      const touches = (seat?: number) =>
        play(world, 10 * SECOND).filter(
          (event) => event.kind === EventKind.playerBitten && (seat ?? event.seat) === event.seat,
        );
      expect(touches()).to.eql([]);
      shielded(world);
      snipes.rules.addPlayer(world, 7);
      expect(touches(7)).to.eql([]);
    });
  });
});

describe("the director", () => {
  /** A player on level 8, and a row of snipes far to the right that take no steps. */
  function crowd(): World {
    const world = Object.assign(worldFrom("ÔÔ\n◄►\n00", { isVast: true }), { level: 8 });
    for (let row = 0; row < 40; row++) spawnSnipe(world, SnipeKind.a, cellIn(world, 80, row), Heading.up);
    freeze(world);
    return world;
  }

  it("sends a few snipes in a breather, and many at a peak", () => {
    const world = crowd();
    const sent = Array.from(
      { length: 20 },
      () => play(world, SECOND) && filled(world.sentTo).length - DIRECTOR.onTheWay,
    );
    expect(sent).to.eql([...new Array(8).fill(3), ...new Array(12).fill(11)]);
  });

  it("brings snipes from beyond their senses", () => {
    const gap = ".".repeat(60);
    const world = Object.assign(worldFrom(`ÔÔ${gap}..\n◄►${gap}@→\n00${gap}..`, { isVast: true }), { level: 2 });
    playUntil(world, () => distance(world.maze, world.players[0]!.body.cell, world.snipes[0]!.cell) < 28, 8 * SECOND);
  });

  it("lets far snipes die with the last hive, for no points, and leaves the near ones", () => {
    const gap = ".".repeat(70);
    const world = worldFrom(`ÔÔ.╔╗...${gap}..\n◄►.╚╝.@↑${gap}@↑\n00......${gap}..`, { isVast: true, endgame: true });
    freeze(world);
    world.hives[0]!.hits = 2;
    hold(world, { fire: Heading.right });
    expect(kindsOf(play(world))).to.eql([EventKind.hiveDestroyed, EventKind.withered]);
    expect(filled(world.snipes).map(({ cell }) => positionOf(world, cell))).to.eql([[6, 1]]);
    expect(world).to.include({ snipesLeft: 1 });
    expect(world.players[0]!.kills).to.equal(0);
  });
});
