import { expect } from "chai";
import { playerAt } from "../../../shared/games/maze/player.ts";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { healthOf, hivesHeld, queenOfSide } from "../../../shared/games/snipes/modes/hive-war.ts";
import { addHive } from "../../../shared/games/snipes/rules/hive.ts";
import { HIVE_WAR } from "../../../shared/games/snipes/rules/tuning.ts";
import { SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { distance, shifted } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { distanceFieldTo } from "../../../shared/grid/route.ts";
import { BOTH_SIDES, otherSide, type Side, sideOf } from "../../../shared/protocol/sides.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { cellIn, expectPicture, NEVER, type PicturedWorld, worldFrom } from "../../support/picture.ts";
import { hold, play, playUntil, SECOND } from "../../support/play.ts";

const [DIAMONDS, CLUBS] = [0, 1] as const;

const create = (players = 2, seed = 1) =>
  snipes.rules.create({ mode: "teams", level: 1 }, [...Array(players).keys()], seed);
const winnersOf = (world: World) => snipes.standings(world).flatMap(({ seat, hasWon }) => (hasWon ? seat : []));

/** What is drawn is on the given side, but type B snipes are on the other. A Queen who is not drawn is far away. */
function pictured(text: string, side: Side): PicturedWorld {
  const world = worldFrom(text, { mode: "teams", isVast: true, endgame: true });
  for (const hive of world.hives) Object.assign(hive, { side, shieldUntil: hive.isQueen ? 2 ** 30 : 0 });
  for (const snipe of filled(world.snipes)) snipe.side = snipe.kind === SnipeKind.a ? side : otherSide(side);
  for (const spear of filled(world.spears)) spear.side = side;
  for (const each of BOTH_SIDES.filter((each) => !queenOfSide(world, each)))
    addHive(world, { side: each, isQueen: true, toughness: 100, cell: cellIn(world, each === side ? 100 : -100, 0) });
  return world;
}

const giveHive = (world: PicturedWorld, side: Side) =>
  addHive(world, { side, cell: cellIn(world, 4 * world.hives.length, 20) });

describe("Hive War", () => {
  it("has a maze that is all connected, and the same from both sides", () => {
    for (let seed = 1; seed <= 30; seed++) {
      const { maze, hives } = create(2, seed);
      const across = (cell: number) => shifted(maze, cell, maze.width / 2, 0);
      expect(maze.walls.every((wall, cell) => wall === maze.walls[across(cell)])).to.equal(true);
      const [own, other] = BOTH_SIDES.map((side) => hives.filter((hive) => hive.side === side).map(({ cell }) => cell));
      expect(own!.map(across)).to.eql(other);
      expect(Math.max(...distanceFieldTo(maze, [0]))).to.be.below(maze.doors.length);
    }
  });

  it("grows a hive back for the side that shot it down", () => {
    const world = pictured("ÔÔ......\n◄►....╔╗\n00....╚╝", CLUBS);
    hold(world, { fire: Heading.right });
    playUntil(world, () => hivesHeld(world, DIAMONDS) === 1);
    hold(world, {});
    expectPicture(world, "ÔÔ......\n◄►....┌┐\n00....└┘");
    expect(hivesHeld(world, CLUBS)).to.equal(0);
    playUntil(world, () => filled(world.snipes).length > 0);
    expect(filled(world.snipes).map(({ side }) => side)).to.eql([DIAMONDS]);
  });

  it("lets a shot pass team-mates and their snipes, and stop harmlessly at their hive", () => {
    const world = pictured(
      `
      ÔÔ..ÔÔ........
      ◄►..◄►..@→..╔╗
      00..22......╚╝`,
      DIAMONDS,
    );
    hold(world, { fire: Heading.right });
    play(world, 4);
    expectPicture(
      world,
      `
      ÔÔ..ÔÔ........
      ◄►..◄►..@→..╔╗
      00..22......╚╝`,
    );
    expect(world.hives[0]!.hits).to.equal(0);
  });

  it("has snipes and spears that spare their own side alone", () => {
    for (const thing of ["←@.", ".⇐."]) {
      const world = pictured(`ÔÔ...ÔÔ...\n◄►${thing}◄►${thing}\n00...11...`, DIAMONDS);
      play(world, 5);
      expect(
        world.players.map(({ onMaze }) => onMaze),
        thing,
      ).to.eql([true, false]);
    }
  });

  it("lets no friendly snipe hide an enemy that touches the same player", () => {
    const world = pictured("ÔÔ←@\n◄►←&\n11..", CLUBS);
    for (const snipe of filled(world.snipes)) snipe.side = otherSide(snipe.side!);
    play(world, 5);
    expect(playerAt(world, 1)!.onMaze).to.equal(false);
  });

  it("has snipes of the two sides burst where they meet", () => {
    const world = pictured("←@.&→", CLUBS);
    world.snipes[0]!.heading = world.snipes[1]!.heading = Heading.up;
    play(world, 5);
    expect(filled(world.snipes)).to.eql([]);
  });

  it("marches snipes to the enemy's Queen, whom they wound while she is exposed", () => {
    const world = create();
    for (const { seat } of world.players) snipes.rules.setAway(world, seat, true);
    for (const hive of world.hives) if (!hive.isQueen) hive.side = DIAMONDS;
    playUntil(world, () => healthOf(world, CLUBS) < 1, 60 * SECOND);
    expect(healthOf(world, DIAMONDS)).to.equal(1);
  });

  it("shields a Queen unless the attackers hold most of the hives", () => {
    const world = pictured("ÔÔ....QQQQQQ\n◄►....QQQQQQ\n00....QQQQQQ", CLUBS);
    const hurts = () => {
      play(world);
      const before = healthOf(world, CLUBS);
      hold(world, { fire: Heading.right });
      play(world, 5);
      hold(world, {});
      return healthOf(world, CLUBS) < before;
    };
    const outcomes = [CLUBS, DIAMONDS, DIAMONDS, CLUBS].map((side) => {
      giveHive(world, side);
      return hurts();
    });
    expect(outcomes).to.eql([false, false, true, false]);
  });

  it("is won by the whole side that kills the other's Queen", () => {
    const world = pictured("ÔÔ....QQQQQQ.ÔÔ.ÔÔ\n◄►....QQQQQQ.◄►.◄►\n00....QQQQQQ.11.22", CLUBS);
    giveHive(world, DIAMONDS);
    queenOfSide(world, CLUBS)!.hits = queenOfSide(world, CLUBS)!.toughness - 1;
    hold(world, { fire: Heading.right });
    playUntil(world, () => snipes.rules.isOver(world));
    expect(winnersOf(world)).to.eql([0, 2]);
    expect(snipes.standings(world).map(({ earned }) => earned)).to.eql([0, 0, 0]);
  });

  for (const [wounds, winners] of [
    [1, [1]],
    [0, []],
  ] as const) {
    it(`withers both Queens after five minutes, so that ${wounds ? "the healthier wins" : "equals draw"}`, () => {
      const world = create();
      for (const hive of world.hives) hive.releasesAt = NEVER;
      queenOfSide(world, DIAMONDS)!.hits = wounds;
      world.tick = HIVE_WAR.ticks - SECOND;
      play(world, SECOND);
      expect(healthOf(world, CLUBS)).to.equal(1);
      playUntil(world, () => snipes.rules.isOver(world), HIVE_WAR.witherTicks);
      expect(winnersOf(world)).to.eql(winners);
    });
  }

  it("starts each player by their own Queen", () => {
    const world = create(8);
    for (const { seat, body } of world.players)
      expect(distance(world.maze, body.cell, queenOfSide(world, sideOf(seat))!.cell)).to.be.below(40);
  });
});
