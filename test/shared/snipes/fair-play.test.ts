import { expect } from "chai";
import { throwSpear } from "../../../shared/games/snipes/rules/spear.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { worldOf } from "../../support/brawl.ts";
import { positionOf, worldFrom } from "../../support/picture.ts";
import { destroyEnemies, hold, play, SECOND } from "../../support/play.ts";

describe("fair play", () => {
  it("lets no player take back steps that their own keys have already decided", () => {
    const world = worldFrom("ÔÔ\n◄►\n00");
    play(world, SECOND);
    const start = world.tick;
    play(world, 3);
    hold(world, { move: Heading.right, tick: start + 1 });
    hold(world, { move: Heading.right });
    play(world);
    hold(world, { move: Heading.left, tick: start + 1 });
    expect(positionOf(world, world.players[0]!.body.cell)).to.eql([4, 0]);
  });

  it("judges a shot as far back as the shooter's lag, but little past the target's own", () => {
    const isHit = (shooterLag: number, targetLag: number) => {
      const world = worldFrom("ÔÔ\n◄►\n00\n..\n..\nÔÔ\n◄►\n11");
      hold(world, { move: Heading.right, lagTicks: targetLag }, 1);
      play(world, 4);
      hold(world, { fire: Heading.down, lagTicks: shooterLag });
      play(world, 2);
      return !world.players[1]!.onMaze;
    };
    expect([isHit(6, 6), isHit(6, 0), isHit(6, 2), isHit(2, 6)]).to.eql([true, true, false, false]);
  });

  it("leaves no spear in the air once a level is cleared", () => {
    const world = worldOf({ seed: 1, mode: "coop", level: 2, players: 1 });
    throwSpear(world, world.hives[0]!.cell, Heading.right);
    play(world);
    expect(filled(world.spears)).to.have.length(1);
    destroyEnemies(world);
    play(world);
    expect(filled(world.spears)).to.eql([]);
  });
});
