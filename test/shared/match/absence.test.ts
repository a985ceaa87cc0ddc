import { expect } from "chai";
import { Heading, NONE } from "../../../shared/grid/heading.ts";
import { admitPlayer, drop, isDeserted } from "../../../shared/match/admission.ts";
import { handleCommand } from "../../../shared/match/commands.ts";
import { takeInput } from "../../../shared/match/inputs.ts";
import type { Match } from "../../../shared/match/match.ts";
import { advancePhase, playTick } from "../../../shared/match/phases.ts";
import { finish, matchOf, namesIn, playerOf, playing, visitor, worldOf } from "../../support/match.ts";
import { SECOND } from "../../support/play.ts";

const comeBack = (match: Match, initials: string, now = 0) =>
  admitPlayer(match, visitor(initials, { session: `${initials} again` }), now);

function play(match: Match, ticks: number): void {
  for (let i = 0; i < ticks; i++) playTick(match, 0);
}

function inResults(): Match {
  const match = playing(["AA", "BB"]);
  finish(match);
  return match;
}

describe("a dropped player", () => {
  const phases = {
    "the waiting screen": () => Object.assign(matchOf(["AA", "BB"]), { deadline: 600_000 }),
    play: () => playing(["AA", "BB"]),
    "the results": inResults,
  };
  for (const [phase, arrange] of Object.entries(phases)) {
    it(`keeps the seat for 60 seconds in ${phase}`, () => {
      const match = arrange();
      drop(match, "BB", 1000);
      advancePhase(match, 60_999);
      expect(match.seats[1]).to.include({ name: "BB", presence: "away" });
      advancePhase(match, 61_000);
      expect(namesIn(match)).to.equal("AA");
    });
  }

  it("is off the maze, and comes back to the same place, score and lives for good", () => {
    const match = playing(["AA", "BB"]);
    const player = Object.assign(playerOf(match, "BB"), { lives: 2, score: 75 });
    const { cell } = player.body;
    drop(match, "BB", 0);
    play(match, 1);
    expect(player.onMaze).to.equal(false);
    expect(comeBack(match, "BB", 59_999)).to.equal(undefined);
    advancePhase(match, 600_000);
    play(match, 1);
    expect(playerOf(match, "BB")).to.include({ onMaze: true, lives: 2, score: 75 });
    expect(player.body.cell).to.equal(cell);
  });

  it("first stands still for 3 seconds in Versus", () => {
    const match = playing(["AA", "BB"], { mode: "versus" });
    const player = playerOf(match, "BB");
    const { cell } = player.body;
    takeInput(match, match.seats[1]!, { tick: 1, move: Heading.left, fire: NONE, lagTicks: 0 }, 0);
    drop(match, "BB", 0);
    play(match, 3 * SECOND - 1);
    expect([player.onMaze, player.body.cell]).to.deep.equal([true, cell]);
    play(match, 1);
    expect(player.onMaze).to.equal(false);
  });

  it("gains no shield from a quick return in Versus", () => {
    const match = playing(["AA", "BB"], { mode: "versus" });
    drop(match, "BB", 0);
    play(match, 2 * SECOND);
    comeBack(match, "BB");
    play(match, 2 * SECOND);
    expect(playerOf(match, "BB")).to.include({ onMaze: true, since: 0 });
  });

  it("can claim the seat from a new tab, which cannot take a seat that is in use", () => {
    const match = playing(["AA", "BB"]);
    const newTab = visitor("BB", { session: "new", token: "new" });
    expect(admitPlayer(match, newTab, 0)).to.equal("full");
    drop(match, "BB", 0);
    expect(admitPlayer(match, visitor("CC"), 0)).to.equal("full");
    expect(admitPlayer(match, newTab, 0)).to.equal(undefined);
  });

  it("is not dropped again when the old socket closes late", () => {
    const match = playing(["AA", "BB"]);
    comeBack(match, "BB");
    expect(match.toDisconnect).to.deep.equal([{ session: "BB", reason: "replaced" }]);
    drop(match, "BB", 0);
    expect(match.seats[1]!.presence).to.equal("here");
  });

  it("holds up no rematch, and joins it on returning", () => {
    const match = inResults();
    drop(match, "BB", 0);
    handleCommand(match, "AA", "ready", 0);
    advancePhase(match, 0);
    play(match, 1);
    expect(playerOf(match, "BB")).to.include({ onMaze: false, lives: 5 });
    comeBack(match, "BB");
    expect(playerOf(match, "BB").onMaze).to.equal(true);
  });

  it("pauses a solo game, which is kept for 10 minutes", () => {
    const match = playing(["AA"]);
    drop(match, "AA", 0);
    play(match, 5);
    expect([match.phase, worldOf(match).tick]).to.deep.equal(["paused", 0]);
    advancePhase(match, 599_999);
    expect(isDeserted(match, 599_999)).to.equal(false);
    advancePhase(match, 600_000);
    expect(isDeserted(match, 600_000)).to.equal(true);
  });
});

describe("an idle player", () => {
  for (const access of ["listed", "dropIn"] as const) {
    it(`becomes a spectator of a ${access} game after 2 minutes`, () => {
      const match = playing(["AA", "BB"], { access });
      takeInput(match, match.seats[0]!, { tick: 1, move: Heading.up, fire: NONE, lagTicks: 0 }, 100_000);
      advancePhase(match, 119_999);
      expect(match.spectators).to.have.length(0);
      advancePhase(match, 120_000);
      expect(match.spectators.map(({ session }) => session)).to.deep.equal(["BB"]);
      expect(namesIn(match)).to.contain("AA").and.not.to.contain("BB");
    });
  }

  it("keeps the seat in an unlisted game", () => {
    const match = playing(["AA", "BB"]);
    advancePhase(match, 600_000);
    expect(namesIn(match)).to.equal("AA BB");
  });

  it("keeps the seat while out of lives", () => {
    const match = playing(["AA", "BB"], { access: "listed" });
    playerOf(match, "BB").lives = 0;
    advancePhase(match, 120_000);
    expect(namesIn(match)).to.equal("BB");
  });
});
