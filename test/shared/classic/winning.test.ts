import { expect } from "chai";
import { classic } from "../../../shared/games/classic/game.ts";

describe("a cleared Classic maze", () => {
  function winners(mode, scores: number[], leaver?: number) {
    const world = classic.rules.create({ mode, level: 1 }, [...scores.keys()], 1);
    for (const player of world.players) player.score = scores[player.seat]!;
    if (leaver !== undefined) classic.rules.removePlayer(world, leaver);
    world.hives = [];
    return classic.standings(world).flatMap(({ seat, hasWon }) => (hasWon ? [seat] : []));
  }

  it("is won in Versus by the best score of those who stayed, or by all who share it", () => {
    expect(winners("versus", [10, 60, 50])).to.eql([1]);
    expect(winners("versus", [10, 60, 50], 1)).to.eql([2]);
    expect(winners("versus", [60, 60, 50])).to.eql([0, 1]);
  });

  it("is won in Co-op by everyone who stayed", () => {
    expect(winners("coop", [10, 60, 50], 1)).to.eql([0, 2]);
  });

  it("is not won by someone who scored nothing", () => {
    expect(winners("coop", [0, 60, 1])).to.eql([1, 2]);
    expect(winners("versus", [0, 0])).to.eql([]);
  });
});
