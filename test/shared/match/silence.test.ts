import { expect } from "chai";
import { isShielded } from "../../../shared/games/snipes/rules/player.ts";
import { canRefundLife } from "../../../shared/match/absence.ts";
import { admitPlayer, drop } from "../../../shared/match/admission.ts";
import { handleCommand } from "../../../shared/match/commands.ts";
import type { Match } from "../../../shared/match/match.ts";
import { playTick, startRound } from "../../../shared/match/phases.ts";
import { MatchRunner } from "../../../shared/match/runner.ts";
import { loseLifeIn, playerOf, playing, visitor, worldOf } from "../../support/match.ts";
import { NEVER } from "../../support/picture.ts";
import { calm } from "../../support/play.ts";

const TICK_MS = 40;

/** A match whose players answer every ping, until their link is cut. */
function overLinks(match: Match) {
  const cut = new Set<string>();
  const pinged = new Set<string>();
  const linkOf = (session: string) =>
    session ? { ping: () => pinged.add(session), poll: () => !cut.has(session) && pinged.delete(session) } : undefined;
  const runner = new MatchRunner(match, { linkOf });
  for (const hive of worldOf(match).hives) Object.assign(hive, { releasesAt: NEVER, triesAt: NEVER });
  let now = 0;
  const pass = (ms: number) => {
    for (const end = now + ms; now < end; now += TICK_MS) runner.run(1, now);
  };
  const kill = (name: string) => loseLifeIn(match, name);
  /** The link goes dead, and then the player dies. */
  const dieUnheard = (name: string) => {
    cut.add(name);
    pass(TICK_MS);
    kill(name);
    pass(1500);
  };
  pass(1000);
  return { cut, pass, kill, dieUnheard };
}

const presences = (match: Match) => match.seats.map(({ presence }) => presence);

describe("a silent link", () => {
  it("counts as dropped within 1.5 s, and as back at its next message", () => {
    const match = playing(["AA", "BB"]);
    const { cut, pass } = overLinks(match);
    pass(5000);
    expect(presences(match)).to.deep.equal(["here", "here"]);
    cut.add("BB");
    pass(1480);
    expect([presences(match), playerOf(match, "BB").onMaze]).to.deep.equal([["here", "away"], false]);
    cut.clear();
    pass(TICK_MS);
    expect([presences(match), playerOf(match, "BB").onMaze]).to.deep.equal([["here", "here"], true]);
  });

  for (const game of ["snipes", "classic"]) {
    it(`gives back a life in ${game} Co-op, once a level`, () => {
      const match = playing(["AA", "BB"], { game });
      const { cut, pass, dieUnheard } = overLinks(match);
      const livesAfterDying = () => {
        dieUnheard("BB");
        cut.clear();
        pass(1000);
        return playerOf(match, "BB").lives;
      };
      expect([livesAfterDying(), livesAfterDying()]).to.deep.equal([5, 4]);
      match.world!.level++;
      expect(livesAfterDying()).to.equal(4);
    });

    it(`pauses solo ${game}, and gives back even the last life`, () => {
      const match = playing(["AA"], { game, mode: "versus" });
      playerOf(match, "AA").lives = 1;
      overLinks(match).dieUnheard("AA");
      expect([match.phase, playerOf(match, "AA").lives]).to.deep.equal(["paused", 1]);
    });

    it(`gives nothing back in ${game} Versus`, () => {
      const match = playing(["AA", "BB"], { game, mode: "versus" });
      overLinks(match).dieUnheard("BB");
      expect([playerOf(match, "BB").lives, canRefundLife(match, match.seats[0]!)]).to.deep.equal([4, false]);
    });
  }

  it("gives nothing back for a death that a message followed, and holds up no game over", () => {
    const match = playing(["AA"]);
    const { pass, kill } = overLinks(match);
    playerOf(match, "AA").lives = 1;
    kill("AA");
    pass(3 * TICK_MS);
    expect([match.phase, playerOf(match, "AA").lives]).to.deep.equal(["results", 0]);
  });

  it("is no way to renew a shield", () => {
    const match = playing(["AA"], { capacity: 2 });
    startRound(match, 0);
    calm(worldOf(match));
    const { pass } = overLinks(match);
    const shields = Array.from({ length: 12 }, () => {
      pass(2720);
      drop(match, "AA", 0);
      playTick(match, 0);
      playTick(match, 0);
      admitPlayer(match, visitor("AA"), 0);
      return isShielded(playerOf(match, "AA"), match.world!.tick + 25);
    });
    expect(shields).to.deep.equal([true, ...Array(10).fill(false), true]);
  });

  it("leaves a Snake duel for one on its waiting screen", () => {
    const match = playing(["AA"], { game: "snake", options: { arena: 0 } });
    drop(match, "AA", 0);
    admitPlayer(match, visitor("AA"), 0);
    handleCommand(match, "AA", "resume", 0);
    expect([match.phase, match.world]).to.deep.equal(["waiting", undefined]);
  });
});
