import { expect } from "chai";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { hitHive } from "../../../shared/games/snipes/rules/hive.ts";
import { CHARGE_TICKS } from "../../../shared/games/snipes/rules/huntress.ts";
import { hasRoomForPlayer, placeForPlayer } from "../../../shared/games/snipes/rules/placement.ts";
import { spawnAt } from "../../../shared/games/snipes/rules/player.ts";
import { isAngry, isWarning, queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { QUEENS } from "../../../shared/games/snipes/rules/queens.ts";
import { steerSnipes } from "../../../shared/games/snipes/rules/steering.ts";
import { QUEEN, SCORE, SPEAR } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, Gun, type Hive, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { colsTo, distance, rowsTo, shifted } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { clearsWalls } from "../../../shared/grid/maze.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { chance, seeded } from "../../../shared/random.ts";
import { anySeed, forAll, worldOf } from "../../support/brawl.ts";
import {
  cellIn,
  everywhere,
  expectPicture,
  NEVER,
  type PicturedWorld,
  positionOf,
  spawnSnipe,
  worldFrom,
} from "../../support/picture.ts";
import { calm, freeze, hold, kindsOf, mashKeys, play, playUntil, SECOND, shoot } from "../../support/play.ts";

const start = (level: number, players = 1, seed = 1983) => worldOf({ seed, mode: "coop", level, players });

const enrage = (queen: Hive) => Object.assign(queen, { hits: Math.ceil(queen.toughness / 2) });

const QUEEN_ALONE = `
  ............
  ...QQQQQQ...
  ...QQQQQQ...
  ...QQQQQQ...
  ............`;

const QUEEN_AND_PLAYER = `
  ÔÔ....QQQQQQ
  ◄►....QQQQQQ
  00....QQQQQQ`;

/** With a player who cannot be hurt. */
function audience(): PicturedWorld {
  const world = worldFrom(QUEEN_AND_PLAYER, { at: [-8, -1], isVast: true });
  world.players[0]!.shieldUntil = NEVER;
  return world;
}

describe("the Queen", () => {
  it("comes on every fifth level, beside the hives, and her guards are counted", () => {
    const levels = Array.from({ length: 21 }, (_, index) => index + 1);
    expect(levels.filter((level) => queenOf(start(level)))).to.eql([5, 10, 15, 20]);
    expect(start(5).snipesLeft).to.equal(5 * 28 + QUEEN.guards);
  });

  it("sits in the middle of a hall with no wall between its rooms", () => {
    forAll(anySeed, 20, (seed) => {
      const world = start(5, 1, seed);
      const { maze } = world;
      const { cols, rows } = maze.roomSize;
      const size = { cols: QUEEN.hall.cols * cols - 1, rows: QUEEN.hall.rows * rows - 1 };
      const corner = shifted(maze, 0, 1, 1);
      const { cell } = queenOf(world)!;
      // Boulders stand only where rooms meet, so each of the hall's inner sides is open along its middle.
      for (let room = 0; room < QUEEN.hall.rows; room++)
        expect(clearsWalls(maze, shifted(maze, corner, 0, room * rows + 1), { ...size, rows: rows - 3 })).to.equal(
          true,
        );
      for (let room = 0; room < QUEEN.hall.cols; room++)
        expect(clearsWalls(maze, shifted(maze, corner, room * cols + 4, 0), { ...size, cols: cols - 9 })).to.equal(
          true,
        );
      expect(2 * colsTo(maze, corner, cell) + QUEEN.size.cols).to.be.closeTo(size.cols, 2);
      expect(2 * rowsTo(maze, corner, cell) + QUEEN.size.rows).to.be.closeTo(size.rows, 2);
    });
  });

  it("is tougher for more players and at later levels", () => {
    const toughness = (level: number, players: number) => queenOf(start(level, players))!.toughness;
    expect(toughness(5, 1)).to.equal(QUEEN.firstHits);
    expect(toughness(20, 1)).to.equal(QUEEN.firstHits + 3 * QUEEN.extraHits);
    expect(toughness(5, 4)).to.equal(Math.round(QUEEN.firstHits * (1 + 3 * QUEEN.sharePerPlayer)));
    expect(toughness(5, 2)).to.be.above(toughness(5, 1));
  });

  it("blocks a player, and takes a heavy bullet as a few hits", () => {
    everywhere(QUEEN_AND_PLAYER, (world) => {
      Object.assign(world.players[0]!, { gun: Gun.heavy, gunUntil: NEVER });
      hold(world, { fire: Heading.right });
      play(world);
      hold(world, { move: Heading.right });
      play(world, 10);
      expectPicture(world, QUEEN_AND_PLAYER.replace(/(\S\S)(\.{4})/g, "$2$1"));
      expect(queenOf(world)!.hits).to.equal(3);
    });
  });

  it("falls to her last hit, pays for the guards inside, and leaves a life", () => {
    everywhere(
      `QQQQQQ..
       QQQQQQ..
       QQQQQQ←←`,
      (world) => {
        queenOf(world)!.hits = QUEEN.firstHits - 2;
        expect(play(world).map((event) => event.kind)).to.eql([EventKind.hiveHit, EventKind.queenDestroyed]);
        expectPicture(world, "[L].....\n........\n........");
        expect(world.players[0]!.score).to.equal(SCORE.queen + 25 * QUEEN.guards);
        expect(world.snipesLeft).to.equal(0);
      },
    );
  });

  it("sleeps until a player comes near or hits her", () => {
    const wakes = (cells: number, hits: number) => {
      const world = audience();
      const queen = Object.assign(queenOf(world)!, { strikesAt: 0, releasesAt: 0, hits });
      spawnAt(world, world.players[0]!, shifted(world.maze, queen.cell, -cells, 0));
      play(world);
      return [queen.strikesAt > 0, queen.unreleased < QUEEN.guards];
    };
    expect(wakes(QUEEN.wakeCells + 1, 0)).to.eql([false, false]);
    expect(wakes(QUEEN.wakeCells, 0)).to.eql([true, true]);
    expect(wakes(QUEEN.wakeCells + 1, 1)).to.eql([true, true]);
  });

  it("is angry once half her health is gone", () => {
    const queen = enrage(queenOf(audience())!);
    expect(isAngry(queen)).to.equal(true);
    expect(isAngry({ ...queen, hits: queen.hits - 1 })).to.equal(false);
  });
});

describe("a volley", () => {
  const STRAIGHT = `
    ...⇑⇑⇑⇑⇑⇑...
    ..⇐QQQQQQ⇒..
    ..⇐QQQQQQ⇒..
    ..⇐QQQQQQ⇒..
    ...⇓⇓⇓⇓⇓⇓...`;
  const SLANTING = `
    ⇖.⇖.⇖..⇗.⇗.⇗
    ...QQQQQQ...
    ...QQQQQQ...
    ...QQQQQQ...
    ⇙.⇙.⇙..⇘.⇘.⇘`;

  it("flies straight or diagonally while she is calm", () => {
    for (const [ticks, volley] of [
      [2, STRAIGHT],
      [3, SLANTING],
    ] as const) {
      everywhere(QUEEN_ALONE, (world) => {
        queenOf(world)!.strikesAt = world.tick + ticks;
        expect(play(world, ticks - 1)).to.eql([]);
        expect(play(world).map((event) => event.kind)).to.eql([EventKind.volley]);
        expectPicture(world, volley);
      });
    }
  });

  it("flies both ways at once when she is angry", () => {
    everywhere(QUEEN_ALONE, (world) => {
      enrage(queenOf(world)!).strikesAt = world.tick + 1;
      play(world);
      expect(new Set(filled(world.spears).map(({ heading }) => heading)).size).to.equal(8);
      expect(world.spears).to.have.length((STRAIGHT + SLANTING).match(/[⇐-⇙]/g)!.length);
    });
  });

  /** Plays up to the next volley, and checks that it is the one that was shown all through the warning. */
  function expectFairVolley(world: World, meanwhile = () => {}): void {
    const queen = queenOf(world)!;
    const shown = [];
    do {
      shown.push({ at: queen.strikesAt, spears: QUEENS[queen.queenKind].lanes(world.maze, queen) });
      meanwhile();
    } while (!play(world).some(({ kind }) => kind === EventKind.volley) && shown.length < 20 * SECOND);
    const spears = filled(world.spears)
      .filter((spear) => spear.start === world.tick)
      .map(({ origin, heading }) => ({ cell: origin, heading }));
    expect(shown.slice(-QUEEN.warningTicks)).to.eql(new Array(QUEEN.warningTicks).fill({ at: world.tick, spears }));
  }

  it("is shown before it flies, and comes sooner when she is angry", () => {
    expect(QUEEN.angryVolleyTicks.max).to.be.below(QUEEN.volleyTicks.max);
    for (const { min, max } of [QUEEN.volleyTicks, QUEEN.angryVolleyTicks]) {
      const world = audience();
      const queen = Object.assign(queenOf(world)!, { strikesAt: 0 });
      if (max === QUEEN.angryVolleyTicks.max) enrage(queen);
      play(world);
      for (let volleys = 0; volleys < 10; volleys++) {
        const last = world.tick;
        expectFairVolley(world);
        expect(world.tick - last).to.be.within(min, max);
      }
    }
  });

  it("is shown afresh if she turns angry during the warning", () => {
    const world = audience();
    const queen = enrage(queenOf(world)!);
    queen.hits--;
    queen.strikesAt = world.tick + 2;
    hitHive(world, queen.cell, world.players[0]!, []);
    expectFairVolley(world);
  });

  it("leaves a safe place a short walk from her, on either side", () => {
    for (const [ticks, isEnraged] of [
      [2, false],
      [3, false],
      [2, true],
    ] as const) {
      for (const side of [-1, 1]) {
        const survives = (cols: number, rows: number) => {
          const world = worldFrom(QUEEN_AND_PLAYER, { at: [-8, -1] });
          const [player, queen] = [world.players[0]!, queenOf(world)!];
          const cell = cellIn(world, 8 + side * cols, rows);
          if (!hasRoomForPlayer(world, player, cell)) return false;
          spawnAt(world, player, cell);
          player.since = 0;
          if (isEnraged) enrage(queen);
          queen.strikesAt = world.tick + ticks;
          play(world, ticks);
          queen.strikesAt = NEVER;
          play(world, 12 * SPEAR.ticksPerCell);
          return player.lives === 5;
        };
        const outcomes = [6, 9, 12].flatMap((cols) => [0, 3, 4, 5].map((rows) => survives(cols, rows)));
        expect(outcomes).to.include(true).and.to.include(false);
      }
    }
  });
});

describe("the Queen's guards", () => {
  it("come out a few at a time, and twice as many when she is angry", () => {
    for (const times of [1, 2]) {
      const world = audience();
      const queen = Object.assign(queenOf(world)!, { releasesAt: 0 });
      if (times === 2) enrage(queen);
      // Off the maze, the player cannot burst them; a wound keeps her awake.
      Object.assign(world.players[0]!, { onMaze: false, since: NEVER });
      queen.hits ||= 1;
      play(world, 60 * QUEEN.guardTicks);
      const guards = times * (QUEEN.guardsAtOnce + 1);
      expect(filled(world.snipes).map(({ kind }) => kind)).to.eql(new Array(guards).fill(SnipeKind.guard));
      expect(queen.unreleased).to.equal(QUEEN.guards - guards);
    }
  });

  it("turn back when they stray", () => {
    everywhere(
      QUEEN_ALONE,
      (world) => {
        spawnSnipe(world, SnipeKind.guard, cellIn(world, 4 + QUEEN.leashCells, 1), Heading.right);
        const guard = world.snipes[0]!;
        steerSnipes(world, [guard], []);
        expect(guard.heading).to.equal(Heading.left);
        for (let step = 0; step < 100; step++) {
          play(world, BREEDS[SnipeKind.guard].stepTicks);
          expect(distance(world.maze, guard.cell, queenOf(world)!.cell)).to.be.at.most(QUEEN.leashCells + 2);
        }
      },
      { isVast: true },
    );
  });

  it("must be beaten too before the level is cleared", () => {
    everywhere(
      `QQQQQQ←.....
       QQQQQQ...ÔÔ.
       QQQQQQ...◄►.
       .....¤→..00.`,
      (world) => {
        queenOf(world)!.hits = QUEEN.firstHits - 1;
        play(world);
        expect(world).to.deep.include({ hives: [], clearedAt: 0 });
        playUntil(world, () => world.clearedAt > 0);
        expect(world.players[0]!.lives).to.equal(4);
      },
      { endgame: true },
    );
  });
});

describe("the three Queens", () => {
  it("take turns", () => {
    expect([5, 10, 15, 20].map((level) => QUEENS[queenOf(start(level))!.queenKind].name)).to.eql([
      "The Brood Queen",
      "The Huntress",
      "The Mirror Queen",
      "The Brood Queen",
    ]);
  });

  it("last 26 seconds against any gun, by a shield after each fifth of their health", () => {
    for (const level of [5, 10, 15]) {
      const world = start(level);
      const queen = queenOf(world)!;
      const events: GameEvent[] = [];
      for (; queenOf(world); world.tick++) hitHive(world, queen.cell, world.players[0]!, events, 100);
      expect(world.tick / SECOND).to.be.within(26, 26.2);
      expect(kindsOf(events).filter((kind) => kind === EventKind.queenShielded)).to.have.length(4);
    }
  });

  it("show each attack unchanged for a second before it, under fire and while players come and go", () => {
    for (const level of [5, 10, 15]) {
      let attacks = 0;
      forAll(anySeed, 4, (seed) => {
        const world = calm(start(level, 3, seed));
        const [queen, random] = [queenOf(world)!, seeded(seed)];
        for (const player of world.players) {
          spawnAt(world, player, placeForPlayer(world, player, queen.cell));
          player.shieldUntil = NEVER;
        }
        const lanesNow = () => QUEENS[queen.queenKind].lanes(world.maze, queen).map((lane) => JSON.stringify(lane));
        const shown: string[][] = [];
        while (queenOf(world) && world.tick < 40 * SECOND) {
          if (chance(random, 0.1)) mashKeys(world, random);
          if (chance(random, 0.02)) snipes.rules.setAway(world, 2, chance(random, 0.5));
          if (chance(random, 0.1)) hitHive(world, queen.cell, world.players[0]!, []);
          const lanes = lanesNow();
          shown.push(isWarning(queen, world.tick) ? lanes : []);
          if (!play(world).some(({ kind }) => kind === EventKind.volley || kind === EventKind.charge)) continue;
          attacks++;
          for (const warning of shown.slice(-SECOND)) expect(warning).to.include.members(lanes);
        }
      });
      expect(attacks, `level ${level}`).to.be.above(12);
    }
  });
});

describe("the Huntress", () => {
  const FACING = `
    ÔÔ..........HHHHHH
    ◄►...@↑.....HHHHHH
    00..........HHHHHH`;

  const wake = (world: World) => Object.assign(queenOf(world)!, { strikesAt: 0 });

  it("stands through her warning, then charges over snipes and a player", () => {
    everywhere(FACING, (world) => {
      freeze(world);
      wake(world);
      play(world);
      expect(play(world, QUEEN.warningTicks - 1)).to.eql([]);
      expectPicture(world, FACING);
      expect(kindsOf(play(world, 11))).to.eql([EventKind.charge, EventKind.snipeBurst, EventKind.playerCrushed]);
      expectPicture(world, new Array(3).fill(".HHHHHH...........").join("\n"));
    });
  });

  it("misses one who steps aside, and is then winded", () => {
    const world = worldFrom(FACING.replace("@↑", ".."));
    const queen = wake(world);
    play(world, 10);
    hold(world, { move: Heading.down });
    play(world, 6);
    hold(world, {});
    expect(kindsOf(play(world, queen.strikesAt + CHARGE_TICKS - world.tick))).to.eql([EventKind.charge]);
    const { cell } = queen;
    play(world, CHARGE_TICKS - 1);
    expect(queen.cell).to.equal(cell);
  });

  it("is stopped by a wall and by a shield", () => {
    for (const obstacle of [".║", ".."]) {
      everywhere(FACING.replace("@↑", obstacle), (world) => {
        world.players[0]!.shieldUntil = obstacle === ".." ? NEVER : 0;
        const queen = Object.assign(queenOf(world)!, { strikesAt: world.tick + 1, heading: Heading.left });
        expect(kindsOf(play(world, CHARGE_TICKS))).to.eql([EventKind.charge]);
        expect(positionOf(world, queen.cell)).to.eql([obstacle === ".." ? 2 : 7, 0]);
      });
    }
  });

  it("flattens a barrel", () => {
    everywhere("..().HHHHHH\n.....HHHHHH\n.....HHHHHH", (world) => {
      Object.assign(queenOf(world)!, { strikesAt: world.tick + 1, heading: Heading.left });
      expect(kindsOf(play(world, 5))).to.eql([EventKind.charge, EventKind.wallBroken]);
      expectPicture(world, new Array(3).fill("HHHHHH.....").join("\n"));
    });
  });

  it("leaves her hall to find a player who keeps away", () => {
    let found = 0;
    forAll(anySeed, 10, (seed) => {
      const world = calm(start(10, 1, seed));
      world.players[0]!.shieldUntil = NEVER;
      if (kindsOf(play(world, 90 * SECOND)).includes(EventKind.charge)) found++;
    });
    expect(found).to.equal(10);
  });
});

describe("the Mirror Queen", () => {
  const BY_A_WALL = `
    ║..ÔÔ....MMMMMM
    ║..◄►....MMMMMM
    ║..00....MMMMMM`;

  it("is hurt by a shot that has bounced, and not by a direct one", () => {
    everywhere(BY_A_WALL, (world) => {
      expect(kindsOf(shoot(world, Heading.right))).to.eql([EventKind.deflected]);
      expect(kindsOf(shoot(world, Heading.left))).to.eql([EventKind.hiveHit]);
      expect(queenOf(world)!.hits).to.equal(1);
    });
  });

  it("throws at her prey, and to both sides too when she is angry", () => {
    for (const headings of [[Heading.left], [Heading.downLeft, Heading.left, Heading.upLeft]]) {
      const world = worldFrom(BY_A_WALL);
      const queen = Object.assign(queenOf(world)!, { strikesAt: 0 });
      if (headings.length > 1) enrage(queen);
      playUntil(world, () => world.spears.length > 0);
      expect([...new Set(filled(world.spears).map(({ heading }) => heading))]).to.have.members(headings);
    }
  });
});
