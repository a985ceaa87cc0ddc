import { expect } from "chai";
import type { UpgradeId } from "../../../shared/games/snipes/rules/upgrades.ts";
import { EventKind, Gun } from "../../../shared/games/snipes/rules/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { everywhere, expectPicture, positionOf, worldFrom } from "../../support/picture.ts";
import { equip, freeze, hold, kindsOf, play, SECOND, shoot } from "../../support/play.ts";

const OPEN = `
  ............
  ............
  ............
  ....ÔÔ......
  ....◄►......
  ....00......
  ............
  ............
  ............`;

/** What one tick of firing to the right looks like. */
function expectShot(upgrades: [UpgradeId, number][], after: string): void {
  everywhere(OPEN, (world) => {
    for (const [id, rank] of upgrades) equip(world, id, rank);
    shoot(world, Heading.right, 1);
    expectPicture(world, after);
  });
}

const HIVE_AND_WALL = `
  ╔╗..ÔÔ..║
  ╚╝..◄►..║
  ....00..║`;

describe("an upgrade:", () => {
  it("Twin adds a dart beside the shot", () => {
    expectShot(
      [["twin", 1]],
      `
      ............
      ............
      ............
      ....ÔÔ..→...
      ....◄►...→..
      ....00......
      ............
      ............
      ............`,
    );
  });

  it("Twin, Tail gun and Tripod combine", () => {
    expectShot(
      [
        ["twin", 2],
        ["tail", 2],
        ["tripod", 1],
      ],
      `
      ....↑...↗...
      ............
      ............
      ....ÔÔ..→...
      .←..◄►...→..
      ....00..→...
      ............
      ............
      ....↓...↘...`,
    );
  });

  it("Tripod does nothing on the move, and a dart flies 18 cells", () => {
    const world = worldFrom(OPEN);
    equip(world, "tripod");
    equip(world, "tail");
    hold(world, { move: Heading.up, fire: Heading.right });
    play(world);
    hold(world, {});
    play(world, 5);
    expect(filled(world.bullets).map(({ gun, flown }) => [gun, flown])).to.eql([
      [Gun.plain, 24],
      [Gun.dart, 18],
    ]);
    play(world);
    expect(filled(world.bullets)).to.have.length(1);
  });

  it("Trigger fires every 4 ticks, and then every 3", () => {
    const shots = [0, 1, 2].map((rank) => {
      const world = worldFrom(OPEN);
      equip(world, "trigger", rank);
      hold(world, { fire: Heading.right });
      play(world, 120);
      return world.players[0]!.levelStats.shots;
    });
    expect(shots).to.eql([24, 30, 40]);
  });

  it("Bank shot pierces after a bounce, and not before", () => {
    for (const [fire, left] of [
      [Heading.right, 0],
      [Heading.left, 1],
    ] as const) {
      everywhere("......ÔÔ.║\n@↑@↑..◄►.║\n......00.║", (world) => {
        freeze(world);
        equip(world, "bank");
        shoot(world, fire);
        expect(filled(world.snipes)).to.have.length(left);
      });
    }
  });

  it("Bank shot hits a hive harder after a bounce, Breaker always, and the two add up", () => {
    const hits = (fire: Heading, bank: number, breaker: number) => {
      const world = worldFrom(HIVE_AND_WALL);
      world.hives[0]!.toughness = 10;
      equip(world, "bank", bank);
      equip(world, "breaker", breaker);
      shoot(world, fire);
      return world.hives[0]!.hits;
    };
    expect([1, 2, 3].map((rank) => hits(Heading.right, rank, 0))).to.eql([1, 2, 3]);
    expect([0, 1, 2].map((rank) => hits(Heading.left, 3, rank))).to.eql([1, 2, 3]);
    expect(hits(Heading.right, 3, 2)).to.equal(5);
  });

  it("Shrapnel takes a kill's neighbours, and farther ones with each rank", () => {
    for (const [rank, after] of [
      [0, ".....@↑@↑@↑@↑"],
      [1, ".......@↑@↑@↑"],
      [3, "...........@↑"],
    ] as const) {
      everywhere("→@↑..@↑@↑@↑@↑", (world) => {
        freeze(world);
        equip(world, "shrapnel", rank);
        play(world);
        expectPicture(world, after);
      });
    }
  });

  it("Sprint is a third faster, and then a half, but not while firing", () => {
    const cols = (rank: number, keys = {}) => {
      const world = worldFrom("ÔÔ\n◄►\n00");
      equip(world, "sprint", rank);
      hold(world, { move: Heading.right, ...keys });
      play(world, 12);
      return positionOf(world, world.players[0]!.body.cell)[0];
    };
    expect([cols(0), cols(1), cols(2), cols(2, { fire: Heading.up })]).to.eql([12, 16, 18, 12]);
  });

  it("Sprint skips no wall", () => {
    everywhere(
      `...║..
       ...║..
       ÔÔ.║..
       ◄►.║..
       00.║..
       ...║..
       ...║..`,
      (world) => {
        equip(world, "sprint", 2);
        hold(world, { move: Heading.right });
        play(world, 6);
        expect(positionOf(world, world.players[0]!.body.cell)).to.eql([1, 2]);
      },
    );
  });

  it("Ram runs one snipe down, and must then recharge", () => {
    everywhere("ÔÔ......\n◄►.@↑.@↑\n00......", (world) => {
      freeze(world);
      equip(world, "ram");
      hold(world, { move: Heading.right });
      expect(kindsOf(play(world, 2))).to.eql([EventKind.rammed, EventKind.snipeShot]);
      expect(world.players[0]).to.include({ lives: 5, score: 25, ramReadyAt: world.tick + 24 * SECOND });
      expect(kindsOf(play(world, 3))).to.include(EventKind.playerBitten);
    });
  });

  it("Ram does not save one who stands still", () => {
    const world = worldFrom("ÔÔ..\n◄►←@\n00..");
    equip(world, "ram", 3);
    expect(kindsOf(play(world, 5))).to.include(EventKind.playerBitten);
  });
});
