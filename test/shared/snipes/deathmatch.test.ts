import { expect } from "chai";
import { playerAt, rivalsOf } from "../../../shared/games/maze/player.ts";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { linesOfFire } from "../../../shared/games/snipes/modes/battle.ts";
import { deathmatch, padsOf, ticksToGun } from "../../../shared/games/snipes/modes/deathmatch.ts";
import { isShielded, spawnAt } from "../../../shared/games/snipes/rules/player.ts";
import { BATTLE, DEATHMATCH, PLAYER } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, Gun, type World } from "../../../shared/games/snipes/rules/world.ts";
import { cellsOf } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { seeded } from "../../../shared/random.ts";
import { cellIn, expectPicture, NEVER, type PicturedWorld, worldFrom } from "../../support/picture.ts";
import { destroyHives, hold, mashKeys, play, playUntil, SECOND } from "../../support/play.ts";

const pictured = (text: string) => worldFrom(text, { mode: "deathmatch", isVast: true });
const create = (players: number, seed = 1) =>
  snipes.rules.create({ mode: "deathmatch", level: 1 }, [...Array(players).keys()], seed);
const scoresOf = (world: World) => snipes.standings(world).map(({ score }) => score);

const FACE_TO_FACE = `
  ÔÔ......ÔÔ
  ◄►......◄►
  00......11`;

/** Puts the two face to face with no shields, and returns what the shot leads to. */
function shoot(world: PicturedWorld, shooter: number, victim: number): number[] {
  for (const { seat } of world.players) {
    const cell =
      seat === shooter ? cellIn(world, 0, 0) : seat === victim ? cellIn(world, 8, 0) : cellIn(world, 4 * seat, 10);
    spawnAt(world, playerAt(world, seat)!, cell);
    Object.assign(playerAt(world, seat)!, { since: 0, reloadedAt: 0 });
  }
  hold(world, { fire: Heading.right }, shooter);
  const events = play(world, 3);
  hold(world, {}, shooter);
  return events.map(({ kind }) => kind);
}

describe("Deathmatch", () => {
  it("gives a point for a rival, and costs the rival no life", () => {
    const world = pictured(FACE_TO_FACE);
    hold(world, { fire: Heading.right });
    play(world, 3);
    expectPicture(
      world,
      `
      ÔÔ........
      ◄►........
      00........`,
    );
    expect(snipes.standings(world).map(({ score, lives, out, earned }) => [score, lives, out, earned])).to.eql([
      [1, undefined, false, 0],
      [0, undefined, false, 0],
    ]);
    expect(playUntil(world, () => world.players[1]!.onMaze)).to.be.below(2 * SECOND);
  });

  it("takes one off for a snipe's bite, and gives none for a snipe", () => {
    const world = pictured(`
      ÔÔ.......ÔÔ..
      ◄►...←@..◄►←@
      00.......11..`);
    hold(world, { fire: Heading.right });
    play(world);
    hold(world, {});
    play(world, 5);
    expect(world.players[0]!.kills).to.equal(1);
    expect(scoresOf(world)).to.eql([0, -1]);
  });

  it("takes away a victim's bullets and gun", () => {
    const world = pictured(FACE_TO_FACE);
    Object.assign(world.players[1]!, { gun: Gun.spread, gunUntil: NEVER, rapidUntil: NEVER });
    hold(world, { fire: Heading.right }, 1);
    hold(world, { fire: Heading.right });
    play(world, 3);
    expect(filled(world.bullets)).to.eql([]);
    expect(world.players[1]).to.include({ onMaze: false, gunUntil: 0, rapidUntil: 0 });
  });

  it("shields a returning player until their first shot, which a held key does not fire at once", () => {
    const world = create(2);
    const [holder, waiter] = world.players;
    hold(world, { fire: Heading.up });
    play(world, BATTLE.holdFireTicks - 1);
    expect(isShielded(holder!, world.tick)).to.equal(true);
    play(world);
    expect([holder, waiter].map((player) => isShielded(player!, world.tick))).to.eql([false, true]);
  });

  it("returns players out of every line of fire, however many there are", () => {
    for (let seed = 1; seed <= 7; seed++) {
      const world = create(seed + 1, seed);
      const keys = seeded(seed);
      for (let death = 0; death < 6; death++) {
        const player = world.players[death % world.players.length]!;
        mashKeys(world, keys);
        play(world, 10);
        player.onMaze = false;
        const cell = deathmatch.findPlace(world, player);
        const underFire = linesOfFire(world, rivalsOf(world, deathmatch, player.seat));
        expect(underFire.size).to.be.above(0);
        expect(cellsOf(world.maze, cell, PLAYER.size).filter((at) => underFire.has(at))).to.eql([]);
        spawnAt(world, player, cell);
      }
    }
  });

  it("builds a larger maze for more players, and ignores a starting level", () => {
    const areas = [2, 4, 8].map((players) => create(players).maze.walls.length);
    expect(areas).to.eql(areas.toSorted((a, b) => a - b));
    expect(new Set(areas).size).to.equal(3);
    expect(snipes.rules.create({ mode: "deathmatch", level: 9 }, [0, 1], 1).level).to.equal(1);
  });

  it("lays a gun on each pad when its timer runs out", () => {
    const world = create(2);
    for (const player of world.players) player.shieldUntil = NEVER;
    for (const pad of padsOf(world.maze)) {
      const isThere = () => world.pickups.some(({ cell, prize }) => cell === pad.cell && prize === pad.prize);
      const promised = ticksToGun(pad, world.tick);
      expect(playUntil(world, isThere)).to.equal(promised);
    }
  });

  it("sends snipes after a camper, and grows a hive for each that is shot down", () => {
    const world = create(2);
    destroyHives(world);
    playUntil(world, () => world.players.some(({ accidents }) => accidents > 0), 60 * SECOND);
    expect(world.hives).to.have.length(DEATHMATCH.hives);
  });

  it("ends at three minutes if one player leads", () => {
    const world = pictured(FACE_TO_FACE);
    shoot(world, 0, 1);
    world.tick = DEATHMATCH.ticks - 1;
    expect(snipes.rules.isOver(world)).to.equal(false);
    play(world);
    expect(snipes.rules.isOver(world)).to.equal(true);
    expect(snipes.standings(world).map(({ hasWon }) => hasWon)).to.eql([true, false]);
  });

  it("goes on after a tie, until the next point", () => {
    const world = pictured(FACE_TO_FACE);
    world.tick = DEATHMATCH.ticks + SECOND;
    expect(snipes.rules.isOver(world)).to.equal(false);
    shoot(world, 1, 0);
    expect(snipes.rules.isOver(world)).to.equal(true);
    expect(snipes.standings(world).map(({ hasWon }) => hasWon)).to.eql([false, true]);
  });

  it("tells of a streak, and of revenge once", () => {
    const world = pictured("ÔÔ..ÔÔ..ÔÔ\n◄►..◄►..◄►\n00..11..22");
    const feats = (shooter: number, victim: number) =>
      shoot(world, shooter, victim).filter((kind) => kind >= EventKind.bankShot);
    expect([feats(0, 1), feats(0, 2), feats(0, 1)]).to.eql([[], [], [EventKind.streak]]);
    expect([feats(1, 0), feats(1, 0)]).to.eql([[EventKind.revenge], []]);
    expect(feats(0, 2)).to.eql([]);
  });

  it("tells of a bank shot", () => {
    const world = pictured(`
      ÔÔ..ÔÔ...║
      ◄►..◄►...║
      11..00...║`);
    hold(world, { fire: Heading.right });
    expect(play(world, 4).map(({ kind }) => kind)).to.include.members([EventKind.playerShot, EventKind.bankShot]);
  });

  it("keeps the points of one who leaves and comes back", () => {
    const world = create(3);
    Object.assign(world.players[0]!, { playersShot: 5, accidents: 2, deaths: 4 });
    const record = JSON.parse(JSON.stringify(snipes.rules.recordOf(world, 0)));
    snipes.rules.removePlayer(world, 0);
    snipes.rules.addPlayer(world, 0);
    snipes.rules.applyRecord(world, 0, record);
    expect(snipes.standings(world).find(({ seat }) => seat === 0)).to.deep.include({
      score: 3,
      stats: { Shot: 5, Died: 4 },
    });
  });
});
