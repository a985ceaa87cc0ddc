import { expect } from "chai";
import { playerAt } from "../../../shared/games/maze/player.ts";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { OFFER_SIZE } from "../../../shared/games/snipes/rules/offers.ts";
import { hasRoomForPlayer } from "../../../shared/games/snipes/rules/placement.ts";
import { isShielded, loseLife, spawnAt } from "../../../shared/games/snipes/rules/player.ts";
import { PLAYER, TELEPORTER } from "../../../shared/games/snipes/rules/tuning.ts";
import { grant, rankOf, UPGRADES, Upgrade } from "../../../shared/games/snipes/rules/upgrades.ts";
import { EventKind, isSolid, type Offer, type Player, type World } from "../../../shared/games/snipes/rules/world.ts";
import { markUnder, overlaps, stepped } from "../../../shared/grid/grid.ts";
import { HEADINGS, Heading } from "../../../shared/grid/heading.ts";
import { clearsWalls, SIDES } from "../../../shared/grid/maze.ts";
import { applySummary, type Summary, summarize } from "../../../shared/match/summary.ts";
import { below } from "../../../shared/random.ts";
import { anySetup, forAll, worldOf } from "../../support/brawl.ts";
import { matchOf, playerOf, playing, worldOf as worldIn } from "../../support/match.ts";
import { everywhere, picture, render, worldFrom } from "../../support/picture.ts";
import {
  calm,
  destroyEnemies,
  equip,
  finishLevel,
  hold,
  kindsOf,
  play,
  playUntil,
  SECOND,
} from "../../support/play.ts";

const start = (level: number, players = 1) => calm(worldOf({ seed: 1983, mode: "coop", level, players }));
const ranksOf = ({ upgrades }: Player): number => upgrades.reduce((sum, rank) => sum + rank);
const choices = ({ offers }: World, seat = 0) => offers.filter((it) => it.seat === seat).map(({ upgrade }) => upgrade);

/** Whether a short walk leads onto an offer, past the player's other offers and every teleporter. */
function canReach({ maze, occupants, offers, teleporters }: World, player: Player, offer: Offer): boolean {
  const others = offers.filter((it) => it.seat === player.seat && it !== offer);
  const steps = new Map([[player.body.cell, 0]]);
  for (const [cell, taken] of steps) {
    if (overlaps(maze, cell, PLAYER.size, offer.cell, OFFER_SIZE)) return true;
    for (const next of taken < 80 ? SIDES.map((side) => stepped(maze, cell, side)) : []) {
      if (
        steps.has(next) ||
        !clearsWalls(maze, next, PLAYER.size) ||
        isSolid(markUnder(maze, occupants, next, PLAYER.size))
      )
        continue;
      if (others.some((it) => overlaps(maze, next, PLAYER.size, it.cell, OFFER_SIZE))) continue;
      if (!teleporters.some((pad) => overlaps(maze, next, PLAYER.size, pad, TELEPORTER.size)))
        steps.set(next, taken + 1);
    }
  }
  return false;
}

function rejoin(world: World, seat: number, newSeat = seat): Player {
  const record = snipes.rules.recordOf(world, seat);
  snipes.rules.removePlayer(world, seat);
  snipes.rules.addPlayer(world, newSeat);
  snipes.rules.applyRecord(world, newSeat, record);
  return playerAt(world, newSeat)!;
}

describe("offers", () => {
  it("lie to the left, to the right and below, a moment after a level is cleared", () => {
    const blank = ".".repeat(14);
    const rows = ["ÔÔ", "◄►", "00", "..", "..", "..", ".."].map((middle) => `${blank}${middle}${blank}.`);
    const world = worldFrom(rows.join("\n"), { endgame: true });
    expect(playUntil(world, () => world.offers.length > 0)).to.equal(21);
    expect(render(world).replace(/{.}/g, "{?}")).to.equal(
      picture(`
        ..............ÔÔ...............
        {?}...........◄►............{?}
        ..............00...............
        ...............................
        ...............................
        ...............................
        ..............{?}..............`),
    );
  });

  it("give one upgrade, to their own player only", () => {
    everywhere(
      `ÔÔ.....ÔÔ...
       ◄►..{K}◄►{S}
       00.....11...`,
      (world) => {
        hold(world, { move: Heading.right }, 1);
        expect(play(world, 2)).to.eql([]);
        hold(world, { move: Heading.right });
        expect(kindsOf(play(world, 12))).to.eql([EventKind.upgraded]);
        expect(world.offers).to.eql([]);
        expect(world.players.map(ranksOf)).to.eql([1, 0]);
        expect(rankOf(world.players[0]!, Upgrade.bank)).to.equal(1);
      },
    );
  });

  it("are three different ones, each a walk of its own, wherever the player stands", () => {
    forAll(anySetup, 40, (setup) => {
      const world = calm(worldOf({ ...setup, level: 2 + (setup.level % 14), players: 8, mode: "versus" }));
      for (const player of world.players) {
        let cell = player.body.cell;
        do cell = below(world.random, world.maze.walls.length);
        while (!hasRoomForPlayer(world, player, cell));
        spawnAt(world, player, cell);
      }
      play(world, PLAYER.wipeTicks);
      for (const player of world.players) {
        expect(new Set(choices(world, player.seat)).size).to.equal(3);
        for (const offer of world.offers.filter(({ seat }) => seat === player.seat))
          expect(canReach(world, player, offer), `seat ${player.seat}`).to.equal(true);
      }
    });
  });

  it("wait until there is room for all three", () => {
    const world = worldFrom("██████\n█ÔÔ..█\n█◄►..█\n█00..█\n██████", { endgame: true });
    play(world, 2 * SECOND);
    expect(world.offers).to.eql([]);
    world.maze.walls.fill(0);
    play(world, SECOND);
    expect(world.offers).to.have.length(3);
  });

  it("are not run into by a key that is held through a spawn", () => {
    forAll(anySetup, 10, (setup) => {
      const world = calm(worldOf({ ...setup, level: 2 + (setup.level % 4), players: 8, mode: "versus" }));
      for (const move of HEADINGS) hold(world, { move }, move);
      expect(kindsOf(play(world, 3 * SECOND))).to.not.include(EventKind.upgraded);
      for (const { seat } of world.players) expect(choices(world, seat)).to.have.length(3);
    });
  });

  it("come again after a death and in the next level, the same three", () => {
    const world = start(1);
    const player = world.players[0]!;
    play(world, SECOND);
    expect(world.offers).to.eql([]);
    destroyEnemies(world);
    play(world, SECOND);
    const first = choices(world);
    expect(first).to.have.length(3);
    for (const interrupt of [
      () => finishLevel(world),
      () => loseLife(calm(world), player, EventKind.playerBitten, 0),
    ]) {
      interrupt();
      play(world);
      expect(world.offers).to.eql([]);
      playUntil(world, () => world.offers.length > 0);
      expect(choices(world)).to.eql(first);
    }
  });

  it("give the first of them to one who lets a whole level pass", () => {
    const world = start(2);
    play(world, SECOND);
    const [first] = choices(world);
    finishLevel(world);
    expect([rankOf(world.players[0]!, first!), ranksOf(world.players[0]!)]).to.eql([1, 1]);
  });

  it("end in a spare life, once every upgrade is complete", () => {
    const world = start(50);
    play(world, SECOND);
    expect(world.players[0]!.upgrades).to.eql(UPGRADES.map(({ id, ranks }) => (id === "life" ? 0 : ranks.length)));
    expect(choices(world)).to.eql([Upgrade.life]);
    everywhere("ÔÔ...\n◄►{L}\n00...", (pictured) => {
      hold(pictured, { move: Heading.right });
      play(pictured);
      expect(pictured.players[0]).to.include({ lives: 6 });
    });
  });
});

describe("a player's upgrades", () => {
  it("are one for each level skipped, the last by choice, for a later start and for a latecomer", () => {
    const world = start(7);
    play(world, 5 * SECOND);
    snipes.rules.addPlayer(world, 1);
    play(world, SECOND);
    expect(world.players.map(ranksOf)).to.eql([5, 5]);
    expect([0, 1].map((seat) => choices(world, seat).length)).to.eql([3, 3]);
  });

  it("are neither lost, added to nor drawn again by leaving and coming back", () => {
    const world = start(7, 2);
    play(world, SECOND);
    const [offered, { upgrades }] = [choices(world, 1), world.players[1]!];
    const player = rejoin(world, 1, 2);
    play(world, SECOND);
    expect([player.upgrades, choices(world, 2), choices(world, 1)]).to.eql([upgrades, offered, []]);
    grant(player, offered[0]!);
    expect(ranksOf(rejoin(world, 2))).to.equal(6);
    play(world, 2 * SECOND);
    expect(choices(world, 2)).to.eql([]);
  });

  it("leave shield and Ram as they were for a quick return, but not for a later one", () => {
    const world = start(2, 2);
    play(world, 5 * SECOND);
    world.players[1]!.ramReadyAt = 500;
    const player = rejoin(world, 1);
    expect([isShielded(player, world.tick), player.ramReadyAt]).to.eql([false, 500]);
    const record = snipes.rules.recordOf(world, 1);
    snipes.rules.removePlayer(world, 1);
    play(world, PLAYER.safeReturnTicks + 1);
    snipes.rules.addPlayer(world, 1);
    snipes.rules.applyRecord(world, 1, record);
    expect(isShielded(playerAt(world, 1)!, world.tick)).to.equal(true);
  });

  it("are kept by a saved summary, and made up for one that is older than upgrades", () => {
    const match = playing(["AA"], { level: 4 });
    play(calm(worldIn(match)), 5 * SECOND);
    equip(worldIn(match), "breaker");
    const resume = (summary: Summary) => {
      const resumed = matchOf([], summary.settings);
      applySummary(resumed, summary, 0);
      play(worldIn(resumed), SECOND);
      expect(isShielded(playerOf(resumed, "AA"), worldIn(resumed).tick + 2 * SECOND)).to.equal(false);
      return [playerOf(resumed, "AA").upgrades, worldIn(resumed).offers.length] as const;
    };
    const summary: Summary = JSON.parse(JSON.stringify(summarize(match)));
    expect(resume(summary)).to.eql([playerOf(match, "AA").upgrades, 0]);
    summary.seats[0]!.progress!.record = { lives: 3, score: 100, level: 4 };
    const [upgrades, offers] = resume(summary);
    expect([upgrades.reduce((sum, rank) => sum + rank), offers]).to.eql([2, 3]);
  });
});
