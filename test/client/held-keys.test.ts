import { expect } from "chai";
import { HeldKeys } from "../../client/controls/held-keys.ts";
import { PRESETS } from "../../client/controls/keymap.ts";
import { Heading, NONE } from "../../shared/grid/heading.ts";

function holding(...codes: string[]) {
  const keys = new HeldKeys({ reportsReleases: true, now: () => 0 }, PRESETS.Standard);
  for (const code of codes) code.startsWith("-") ? keys.release(code.slice(1)) : keys.press({ code, key: "" });
  return keys.controls;
}

describe("held keys", () => {
  it("move by the keypad and fire by the square of letters, clockwise from up", () => {
    expect([..."89632147"].map((digit) => holding(`Numpad${digit}`).move)).to.deep.equal([0, 1, 2, 3, 4, 5, 6, 7]);
    expect([..."WEDCXZAQS"].map((letter) => holding(`Key${letter}`).fire)).to.deep.equal([0, 1, 2, 3, 4, 5, 6, 7, 4]);
    expect(holding("Numpad5")).to.deep.equal({ move: NONE, fire: NONE });
  });

  it("make a diagonal of two, for moving and firing at once", () => {
    expect(holding("ArrowUp", "KeyX", "ArrowLeft", "KeyD")).to.deep.equal({
      move: Heading.upLeft,
      fire: Heading.downRight,
    });
  });

  it("let the later of two opposites win, until it is released", () => {
    expect(holding("ArrowLeft", "ArrowRight").move).to.equal(Heading.right);
    expect(holding("ArrowLeft", "ArrowRight", "ArrowLeft").move).to.equal(Heading.right);
    expect(holding("ArrowLeft", "ArrowRight", "-ArrowRight").move).to.equal(Heading.left);
  });
});

describe("keys whose releases go unreported", () => {
  it("walk on until another direction or a stop key, and firing does not stop them", () => {
    let now = 0;
    const keys = new HeldKeys({ reportsReleases: false, now: () => now }, PRESETS.Standard);
    const after = (code: string, key = "") => {
      keys.press({ code, key });
      return keys.controls;
    };
    after("ArrowUp");
    expect(after("ArrowLeft")).to.deep.equal({ move: Heading.left, fire: NONE });
    expect(after("KeyD")).to.deep.equal({ move: Heading.left, fire: Heading.right });
    now = 5000;
    expect(keys.controls).to.deep.equal({ move: Heading.left, fire: NONE });
    expect(after("Period", ".").move).to.equal(NONE);
  });
});
