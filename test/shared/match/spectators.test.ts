import { expect } from "chai";
import { admitSpectator, drop, leave } from "../../../shared/match/admission.ts";
import { handleCommand } from "../../../shared/match/commands.ts";
import { freeSeats, type Match, seatOf } from "../../../shared/match/match.ts";
import { advancePhase } from "../../../shared/match/phases.ts";
import { finish, matchOf, namesIn, playing, visitor, worldOf } from "../../support/match.ts";

function sit(match: Match, initials: string, session = initials): void {
  admitSpectator(match, visitor(initials, { session }));
  handleCommand(match, session, "sit", 0);
}

function underway(capacity: number): Match {
  const match = matchOf(["AA"], { game: "classic", capacity });
  handleCommand(match, "AA", "start", 0);
  return match;
}

function rematch(match: Match): void {
  finish(match);
  handleCommand(match, "AA", "ready", 0);
  advancePhase(match, 0);
}

describe("spectators", () => {
  it("number 100 at most", () => {
    const match = playing(["AA"]);
    for (let i = 0; i < 100; i++) expect(admitSpectator(match, visitor(`S${i}`))).to.equal(undefined);
    expect(admitSpectator(match, visitor("ZZ"))).to.equal("crowded");
    expect(admitSpectator(match, visitor("S7", { session: "reconnected" }))).to.equal(undefined);
    leave(match, "S0", 0);
    expect(admitSpectator(match, visitor("ZZ"))).to.equal(undefined);
    expect(match.spectators).to.have.length(100);
  });

  it("fill no seat", () => {
    const match = matchOf(["AA"], { capacity: 2 });
    admitSpectator(match, visitor("SS"));
    advancePhase(match, 0);
    expect([match.phase, freeSeats(match)]).to.deep.equal(["waiting", 1]);
  });

  it("sit down at once while a game waits, and in Quick Play", () => {
    for (const match of [matchOf(["AA"]), matchOf(["AA"], { access: "dropIn" })]) {
      sit(match, "SS");
      expect(seatOf(match, "SS")?.name).to.equal("SS");
      expect(match.spectators).to.have.length(0);
    }
  });

  it("otherwise take the free seats of the next round, first come first served", () => {
    const match = underway(2);
    sit(match, "SS");
    sit(match, "TT");
    expect(worldOf(match).players).to.have.length(1);
    rematch(match);
    expect(worldOf(match).players).to.have.length(2);
    expect(namesIn(match)).to.equal("AA SS");
    expect(match.spectators.map(({ initials }) => initials)).to.deep.equal(["TT"]);
  });

  it("take a bot's seat in a full game", () => {
    const match = matchOf(["AA"], { game: "classic", capacity: 2 });
    handleCommand(match, "AA", "addBot", 0, "easy");
    advancePhase(match, 0);
    sit(match, "SS");
    rematch(match);
    expect(namesIn(match)).to.equal("AA SS");
  });

  it("get one seat, though they reconnect before the old socket is known to be dead", () => {
    const match = underway(4);
    sit(match, "SS");
    sit(match, "SS", "reconnected");
    rematch(match);
    expect(namesIn(match)).to.equal("AA SS");
    expect(seatOf(match, "reconnected")?.name).to.equal("SS");
  });

  it("find the seat that they were given while their socket was dead", () => {
    const match = underway(2);
    sit(match, "SS");
    rematch(match);
    drop(match, "SS", 0);
    sit(match, "SS", "reconnected");
    expect(seatOf(match, "reconnected")?.name).to.equal("SS");
    expect(match.spectators).to.have.length(0);
  });
});
