import { expect } from "chai";
import fc from "fast-check";
import { createWorld } from "../../../shared/games/snipes/create.ts";
import { hitHive } from "../../../shared/games/snipes/rules/hive.ts";
import { mazeAt } from "../../../shared/games/snipes/rules/levels.ts";
import { canMakeOut } from "../../../shared/games/snipes/rules/sight.ts";
import { DARKNESS, HIVE, PLAYER, SPREADING } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, HIVE_MARK, PROP_MARK, type World } from "../../../shared/games/snipes/rules/world.ts";
import { type Feature, hasFeature, sightColsAt, ZONES, zoneAt } from "../../../shared/games/snipes/rules/zones.ts";
import { distance, markUnder, shifted, stepped } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { clearsWalls, roomOf, SIDES } from "../../../shared/grid/maze.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { anySeed, forAll, worldOf } from "../../support/brawl.ts";
import { cellIn, everywhere, expectPicture, NEVER, worldFrom } from "../../support/picture.ts";
import { kindsOf, play, SECOND, shoot } from "../../support/play.ts";

const LEVELS = Array.from({ length: 100 }, (_, index) => index + 1);
const FEATURES: Feature[] = ["barrels", "gates", "darkness", "spreading"];
const featuresAt = (level: number) => FEATURES.filter((feature) => hasFeature(level, feature));

/** The rooms that the first player cannot walk to with no prop broken. A hive may bar a corridor, as it is there to be shot. */
function roomsCutOff({ maze, occupants, players }: World): number[] {
  const reached = new Uint8Array(maze.walls.length);
  const rooms = new Set(maze.doors.keys());
  const queue = [players[0]!.body.cell];
  for (const cell of queue) {
    // Only a player who is wholly inside a room has reached it.
    if (roomOf(maze, cell) === roomOf(maze, shifted(maze, cell, PLAYER.size.cols - 1, PLAYER.size.rows - 1)))
      rooms.delete(roomOf(maze, cell));
    for (const side of SIDES) {
      const next = stepped(maze, cell, side);
      if (reached[next]) continue;
      reached[next] = 1;
      if (
        clearsWalls(maze, next, PLAYER.size) &&
        markUnder(maze, occupants, next, PLAYER.size, HIVE_MARK) !== PROP_MARK
      )
        queue.push(next);
    }
  }
  return [...rooms];
}

describe("the zones", () => {
  it("all come in the first five levels, each with one feature at most", () => {
    expect(LEVELS.slice(0, 5).map((level) => [zoneAt(level).name, ...featuresAt(level)])).to.eql([
      ["The Halls"],
      ["The Foundry", "barrels"],
      ["The Grid", "gates"],
      ["The Catacombs", "darkness"],
      ["The Nest", "spreading"],
    ]);
  });

  it("never come twice in a row", () => {
    expect(LEVELS.filter((level) => zoneAt(level) === zoneAt(level + 1))).to.eql([]);
  });

  it("each borrow one more feature after that, and never darkness", () => {
    for (const level of LEVELS.slice(5)) {
      const borrowed = featuresAt(level).filter((feature) => feature !== zoneAt(level).feature);
      expect(borrowed, `level ${level}`).to.have.length(1).and.not.include("darkness");
    }
  });

  it("have mazes larger than the largest screen, whose cells fit a trajectory", () => {
    for (const level of LEVELS.slice(0, ZONES.length)) {
      const { width, height } = mazeAt(level, 1);
      expect(width).to.be.above(200);
      expect(height).to.be.above(60);
      expect(width * height).to.be.below(32_767);
    }
  });

  // Zones, features and Queens meet in every way within 75 levels.
  it("let a player walk to every room without breaking anything, on any seed", () => {
    for (const level of LEVELS.slice(0, 75)) {
      const check = (seed: number) =>
        expect(roomsCutOff(worldOf({ seed, mode: "coop", level, players: 1 })), `level ${level}`).to.eql([]);
      forAll(
        anySeed.map((seed) => (seed + 1983 * level) >>> 0),
        level <= 5 ? 12 : 2,
        check,
      );
    }
  });

  it("hold their own things and no others", () => {
    forAll(fc.record({ seed: anySeed, level: fc.integer({ min: 1, max: 20 }) }), 20, ({ seed, level }) => {
      const { props, gates, teleporters } = worldOf({ seed, mode: "coop", level, players: 1 });
      expect(new Set(filled(props).map(({ kind }) => kind)).size).to.equal(hasFeature(level, "barrels") ? 3 : 0);
      expect([gates.length > 0, teleporters.length]).to.eql(hasFeature(level, "gates") ? [true, 10] : [false, 0]);
    });
  });
});

describe("darkness", () => {
  const makesOut = (level: number, cols: number, between = ".") => {
    const world = Object.assign(worldFrom(`.${between}`, { isVast: true }), {
      sightCols: createWorld({ mode: "coop", level }, [], 1).sightCols,
    });
    return canMakeOut(world, cellIn(world, 0, 0), cellIn(world, cols, 0));
  };

  it("hides a snipe that is too far, or behind a wall and not near", () => {
    const { senseCols, sightCols } = DARKNESS;
    expect([sightCols, sightCols + 1].map((cols) => makesOut(4, cols))).to.eql([true, false]);
    expect([senseCols, senseCols + 1].map((cols) => makesOut(4, cols, "║"))).to.eql([true, false]);
    expect(makesOut(1, 100, "║")).to.equal(true);
  });

  it("closes in on later levels, down to a limit", () => {
    expect([4, 8, 49].map(sightColsAt)).to.eql([46, 42, 30]);
  });
});

describe("spreading", () => {
  const nest = (seed = 1) => {
    const world = worldOf({ seed, mode: "coop", level: 5, players: 1 });
    world.players[0]!.shieldUntil = NEVER;
    return world;
  };
  const sprouts = (world: World, ticks: number) =>
    play(world, ticks).filter(({ kind }) => kind === EventKind.hiveSprouted);

  it("puts out a bud near a hive every 9 seconds, and counts it", () => {
    const world = nest();
    const { hivesTotal, snipesTotal, maze } = world;
    const parents = world.hives.map(({ cell }) => cell);
    expect(sprouts(world, 9 * SECOND - 1)).to.eql([]);
    const [{ cell }] = sprouts(world, 1) as [GameEvent];
    expect(Math.min(...parents.map((parent) => distance(maze, parent, cell)))).to.be.below(80);
    expect(world).to.include({ hivesTotal: hivesTotal + 1, snipesTotal: snipesTotal + SPREADING.snipes });
  });

  it("stops once every hive has been hit", () => {
    const world = nest();
    for (const hive of world.hives) hive.hits = Number(!hive.isQueen);
    expect(sprouts(world, 20 * SECOND)).to.eql([]);
  });

  it("gives only so many buds in a level, however many are shot", () => {
    const world = nest();
    for (let wave = 0; wave < 2 * SPREADING.maxBuds; wave++) {
      for (const { cell } of sprouts(world, SPREADING.everyTicks)) hitHive(world, cell, world.players[0]!, []);
    }
    expect(world.players[0]!.hives).to.equal(SPREADING.maxBuds);
  });

  const BUD = `
    ÔÔ....
    ◄►..┌┐
    00..└┘`;

  it("has a bud die at one hit", () => {
    everywhere(BUD, (world) => expect(kindsOf(shoot(world, Heading.right))).to.eql([EventKind.hiveDestroyed]));
  });

  it("has a bud grow into a hive in 6 seconds, and only then let snipes out", () => {
    everywhere(BUD, (world) => {
      play(world, 6 * SECOND - 1);
      expect(filled(world.snipes)).to.eql([]);
      expect(kindsOf(play(world))).to.eql([EventKind.hiveGrown]);
      expectPicture(world, "ÔÔ....\n◄►..╔╗\n00..╚╝");
      expect(world.hives[0]!.toughness).to.equal(HIVE.hitsToDestroy);
      expect(filled(world.snipes)).to.have.length(5);
    });
  });
});
