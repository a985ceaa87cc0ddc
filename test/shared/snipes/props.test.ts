import { expect } from "chai";
import { BARREL } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind } from "../../../shared/games/snipes/rules/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { everywhere, expectPicture, positionOf, worldFrom } from "../../support/picture.ts";
import { freeze, hold, kindsOf, play, SECOND, shoot } from "../../support/play.ts";

describe("a barrel", () => {
  it("stops a player and a spear", () => {
    everywhere("ÔÔ.....\n◄►.().⇐\n00.....", (world) => {
      hold(world, { move: Heading.right });
      expect(play(world, SECOND)).to.eql([]);
      expectPicture(world, ".ÔÔ....\n.◄►()..\n.00....");
    });
  });

  it("is lit by a bullet, and then lights those in its blast, one after another", () => {
    everywhere("→().........().........()..........()", (world) => {
      play(world);
      expectPicture(world, ".«».........().........()..........()");
      play(world, BARREL.fuseTicks);
      expectPicture(world, "............«».........()..........()");
      play(world, BARREL.fuseTicks);
      expectPicture(world, ".......................«»..........()");
      play(world, SECOND);
      expectPicture(world, "...................................()");
    });
  });

  it("kills the snipes in its blast, through walls, for whoever shot it, and spares players", () => {
    everywhere(
      `ÔÔ..ÔÔ....║.......
       ◄►()◄►....║.@↑@↑..
       11..00....║.......`,
      (world) => {
        freeze(world);
        shoot(world, Heading.left);
        expectPicture(
          world,
          `ÔÔ..ÔÔ....║.......
           ◄►..◄►....║...@↑..
           11..00....║.......`,
        );
        expect(world.players.map(({ score, lives }) => [score, lives])).to.eql([
          [25, 5],
          [0, 5],
        ]);
      },
    );
  });

  it("counts as two hits on a hive", () => {
    everywhere("........«»..╔╗\n............╚╝", (world) => {
      expect(kindsOf(play(world, SECOND))).to.eql([EventKind.barrelExploded, EventKind.hiveHit]);
      expect(world.hives[0]!.hits).to.equal(2);
    });
  });
});

describe("a cracked wall", () => {
  const WALL = `
    ...▒...
    ÔÔ.▒...
    ◄►.▒...
    00.▒...
    ...▒...
    ...▒...`;

  it("blocks a player until its second hit", () => {
    everywhere(WALL, (world) => {
      expect(kindsOf(shoot(world, Heading.right))).to.eql([EventKind.wallHit]);
      expectPicture(world, WALL.replaceAll("▒", "░"));
      hold(world, { move: Heading.right });
      play(world, 4);
      expect(positionOf(world, world.players[0]!.body.cell)).to.eql([1, 1]);
      expect(kindsOf(shoot(world, Heading.right))).to.eql([EventKind.wallBroken]);
      hold(world, { move: Heading.right });
      play(world, 4);
      expectPicture(world, WALL.replaceAll("▒", ".").replace(/(ÔÔ|◄►|00)(\.{5})/g, "$2$1"));
    });
  });

  it("falls to one blast, even at its far end", () => {
    everywhere("▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒.....«»", (world) => {
      expect(kindsOf(play(world, SECOND))).to.eql([EventKind.barrelExploded, EventKind.wallBroken]);
      expectPicture(world, ".".repeat(22));
    });
  });

  it("keeps snipes out", () => {
    const world = worldFrom(["█████", ...new Array(6).fill("█..▒."), "█████"].join("\n").replace("..▒", "@→▒"));
    play(world, 20 * SECOND);
    expect(positionOf(world, world.snipes[0]!.cell)[0]).to.equal(1);
  });
});
