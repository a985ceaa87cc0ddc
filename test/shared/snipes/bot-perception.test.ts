import { expect } from "chai";
import { leadTarget } from "../../../shared/games/snipes/bot/aim.ts";
import { snipesBot } from "../../../shared/games/snipes/bot/bot.ts";
import { perceive } from "../../../shared/games/snipes/bot/perception.ts";
import { spearPathFrom, ticksToStrike } from "../../../shared/games/snipes/bot/spear-path.ts";
import { PROFILES } from "../../../shared/games/snipes/bot/state.ts";
import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { GUNS } from "../../../shared/games/snipes/rules/guns.ts";
import { addHive } from "../../../shared/games/snipes/rules/hive.ts";
import { queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { addSnipe } from "../../../shared/games/snipes/rules/snipe.ts";
import { spearCell, throwSpear } from "../../../shared/games/snipes/rules/spear.ts";
import { PICKUP, PLAYER, QUEEN } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, Gun, Prize, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { ONE_CELL, overlaps, shifted } from "../../../shared/grid/grid.ts";
import { dxOf, dyOf, HEADINGS, Heading } from "../../../shared/grid/heading.ts";
import { STRENGTHS, type Strength } from "../../../shared/protocol/request.ts";
import { worldFrom } from "../../support/picture.ts";
import { hold, play, SECOND } from "../../support/play.ts";

/** One player on an open field. A snipe yet to come keeps the level going. */
const field = (): World => Object.assign(worldFrom("ÔÔ\n◄►\n00", { endgame: true }), { snipesLeft: 1 });

const beside = (world: World, cols: number, rows: number) =>
  shifted(world.maze, world.players[0]!.body.cell, cols, rows);
const perceptionOf = (world: World) => perceive(world, world.players[0]!, undefined);

/** Returns the kinds of the events. */
function botPlays(world: World, ticks: number, strength: Strength = "hard"): number[] {
  const botState = snipesBot.create(strength, 1);
  return Array.from({ length: ticks }, () => {
    hold(world, snipesBot.think(world, 0, botState));
    return play(world).map(({ kind }) => kind);
  }).flat();
}

function withQueen(volleyIn: number): World {
  const world = field();
  addHive(world, { cell: beside(world, 14, 0), isQueen: true, toughness: 30, strikesAt: world.tick + volleyIn });
  return world;
}

describe("how the Snipes bot reacts to", () => {
  it("each breed: its own size and speed", () => {
    for (const kind of Object.values(SnipeKind)) {
      const world = field();
      const { size, stepTicks } = BREEDS[kind];
      addSnipe(world, { kind, cell: beside(world, 12, 1), heading: Heading.up, stepsAt: world.tick + stepTicks });
      expect(perceptionOf(world).targets[0]).to.deep.include({ size, ticksPerRow: stepTicks, since: world.tick });
    }
  });

  it("a slow gun: it aims farther ahead", () => {
    const world = field();
    const { maze, tick } = world;
    const { stepTicks } = BREEDS[SnipeKind.a];
    addSnipe(world, {
      kind: SnipeKind.a,
      cell: beside(world, 20, 1),
      heading: Heading.down,
      stepsAt: tick + stepTicks,
    });
    const aimPointWith = (gun: Gun) =>
      leadTarget({ maze, ...GUNS[gun] }, beside(world, 0, 0), perceptionOf(world).targets[0]!, tick);
    expect(aimPointWith(Gun.plain)).to.equal(beside(world, 20, 2));
    expect(aimPointWith(Gun.heavy)).to.equal(beside(world, 20, 3));
  });

  describe("a spear:", () => {
    it("it knows just where and when it would strike", () => {
      const world = field();
      const { maze } = world;
      const origin = beside(world, 0, 0);
      const ticks = [...Array(20).keys()];
      for (const heading of HEADINGS) {
        const spearPath = spearPathFrom(maze, origin, heading, 0);
        const flight = ticks.map((tick) => spearCell(maze, { origin, heading, start: 0 }, tick));
        for (let at = 0; at < 13 * 13; at++) {
          const body = beside(world, (at % 13) - 6, Math.floor(at / 13) - 6);
          const struck = flight.findIndex((cell) => overlaps(maze, body, PLAYER.size, cell, ONE_CELL));
          expect(ticksToStrike(maze, spearPath, body, 0)).to.equal(struck < 0 ? Number.POSITIVE_INFINITY : struck);
        }
      }
    });

    it("it dodges one from any side", () => {
      for (const heading of HEADINGS) {
        const world = field();
        throwSpear(world, beside(world, -12 * dxOf(heading), 1 - 12 * dyOf(heading)), heading);
        expect(play(structuredClone(world), 2 * SECOND).map(({ kind }) => kind)).to.include(EventKind.playerSpeared);
        expect(botPlays(world, 2 * SECOND)).not.to.include(EventKind.playerSpeared);
      }
    });

    it("it ignores one that a wall will stop", () => {
      const world = field();
      const start = beside(world, 0, 0);
      world.maze.walls[beside(world, 3, 1)] = 1;
      throwSpear(world, beside(world, 12, 1), Heading.left);
      botPlays(world, 2 * SECOND);
      expect(beside(world, 0, 0)).to.equal(start);
    });
  });

  describe("the Queen:", () => {
    let restore = () => {};
    afterEach(() => void restore());

    it("it sees all of her, and her volley only once it shows", () => {
      expect(perceptionOf(withQueen(0)).targets[0]!.size).to.deep.equal(QUEEN.size);
      expect(perceptionOf(withQueen(QUEEN.warningTicks + 1)).spearPaths).to.have.length(0);
      expect(perceptionOf(withQueen(QUEEN.warningTicks)).spearPaths).not.to.have.length(0);
    });

    it("it destroys her between volleys, angry ones too, without being speared", () => {
      // In so long a fight it would make one of its deliberate errors.
      const { hard } = PROFILES;
      PROFILES.hard = { ...hard, errorChance: 0 };
      restore = () => Object.assign(PROFILES, { hard });
      for (const volleyIn of [SECOND, SECOND + 1]) {
        const world = withQueen(volleyIn);
        expect(botPlays(world, 45 * SECOND))
          .to.include(EventKind.volley)
          .and.not.include(EventKind.playerSpeared);
        expect(queenOf(world)).to.equal(undefined);
      }
    });
  });

  it("a pick-up: it fetches one from any side, at any strength", () => {
    for (const strength of STRENGTHS) {
      for (const heading of HEADINGS) {
        const world = field();
        const cell = beside(world, 17 * dxOf(heading), 6 * dyOf(heading));
        world.pickups.push({ cell, prize: Prize.rapid, vanishesAt: world.tick + PICKUP.waitTicks });
        expect(botPlays(world, 8 * SECOND, strength), strength).to.include(EventKind.pickedUp);
      }
    }
  });

  it("a shield: it does not dodge until that is nearly spent", () => {
    const movesWith = (shieldTicks: number) => {
      const world = field();
      const start = beside(world, 0, 0);
      world.players[0]!.shieldUntil = world.tick + shieldTicks;
      throwSpear(world, beside(world, 12, 1), Heading.left);
      botPlays(world, SECOND);
      return beside(world, 0, 0) !== start;
    };
    expect(movesWith(PICKUP.shieldTicks)).to.equal(false);
    expect(movesWith(SECOND)).to.equal(true);
  });
});
