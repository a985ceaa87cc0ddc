import { expect } from "chai";
import { bulletAfter } from "../../../shared/games/snipes/rules/bullet.ts";
import { tracerCells } from "../../../shared/games/snipes/rules/tracer.ts";
import { PLAYER } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, Gun } from "../../../shared/games/snipes/rules/world.ts";
import { distance, ONE_CELL, overlaps } from "../../../shared/grid/grid.ts";
import { HEADINGS, Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { seeded } from "../../../shared/random.ts";
import { anySeed, brawl, forAll } from "../../support/brawl.ts";
import { everywhere, expectPicture, positionOf, worldFrom } from "../../support/picture.ts";
import { hold, mashKeys, play, playUntil, SECOND } from "../../support/play.ts";

const ALONE = `
  ÔÔ
  ◄►
  00`;

describe("a bullet", () => {
  it("is fired in 8 directions, from the matching edge or corner", () => {
    everywhere(
      `..........
       ..........
       ..........
       ..........
       ....ÔÔ....
       ....◄►....
       ....00....
       ..........
       ..........
       ..........
       ..........`,
      (world) => {
        world.bullets = HEADINGS.map((fire) => {
          const copy = structuredClone(world);
          hold(copy, { fire });
          play(copy);
          return copy.bullets[0];
        });
        expectPicture(
          world,
          `↖...↑....↗
           ..........
           ..........
           ..........
           ....ÔÔ....
           ←...◄►...→
           ....00....
           ..........
           ..........
           ..........
           ↙...↓....↘`,
        );
      },
    );
  });

  it("is fired while moving too", () => {
    everywhere(
      `.ÔÔ...
       .◄►...
       .00...`,
      (world) => {
        hold(world, { move: Heading.left, fire: Heading.right });
        play(world);
        expectPicture(
          world,
          `ÔÔ....
           ◄►...→
           00....`,
        );
      },
    );
  });

  it("repeats every 200 ms while its key is held", () => {
    const world = worldFrom(ALONE);
    const first = world.tick + 1;
    hold(world, { fire: Heading.up });
    play(world, SECOND);
    expect(filled(world.bullets).map(({ trajectory }) => (trajectory.start - first) * 40)).to.eql([
      0, 200, 400, 600, 800,
    ]);
  });

  it("is one of at most 10 in flight for each player, however fast the gun", () => {
    const world = worldFrom(`
      ÔÔ..ÔÔ
      ◄►..◄►
      00..11`);
    for (const seat of [0, 1]) hold(world, { fire: Heading.up }, seat);
    for (let ticks = 0; ticks < 30; ticks++) {
      for (const player of world.players) player.reloadedAt = 0;
      play(world);
    }
    expect(
      filled(world.bullets)
        .map(({ owner }) => owner)
        .sort()
        .join(""),
    ).to.equal("0".repeat(10) + "1".repeat(10));
  });

  it("flies a cell every 10 ms", () => {
    everywhere("→............", (world) => {
      play(world, 120 / 40);
      expectPicture(world, "............→");
    });
  });

  it("is gone after 2 seconds", () => {
    everywhere("║.→...║", (world) => {
      play(world, 2 * SECOND);
      expect(filled(world.bullets)).to.have.length(1);
      play(world);
      expect(filled(world.bullets)).to.have.length(0);
    });
  });

  it("bounces off a wall that its owner is touching, and never hurts its owner", () => {
    everywhere(
      `..ÔÔ║.
       ..◄►║.
       ..00║.`,
      (world) => {
        hold(world, { fire: Heading.right });
        expect(play(world)).to.eql([]);
        expectPicture(
          world,
          `..ÔÔ║.
           ←.◄►║.
           ..00║.`,
        );
      },
    );
  });
});

describe("another player's bullet", () => {
  const IN_THE_WAY = `
    ..ÔÔ.
    →.◄►.
    ..11.`;
  const PASSED = `
    ..ÔÔ.
    ..◄►→
    ..11.`;

  it("costs a life in Versus, and pays its owner 1,000", () => {
    everywhere(IN_THE_WAY, (world) => {
      const { cell } = world.players[1]!.body;
      // From this near, the shot shows for a tick before its victim falls.
      expect(play(world)).to.eql([]);
      expect(filled(world.bullets)).to.have.length(1);
      expect(play(world)[0]).to.eql({ kind: EventKind.playerShot, cell, seat: 1, detail: 0 });
      expect(world.players[0]).to.include({ score: 1000, lives: 5 });
      expect(world.players[1]).to.include({ score: 0, lives: 4, onMaze: false });
      expect(filled(world.bullets)).to.eql([]);
    });
  });

  it("passes through in Co-op", () => {
    everywhere(
      IN_THE_WAY,
      (world) => {
        play(world);
        expectPicture(world, PASSED);
      },
      { mode: "coop" },
    );
  });

  it("passes through a shield", () => {
    const world = worldFrom(IN_THE_WAY);
    world.players[1]!.since = world.tick;
    play(world);
    expectPicture(world, PASSED);
  });

  it("hits a player who steps onto it as it flies past", () => {
    everywhere(
      `↘......
       .......
       .......
       .....ÔÔ
       .....◄►
       .....11`,
      (world) => {
        play(world);
        hold(world, { move: Heading.upLeft }, 1);
        play(world);
        expect(world.players[1]!.lives).to.equal(4);
      },
    );
  });

  it("is judged where its owner saw the target", () => {
    const livesAfterShot = (lagTicks: number) => {
      const lives = new Set<number>();
      everywhere(
        `ÔÔ......
         ◄►......
         00......
         ........
         ÔÔ......
         ◄►......
         11......`,
        (world) => {
          hold(world, { move: Heading.right }, 1);
          playUntil(world, () => positionOf(world, world.players[1]!.body.cell)[0] === 5);
          hold(world, { fire: Heading.down, lagTicks });
          play(world, 2);
          lives.add(world.players[1]!.lives);
        },
      );
      return [...lives];
    };
    expect([0, 5, 6, 8].map(livesAfterShot)).to.eql([[5], [5], [4], [4]]);
  });

  it("kills a running player where they were hit, with a tracer that retraces its flight", () => {
    let [deaths, runners, bounces] = [0, 0, 0];
    forAll(anySeed, 12, (seed) => {
      const world = brawl({ seed, mode: "versus", level: 1, players: 8 });
      const keys = seeded(seed);
      while (world.tick < 8 * SECOND) {
        mashKeys(world, keys);
        const before = structuredClone({ players: world.players, bullets: filled(world.bullets) });
        const events = play(world);
        for (const { seat, cell, detail } of events.filter(({ kind }) => kind === EventKind.playerShot)) {
          const tracer = tracerCells(
            world.maze,
            events.find((it) => it.kind === EventKind.tracer && it.seat === seat)!,
          );
          expect(world.players[seat]!.body.cell).to.equal(cell);
          expect(overlaps(world.maze, cell, PLAYER.size, tracer.at(-1)!, ONE_CELL)).to.equal(true);
          const spent = before.bullets.filter((it) => it.owner === detail && !world.bullets[it.slot]);
          const flights = spent.map(({ trajectory }) =>
            Array.from(
              { length: 201 },
              (_, cells) => bulletAfter(world.maze, { slot: 0, owner: 0, gun: Gun.plain, trajectory }, cells).cell,
            ).join(),
          );
          // A bullet that was fired in this very tick was not there before it.
          if (tracer.length > 5) expect(flights.some((flight) => flight.includes(tracer.join()))).to.equal(true);
          deaths++;
          if (distance(world.maze, before.players[seat]!.body.cell, cell) > 2) runners++;
          if (distance(world.maze, tracer[0]!, tracer.at(-1)!) < tracer.length - 1) bounces++;
        }
      }
    });
    expect(Math.min(deaths, runners, bounces)).to.be.above(2);
  });
});
