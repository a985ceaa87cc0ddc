import { expect } from "chai";
import { TickClock } from "../../client/net/tick-clock.ts";
import { EventKind, Prize } from "../../shared/games/snipes/rules/world.ts";
import { unpackEvent } from "../../shared/protocol/packing.ts";
import { readTick } from "../../shared/protocol/state.ts";
import { until } from "../support/eventually.ts";
import { drop } from "../support/picture.ts";
import { hosting, TestServer } from "../support/server.ts";

const TICK_MS = 40;

describe("ticks that share a patch", () => {
  const server = TestServer.forEachTest();

  /** How many ticks each of a game's first patches brings. */
  async function strides(choices: { capacity: number; mode?: string; game?: string }): Promise<number[]> {
    const host = await server.open(hosting(choices));
    if (choices.capacity > 1) await server.open({ to: "join", id: host.id });
    const ticks: number[] = [];
    host.onChange = () => host.state.phase === "playing" && ticks.push(readTick(host.state));
    await until(() => ticks.length > 6);
    return [...new Set(ticks.slice(1).map((tick, index) => tick - ticks[index]!))];
  }

  it("are pairs, for one player or a team", async () => {
    expect(await strides({ capacity: 1, mode: "versus" })).to.eql([2]);
    expect(await strides({ capacity: 2, mode: "coop" })).to.eql([2]);
  });

  it("never hold back a rival, or a game with slower ticks", async () => {
    expect(await strides({ capacity: 2, mode: "versus" })).to.eql([1]);
    expect(await strides({ capacity: 1, game: "classic" })).to.eql([1]);
  });

  it("bring the events of both", async () => {
    const session = await server.open(hosting({ capacity: 1 }));
    const world = await server.calmFromStart(session.id);
    const heard: number[][] = [];
    session.onChange = () => heard.push([...session.state.events].map((packed) => unpackEvent(packed).kind));
    // The life is taken in the first tick of a pair, and the volley flies in the second.
    drop(world, Prize.life, world.players[0]!.body.cell);
    Object.assign(world.hives[0]!, { isQueen: true, strikesAt: world.tick + 2 });
    await until(() => heard.some((kinds) => kinds.length > 0));
    expect(heard.find((kinds) => kinds.length > 0)).to.eql([EventKind.pickedUp, EventKind.volley]);
  });

  it("put the others on screen one tick later, never beyond the snapshot, and leave your own time alone", () => {
    const clockAfter = (ticksInPatch: number) => {
      const clock = new TickClock(1000 / TICK_MS);
      for (let tick = ticksInPatch; tick <= 200; tick += ticksInPatch) clock.onPatch(tick, tick * TICK_MS);
      return clock;
    };
    const [single, paired] = [clockAfter(1), clockAfter(2)];
    const justBeforeNext = 202 * TICK_MS - 1;
    expect(Math.floor(paired.interpolatedTick(justBeforeNext))).to.equal(200);
    expect(single.interpolatedTick(justBeforeNext) - paired.interpolatedTick(justBeforeNext)).to.be.closeTo(1, 0.01);
    expect(paired.predictedTick(justBeforeNext)).to.equal(single.predictedTick(justBeforeNext));
  });
});
