import { expect } from "chai";
import { IDLE, isDue } from "../../../shared/protocol/input.ts";

const stamped = (tick: number) => ({ ...IDLE, tick, lagTicks: 0 });

describe("an input", () => {
  it("is due at its tick or after it, and waits if it is early", () => {
    expect([0, 99, 100, 101, 150].map((tick) => isDue(stamped(tick), 100))).to.eql([true, true, true, false, false]);
  });

  it("cannot block the queue with a stamp from the far future", () => {
    expect([151, 2 ** 32 - 1].map((tick) => isDue(stamped(tick), 100))).to.eql([true, true]);
  });
});
