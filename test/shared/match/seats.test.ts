import { expect } from "chai";
import { admitPlayer, admitSpectator, drop, isDeserted, leave } from "../../../shared/match/admission.ts";
import { handleCommand } from "../../../shared/match/commands.ts";
import { isBot, type Match, takenSeats } from "../../../shared/match/match.ts";
import { advancePhase, playTick } from "../../../shared/match/phases.ts";
import type { Choice } from "../../../shared/protocol/request.ts";
import { finish, matchOf, namesIn, playerOf, playing, visitor, worldOf } from "../../support/match.ts";

function join(match: Match, initials: string) {
  const refusal = admitPlayer(match, visitor(initials), 0);
  advancePhase(match, 0);
  return refusal;
}

describe("the seats of a hosted game", () => {
  it("tell apart people with the same initials", () => {
    const match = matchOf(["JB"]);
    for (const [index, initials] of ["JB", "J2", "JB"].entries()) {
      admitPlayer(match, visitor(String(index), { initials }), 0);
    }
    expect(namesIn(match)).to.equal("JB J2 J3 J4");
  });

  it("take bots of a known strength, from the host alone", () => {
    const match = matchOf(["AA", "BB"]);
    handleCommand(match, "BB", "addBot", 0, "hard");
    for (const strength of ["easy", "fair", "hard", "godlike", 3, undefined])
      handleCommand(match, "AA", "addBot", 0, strength as Choice);
    expect(namesIn(match)).to.equal("AA BB b1 b2 b3");
    expect(match.seats.map(isBot)).to.deep.equal([false, false, true, true, true]);
  });

  it("start the game once bots fill them, and the bots play", () => {
    const match = matchOf(["AA"], { capacity: 2 });
    for (let i = 0; i < 3; i++) handleCommand(match, "AA", "addBot", 0, "hard");
    advancePhase(match, 0);
    expect(namesIn(match)).to.equal("AA b1");
    const start = playerOf(match, "b1").body.cell;
    for (let i = 0; i < 100; i++) playTick(match, 0);
    expect(playerOf(match, "b1").body.cell).not.to.equal(start);
  });

  it("are not kept in play, or open, by bots", () => {
    const match = matchOf(["AA"], { capacity: 2 });
    handleCommand(match, "AA", "addBot", 0, "easy");
    advancePhase(match, 0);
    Object.assign(playerOf(match, "AA"), { lives: 0, onMaze: false });
    playTick(match, 0);
    expect(match.phase).to.equal("results");
    leave(match, "AA", 0);
    expect(isDeserted(match, 0)).to.equal(true);
  });

  it("are listed and unlisted by the host alone", () => {
    const match = matchOf(["AA", "BB"]);
    handleCommand(match, "BB", "list", 0, true);
    expect(match.settings.access).to.equal("unlisted");
    handleCommand(match, "AA", "list", 0, true);
    expect(match.settings.access).to.equal("listed");
    handleCommand(match, "AA", "list", 0, false);
    expect(match.settings.access).to.equal("unlisted");
  });

  it("pass the host's role to a person who is connected", () => {
    const match = matchOf(["AA", "BB"]);
    handleCommand(match, "AA", "addBot", 0, "easy");
    join(match, "CC");
    drop(match, "BB", 0);
    leave(match, "AA", 0);
    handleCommand(match, "CC", "start", 0);
    expect(match).to.include({ host: 3, phase: "playing" });
  });

  describe("when the host removes someone", () => {
    it("take that from nobody else, and never the host's own", () => {
      const match = matchOf(["AA", "BB", "CC"]);
      handleCommand(match, "BB", "remove", 0, 2);
      for (const id of [0, 9, "1", undefined]) handleCommand(match, "AA", "remove", 0, id as Choice);
      expect(namesIn(match)).to.equal("AA BB CC");
    });

    it("stay shut to that browser, which may still watch", () => {
      const match = matchOf(["AA", "BB"]);
      handleCommand(match, "AA", "remove", 0, 1);
      expect(match.toDisconnect).to.deep.equal([{ session: "BB", reason: "removed" }]);
      const newTab = visitor("XX", { device: visitor("BB").device });
      expect(admitPlayer(match, newTab, 0)).to.equal("removed");
      expect(admitSpectator(match, newTab)).to.equal(undefined);
      handleCommand(match, "XX", "sit", 0);
      expect(namesIn(match)).to.equal("AA");
    });
  });

  it("take a newcomer in the results, who plays the next round", () => {
    const match = playing(["AA", "BB"]);
    finish(match);
    leave(match, "BB", 0);
    expect(join(match, "CC")).to.equal(undefined);
    handleCommand(match, "AA", "ready", 0);
    advancePhase(match, 0);
    expect(playerOf(match, "CC").lives).to.equal(5);
  });
});

describe("the seats of a Quick Play game", () => {
  const quick = (people: string[]) => matchOf(people, { access: "dropIn" });

  it("are three at least, with bots that make way for people and return after them", () => {
    const match = quick(["AA"]);
    expect(match.phase).to.equal("playing");
    expect(namesIn(match)).to.equal("AA b1 b2");
    join(match, "BB");
    expect(namesIn(match)).to.equal("AA b1 BB");
    join(match, "CC");
    expect(namesIn(match)).to.equal("AA BB CC");
    leave(match, "AA", 0);
    advancePhase(match, 0);
    expect(namesIn(match)).to.equal("BB CC b1");
    expect(worldOf(match).players.filter(({ onMaze }) => onMaze)).to.have.length(3);
  });

  it("are eight at most", () => {
    const match = quick(["AA"]);
    for (const letter of "BCDEFGH") expect(join(match, letter + letter)).to.equal(undefined);
    expect(join(match, "ZZ")).to.equal("full");
    expect(takenSeats(match)).to.have.length(8);
  });

  it("have no host", () => {
    const match = quick(["AA", "BB"]);
    handleCommand(match, "AA", "remove", 0, 1);
    handleCommand(match, "AA", "list", 0, false);
    expect(namesIn(match)).to.equal("AA BB b1");
    expect(match.settings.access).to.equal("dropIn");
  });

  for (const lives of [2, 0]) {
    it(`give back ${lives} lives to one who left with ${lives}, even in a new tab`, () => {
      const match = quick(["AA", "BB"]);
      Object.assign(playerOf(match, "BB"), { lives, score: 75 });
      for (const tab of ["second", "third"]) {
        leave(match, match.seats.find(({ name }) => name === "BB")!.session, 0);
        advancePhase(match, 0);
        admitPlayer(match, visitor("BB", { session: tab, token: tab }), 0);
        expect(playerOf(match, "BB")).to.include({ lives, score: 75, onMaze: lives > 0 });
      }
    });
  }

  it("play again by themselves, 10 seconds after the results", () => {
    const match = quick(["AA"]);
    finish(match, 5000);
    advancePhase(match, 14_999);
    expect(match.phase).to.equal("results");
    advancePhase(match, 15_000);
    expect(match).to.include({ phase: "playing", round: 2 });
  });
});
