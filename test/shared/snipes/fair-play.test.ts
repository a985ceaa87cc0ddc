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
