import { expect } from "chai";
import fc from "fast-check";
import { HEADINGS, Heading } from "../../../shared/grid/heading.ts";
import { packEvent, unpackEvent } from "../../../shared/protocol/event.ts";
import { MatchState, readTick, writeTick } from "../../../shared/protocol/state.ts";
import { NO_TRAJECTORY, packTrajectory, unpackTrajectory } from "../../../shared/protocol/trajectory.ts";
import { forAll } from "../../support/brawl.ts";

const anyCell = fc.nat(320 * 112 - 1);
const anyTick = fc.nat(2 ** 31 - 1);

describe("packing", () => {
  it("gives a trajectory back for 256 ticks, from 32 bits", () => {
    const anyTrajectory = fc.record({
      origin: anyCell,
      heading: fc.constantFrom(...HEADINGS),
      start: anyTick,
      tag: fc.nat(31),
    });
    forAll(fc.tuple(anyTrajectory, fc.nat(255)), 500, ([trajectory, age]) => {
      expect(packTrajectory(trajectory)).to.be.within(1, 2 ** 32 - 1);
      expect(unpackTrajectory(packTrajectory(trajectory), trajectory.start + age)).to.deep.equal({ ...trajectory });
    });
  });

  it("tells the plainest trajectory from an empty slot", () => {
    expect(packTrajectory({ origin: 0, heading: Heading.up, start: 0, tag: 0 })).to.not.equal(NO_TRAJECTORY);
  });

  it("gives an event back, from 32 bits", () => {
    forAll(fc.record({ kind: fc.nat(31), cell: anyCell, seat: fc.nat(7), detail: fc.nat(255) }), 500, (event) => {
      expect(packEvent(event)).to.be.within(0, 2 ** 32 - 1);
      expect(unpackEvent(packEvent(event))).to.deep.equal({ ...event });
    });
  });

  it("gives a tick back from its two parts", () => {
    const state = new MatchState();
    forAll(anyTick, 200, (tick) => {
      writeTick(state, tick);
      expect(readTick(state)).to.equal(tick);
    });
  });
});
