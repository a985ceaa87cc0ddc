import { expect } from "chai";
import { TickClock } from "../../client/net/tick-clock.ts";
import { playTick } from "../../shared/match/phases.ts";
import { canWait } from "../../shared/match/publish.ts";
import { Happening } from "../../shared/snipes/world.ts";
import { finish, playing } from "../support/match.ts";

const TICK_MS = 40;

describe("ticks that share a patch", () => {
  const waits = (match, events = []) =>
    Array.from({ length: 4 }, () => {
      playTick(match, 0);
      return canWait(match, events);
    });
  const EVERY_SECOND = [true, false, true, false];
  const NONE = [false, false, false, false];

  it("are pairs, for one player or a team", () => {
    expect(waits(playing(["AA"], { mode: "versus" }))).to.eql(EVERY_SECOND);
    expect(waits(playing(["AA", "BB"], { mode: "coop" }))).to.eql(EVERY_SECOND);
  });

  it("never hold back a rival, an event, the end of a game, or a game with slower ticks", () => {
    expect(waits(playing(["AA", "BB"], { mode: "versus" }))).to.eql(NONE);
    expect(waits(playing(["AA"]), [{ kind: Happening.snipeShot, cell: 0, seat: 0, detail: 0 }])).to.eql(NONE);
    const ended = playing(["AA"]);
    finish(ended);
    expect(waits(ended)).to.eql(NONE);
    expect(waits(playing(["AA"], { game: "classic", options: { skill: 0 } }))).to.eql(NONE);
  });

  it("put the others on screen one tick later, never beyond what is known, and leave your own time alone", () => {
    const clockAfter = (ticksInPatch: number) => {
      const clock = new TickClock(1000 / TICK_MS);
      for (let tick = ticksInPatch; tick <= 200; tick += ticksInPatch) clock.heard(tick, tick * TICK_MS);
      return clock;
    };
    const [single, paired] = [clockAfter(1), clockAfter(2)];
    const justBeforeNext = 202 * TICK_MS - 1;
    expect(Math.floor(paired.seen(justBeforeNext))).to.equal(200);
    expect(single.seen(justBeforeNext) - paired.seen(justBeforeNext)).to.be.closeTo(1, 0.01);
    expect(paired.ahead(justBeforeNext)).to.equal(single.ahead(justBeforeNext));
  });
});
