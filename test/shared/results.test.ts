import { expect } from "chai";
import { GAMES } from "../../shared/games/index.ts";
import { playerAt } from "../../shared/games/maze/player.ts";
import { admitPlayer, drop, isDeserted, leave } from "../../shared/match/admission.ts";
import { handleCommand } from "../../shared/match/commands.ts";
import { createMatch, LIMITS } from "../../shared/match/match.ts";
import { endRound } from "../../shared/match/outcome.ts";
import { advancePhase, playTick } from "../../shared/match/phases.ts";
import { resultOf } from "../../shared/match/results.ts";
import { finish, matchOf, playing, visitor, worldOf } from "../support/match.ts";
import { destroyEnemies, play, playUntil } from "../support/play.ts";

describe("results", () => {
  const score = (match: any, seat: number, points: object) => Object.assign(playerAt(worldOf(match), seat)!, points);

  it("are noted once for each person who scored, without points for shooting players", () => {
    const match = playing(["AA", "BB", "CC"], { mode: "versus", level: 4 });
    for (let ticks = 0; ticks < 49; ticks++) playTick(match, 0);
    score(match, 0, { score: 2075, playersShot: 2 });
    score(match, 1, { score: 1000, playersShot: 1 });
    finish(match);
    leave(match, "AA", 0);
    endRound(match);
    expect(match.results).to.have.length(1);
    expect(match.results[0]).to.include({
      initials: "AA",
      score: 75,
      table: "versus",
      players: 3,
      level: 4,
      startLevel: 4,
      seconds: 2,
    });
  });

  it("are noted for someone who leaves, or never comes back", () => {
    const match = playing(["AA", "BB"]);
    for (const seat of [0, 1]) score(match, seat, { score: 25 });
    leave(match, "AA", 0);
    drop(match, "BB", 0);
    advancePhase(match, 59_999);
    expect(match.results).to.have.length(1);
    advancePhase(match, 60_000);
    expect(match.results.map(({ initials, table }) => [initials, table])).to.deep.equal([
      ["AA", "coop"],
      ["BB", "coop"],
    ]);
  });

  it("are unfinished while the game goes on, and final once it ends", () => {
    const match = playing(["AA"]);
    score(match, 0, { score: 25 });
    expect(resultOf(match, match.seats[0]!)).to.include({ score: 25, isUnfinished: true });
    endRound(match);
    expect(match.results[0]).to.include({ score: 25, isUnfinished: false });
  });

  it("leave out bots, though a game with one is not solo", () => {
    const match = matchOf(["AA"], { capacity: 2 });
    handleCommand(match, "AA", "addBot", 0, "easy");
    advancePhase(match, 0);
    for (const seat of [0, 1]) score(match, seat, { score: 25 });
    finish(match);
    expect(match.results.map(({ initials, table }) => [initials, table])).to.deep.equal([["AA", "coop"]]);
  });

  it("are solo for a hosted game that nobody joined", () => {
    const match = matchOf(["AA"], { mode: "versus" });
    handleCommand(match, "AA", "start", 0);
    score(match, 0, { score: 25 });
    finish(match);
    expect(match.results[0]!.table).to.equal("solo");
  });

  it("keep one key for a person who leaves a public game and returns, and take a new one for a rematch", () => {
    const match = matchOf(["AA", "BB"], { access: "dropIn" });
    score(match, 0, { score: 25 });
    leave(match, "AA", 0);
    admitPlayer(match, visitor("AA"), 0);
    finish(match);
    advancePhase(match, 10_000);
    score(match, match.seats.find(({ initials }) => initials === "AA")!.id, { score: 50 });
    finish(match);
    const [first, again, rematch] = match.results.map(({ key }) => key);
    expect(again).to.equal(first);
    expect(rematch).to.be.a("string").and.not.equal(first);
  });
});

describe("the daily challenge", () => {
  function levelsOf(day: string, seed: number) {
    const match = createMatch(
      GAMES,
      { game: "snipes", mode: "coop", level: 1, capacity: 1, access: "unlisted", day },
      LIMITS,
      seed,
      0,
    );
    admitPlayer(match, visitor("AA"), 0);
    advancePhase(match, 0);
    const world = worldOf(match);
    const layout = () => [world.maze.seed, world.players[0]!.body.cell, ...world.hives.map(({ cell }) => cell)];
    const first = layout();
    play(world, seed);
    destroyEnemies(world);
    playUntil(world, () => world.level === 2);
    const second = layout();
    endRound(match);
    expect(match.results[0]).to.include({ table: "daily", day });
    return [first, second];
  }

  it("has the same levels for everyone on a day, however they play, and others the next day", () => {
    expect(levelsOf("2027-01-02", 10)).to.deep.equal(levelsOf("2027-01-02", 200));
    expect(levelsOf("2027-01-02", 10)[0]).not.to.deep.equal(levelsOf("2027-01-03", 10)[0]);
  });
});

describe("a forgotten room", () => {
  it("closes after half an hour of pause", () => {
    const match = playing(["AA"]);
    handleCommand(match, "AA", "pause", 0);
    advancePhase(match, 1_799_999);
    expect([isDeserted(match, 1_799_999), isDeserted(match, 1_800_000)]).to.deep.equal([false, true]);
  });
});
