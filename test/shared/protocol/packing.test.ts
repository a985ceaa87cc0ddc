import { expect } from "chai";
import fc from "fast-check";
import { bulletAfter } from "../../../shared/games/snipes/rules/bullet.ts";
import { mazeAt } from "../../../shared/games/snipes/rules/levels.ts";
import { Gun } from "../../../shared/games/snipes/rules/world.ts";
import { BULLET_CODEC } from "../../../shared/games/snipes/wire/trajectories.ts";
import { HEADINGS, Heading } from "../../../shared/grid/heading.ts";
import {
  NO_TRAJECTORY,
  packEvent,
  packTrajectory,
  unpackEvent,
  unpackTrajectory,
} from "../../../shared/protocol/packing.ts";
import { MatchState, readTick, writeTick } from "../../../shared/protocol/state.ts";
import { forAll } from "../../support/brawl.ts";

const anyCell = fc.nat(2 ** 15 - 2);
const anyTick = fc.nat(2 ** 31 - 1);

describe("packing", () => {
  it("gives a trajectory back for 256 ticks, from 32 bits", () => {
    const anyTrajectory = fc.record({
      origin: anyCell,
      heading: fc.constantFrom(...HEADINGS),
      start: anyTick,
      tag: fc.nat(63),
    });
    forAll(fc.tuple(anyTrajectory, fc.nat(255)), 500, ([trajectory, age]) => {
      const packed = packTrajectory(trajectory, trajectory.tag);
      expect(packed)
        .to.be.within(-(2 ** 31), 2 ** 31 - 1)
        .and.not.equal(NO_TRAJECTORY);
      expect(unpackTrajectory(packed, trajectory.start + age)).to.deep.equal({ ...trajectory });
    });
  });

  it("tells the plainest trajectory from an empty slot", () => {
    expect(packTrajectory({ origin: 0, heading: Heading.up, start: 0 })).to.not.equal(NO_TRAJECTORY);
  });

  it("gives an event back, from 32 bits", () => {
    forAll(fc.record({ kind: fc.nat(31), cell: anyCell, seat: fc.nat(7), detail: fc.nat(255) }), 500, (event) => {
      expect(packEvent(event)).to.be.within(-(2 ** 31), 2 ** 31 - 1);
      expect(unpackEvent(packEvent(event))).to.deep.equal({ ...event });
    });
  });

  it("refuses what would spill into another field", () => {
    const trajectory = { origin: 0, heading: Heading.up, start: 0 };
    const event = { kind: 0, cell: 0, seat: 0, detail: 0 };
    const bullet = { ...bulletAfter(mazeAt(1, 1), { slot: 0, owner: 0, gun: Gun.plain, trajectory }, 0) };
    const attempts = [
      () => packTrajectory(trajectory, 64),
      () => packTrajectory({ ...trajectory, origin: 32_767 }),
      () => BULLET_CODEC.encode({ ...bullet, gun: 8 as Gun }),
      () => BULLET_CODEC.encode({ ...bullet, owner: 8 }),
      ...[{ kind: 32 }, { seat: 8 }, { detail: 256 }, { detail: -1 }, { detail: 0.5 }, { cell: 65_536 }].map(
        (change) => () => packEvent({ ...event, ...change }),
      ),
    ];
    for (const attempt of attempts) expect(attempt).to.throw(RangeError, "does not fit");
  });

  it("gives a tick back from its two parts", () => {
    const state = new MatchState();
    forAll(anyTick, 200, (tick) => {
      writeTick(state, tick);
      expect(readTick(state)).to.equal(tick);
    });
  });
});
