import { expect } from "chai";
import { classic } from "../../../shared/games/classic/game.ts";
import { ghostHeading } from "../../../shared/games/classic/ghost.ts";
import { spearHeading } from "../../../shared/games/classic/snipe.ts";
import { EventKind } from "../../../shared/games/classic/world.ts";
import { HEADINGS, Heading, NONE } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { addSpear, expectPicture, fireOnce, hold, play, worldFrom } from "../../support/classic.ts";

const { up, upRight, right, downRight, down, downLeft, left } = Heading;

describe("a Classic player", () => {
  it("steps every other tick, or every tick while running, which stops the gun", () => {
    const world = worldFrom("ôô ◄►");
    hold(world, { move: right });
    play(world, 4);
    expectPicture(world, "..ôô...... ..◄►......");
    hold(world, { move: right, fire: right, run: true });
    play(world, 4);
    expectPicture(world, "......ôô.. ......◄►..");
  });

  it("takes a second column on every third row of a diagonal", () => {
    const world = worldFrom("ôô ◄►");
    hold(world, { move: downRight, run: true });
    play(world, 3);
    expectPicture(world, "...... ...... ...... ....ôô ....◄►");
  });

  it("slides along a wall, unless it is electric", () => {
    const [plain, electric] = ["L1", "M1"].map((code) => worldFrom("##### ôô... ◄►...", code));
    for (const world of [plain!, electric!]) {
      hold(world, { move: upRight });
      play(world, 3);
    }
    expectPicture(plain!, "##### ..ôô. ..◄►.");
    expectPicture(electric!, "##### **... **...");
  });

  it("is only blocked by enemies", () => {
    const world = worldFrom("ôô.☺→ ◄►...");
    hold(world, { move: right });
    play(world, 8);
    expectPicture(world, ".ôô☺→ .◄►..");
  });

  it("burns for 11 ticks, returns after 12, and loses with the last life", () => {
    const world = worldFrom("ôô# ◄►#", "M9");
    const [player] = world.players;
    hold(world, { move: right });
    play(world, 11);
    hold(world, {});
    expectPicture(world, "**# **#");
    play(world);
    expectPicture(world, "..# ..#");
    expect(player).to.include({ onMaze: false, lives: 1 });
    play(world);
    expect(player!.onMaze).to.equal(true);
    world.shots.push({ cell: player!.body.cell, heading: up, owner: 8, bounces: 0, at: world.tick, lagTicks: 0 });
    play(world);
    expect(classic.rules.isOver(world)).to.equal(true);
    expect(classic.standings(world)[0]).to.include({ out: true, hasWon: undefined });
  });

  it("walks and fires again the ticks that late keys missed", () => {
    const world = worldFrom("ôô ◄►");
    play(world, 4);
    hold(world, { move: right, fire: right, tick: 2 });
    play(world);
    expectPicture(world, "..ôô..○. ..◄►....");
  });

  it("fires from the eight muzzles", () => {
    const world = worldFrom(".... .ôô. .◄►.");
    const cells = HEADINGS.map((heading) => {
      world.shots = [];
      world.players[0]!.reloadedAt = 0;
      fireOnce(world, heading);
      return world.shots[0]!;
    });
    world.shots = cells;
    expectPicture(world, "○○.○ ○ôô○ .◄►. ○.○○");
  });

  it("fires at once and then every fourth tick, with at most 51 shots in all and 20 more for a second player", () => {
    const world = worldFrom("ôô ◄►");
    hold(world, { fire: right });
    play(world, 9);
    expectPicture(world, "ôô○...○...○. ◄►..........");

    for (const [picture, max] of [
      ["ôô", 51],
      ["ôô .. 11", 71],
    ] as const) {
      const crowded = worldFrom(picture);
      for (let row = 1; row < max; row++) addSpear(crowded, 30, 4 + row, right);
      hold(crowded, { fire: right });
      play(crowded, 9);
      expect(filled(crowded.shots)).to.have.length(max);
    }
  });
});

describe("a Classic shot", () => {
  const CORRIDOR = "######## ........ ........ ôô...... ◄►......";

  it("ends at a wall, or on a bouncing letter is mirrored", () => {
    const [plain, bouncing] = ["F1", "G1"].map((code) => worldFrom(CORRIDOR, code));
    for (const world of [plain!, bouncing!]) {
      fireOnce(world, upRight);
      play(world, 3);
    }
    expectPicture(plain!, CORRIDOR);
    expectPicture(bouncing!, "######## ........ .....○.. ôô...... ◄►......");
  });

  it("kills its owner if it comes back", () => {
    const world = worldFrom("ôô ◄►");
    fireOnce(world, right);
    play(world, 126);
    expectPicture(world, "** **");
    expect(world.players[0]!.score).to.equal(0);
  });

  it("destroys a hive for 50, whose explosion absorbs the next and lasts 5 ticks", () => {
    const world = worldFrom("ôô..┌┐ ◄►..└┘");
    hold(world, { fire: right });
    play(world, 7);
    expectPicture(world, "ôô..**. ◄►..**.");
    hold(world, {});
    play(world);
    expectPicture(world, "ôô..... ◄►.....");
    expect(world.players[0]!.score).to.equal(50);
  });

  it("destroys a spear head on, whatever the gap", () => {
    for (const x of [6, 7]) {
      const world = worldFrom("ôô ◄►");
      addSpear(world, x, 0, left);
      fireOnce(world, right);
      play(world, 3);
      expectPicture(world, "ôô...... ◄►......");
    }
  });

  it("pays 100 for a rival, and passes through a friend", () => {
    const [versus, coop] = (["versus", "coop"] as const).map((mode) => worldFrom("ôô..11 ◄►..◄►", "A1", mode));
    for (const world of [versus!, coop!]) {
      fireOnce(world, right);
      play(world, 4);
    }
    expectPicture(versus!, "ôô..**. ◄►..**.");
    expectPicture(coop!, "ôô..11○ ◄►..◄►.");
    expect(classic.standings(versus!)[0]).to.include({ score: 100, earned: 0 });
  });

  it("as a spear kills snipes and hives for no points, except hives from W", () => {
    const [early, late] = ["V1", "W1"].map((code) => worldFrom("..┌┐.ôô ..└┘.◄► ..☺→...", code));
    for (const world of [early!, late!]) {
      for (const y of [0, 2]) addSpear(world, 0, y, right);
      play(world, 2);
      expect(world.players[0]!.score).to.equal(0);
    }
    expectPicture(early!, "..**.ôô ..**.◄► ..**...");
    expectPicture(late!, "..┌┐.ôô ..└┘.◄► ..**...");
  });

  it("leaves a ghost when it hits a snipe's arrow, on ghost letters only", () => {
    for (const [code, snipe, remains] of [
      ["D1", "←☺", ".☻"],
      ["D1", "☺→", "**"],
      ["C1", "←☺", "**"],
    ]) {
      const world = worldFrom(`ôô..${snipe} ◄►`, code);
      fireOnce(world, right);
      play(world, 2);
      expectPicture(world, `ôô..${remains}`);
      expect(world.players[0]!.score).to.equal(1);
    }
  });

  it("wins the game with the last enemy", () => {
    const world = worldFrom("ôô..☻ ◄►...", "D1");
    world.hives = [];
    fireOnce(world, right);
    expect(classic.rules.isOver(world)).to.equal(false);
    expect(play(world, 2).map(({ kind }) => kind)).to.eql([EventKind.ghostDied]);
    expect(classic.rules.isOver(world)).to.equal(true);
    expect(classic.standings(world)[0]).to.include({ hasWon: true, score: 1 });
  });
});

describe("Classic's enemies", () => {
  it("come out to the right of a hive, and first act 4 ticks later", () => {
    const world = worldFrom("┌┐...ôô └┘...◄►", "A9");
    world.hives[0]!.triesAt = 0;
    play(world);
    expectPicture(world, "┌┐☺→.ôô └┘...◄►");
    expect(world.snipes[0]!.actsAt).to.equal(5);
  });

  it("throw along a heading that faces the player, or sideways or upright when nearly in line", () => {
    const cases = [
      [right, 9, 0, right],
      [downRight, 8, 6, downRight],
      [downRight, 9, 6, downRight],
      [downRight, 10, 6, NONE],
      [upRight, 12, 2, right],
      [upRight, 12, 3, NONE],
      [downLeft, 2, 9, down],
      [left, 9, 0, NONE],
    ] as const;
    for (const [heading, dx, dy, thrown] of cases) expect(spearHeading(heading, dx, dy)).to.equal(thrown);
  });

  it("as ghosts keep off the player's row and column", () => {
    const offsets = [
      [9, 0],
      [0, 9],
      [9, 1],
      [1, 9],
      [9, -9],
    ] as const;
    expect(offsets.map(([dx, dy]) => ghostHeading(dx, dy, 1))).to.eql([downRight, right, right, down, upRight]);
    const world = worldFrom("☻......... .......... .......... .......... ........ôô ........◄►", "D1");
    world.snipes[0]!.actsAt = 1;
    play(world, 13);
    expectPicture(world, ".......... .......... .......... ......☻... ........ôô ........◄►");
  });

  it("as ghosts go straight on after being blocked far from the player", () => {
    const world = worldFrom(`###${".".repeat(30)} .☻#${".".repeat(28)}ôô ###`, "D1");
    world.snipes[0]!.actsAt = 1;
    play(world, 13);
    expect(world.snipes[0]).to.include({ heading: left, cell: 2 * world.maze.width - 4 });
  });
});
