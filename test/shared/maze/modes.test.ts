import { expect } from "chai";
import { MODES as CLASSIC_MODES } from "../../../shared/games/classic/world.ts";
import { coop } from "../../../shared/games/maze/coop.ts";
import type { MazeMode } from "../../../shared/games/maze/mode.ts";
import { versus } from "../../../shared/games/maze/versus.ts";
import { MODES as SNIPES_MODES } from "../../../shared/games/snipes/modes/index.ts";
import { withLevels } from "../../../shared/games/snipes/modes/with-levels.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import * as classic from "../../support/classic.ts";
import { worldFrom } from "../../support/picture.ts";
import { hold, play } from "../../support/play.ts";

/** Whether seat 0's bullet costs seat 1 a life, in Snipes and in Classic. */
function hurts(mode: MazeMode): boolean[] {
  // Under a new name, so that a rule which compares names gets the wrong answer.
  SNIPES_MODES.renamed = withLevels(mode);
  CLASSIC_MODES.renamed = mode;
  const inSnipes = worldFrom("ÔÔ....ÔÔ\n◄►....◄►\n00....11", { mode: "renamed" });
  hold(inSnipes, { fire: Heading.right });
  play(inSnipes, 5);
  const inClassic = classic.worldFrom("ôô....11 ◄►....◄►", "A1", "renamed");
  classic.fireOnce(inClassic, Heading.right);
  classic.play(inClassic, 8);
  return [inSnipes, inClassic].map(({ players }) => players[1]!.lives < players[0]!.lives);
}

describe("a mode decides who is hostile, in both maze games:", () => {
  afterEach(() => {
    delete SNIPES_MODES.renamed;
    delete CLASSIC_MODES.renamed;
  });

  it("everyone else in Versus", () => expect(hurts(versus)).to.eql([true, true]));

  it("nobody in Co-op", () => expect(hurts(coop)).to.eql([false, false]));

  it("seat by seat, as teams would", () => {
    expect(hurts({ ...versus, isHostile: (seat, other) => seat >> 1 !== other >> 1 })).to.eql([false, false]);
  });
});
