import { expect } from "chai";
import { classic } from "../../../shared/games/classic/game.ts";
import { SPAWNING as CLASSIC_SPAWNING } from "../../../shared/games/classic/placement.ts";
import type { MazeArena } from "../../../shared/games/maze/player.ts";
import { spawningIn } from "../../../shared/games/snipes/create.ts";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import type { Game } from "../../../shared/match/game.ts";

for (const [game, { lingerTicks, downTicks }] of [
  [snipes, spawningIn(modeOf({ mode: "versus" }))],
  [classic, CLASSIC_SPAWNING],
] as const) {
  const { rules } = game as Game<MazeArena>;

  /** A game of two, in which seat 0 has just lost its connection. */
  function afterDrop(mode: string) {
    const world = rules.create({ mode, level: 1 }, [0, 1], 1);
    rules.setAway(world, 0, true);
    const play = (ticks: number) => {
      for (let tick = 0; tick < ticks; tick++) rules.step(world);
    };
    return { world, player: world.players[0]!, other: world.players[1]!, play };
  }

  describe(`a dropped player in ${game.name}`, () => {
    it("leaves the maze at once in Co-op, and returns to the same cell with the same lives", () => {
      const { world, player, play } = afterDrop("coop");
      const { body, lives } = player;
      play(1);
      expect(player.onMaze).to.equal(false);
      play(downTicks);
      expect(player.onMaze).to.equal(false);
      rules.setAway(world, 0, false);
      expect(player).to.deep.include({ onMaze: true, body, lives });
    });

    it("stays a target for a while in Versus", () => {
      const { player, play } = afterDrop("versus");
      play(lingerTicks - 1);
      expect(player.onMaze).to.equal(true);
      play(1);
      expect(player.onMaze).to.equal(false);
    });

    it("gains no new spawn by returning within that while", () => {
      const { world, player, play } = afterDrop("versus");
      play(lingerTicks - 1);
      rules.setAway(world, 0, false);
      play(2);
      expect(player).to.include({ onMaze: true, since: 0 });
    });

    it("returns elsewhere if the cell is taken", () => {
      const { world, player, other, play } = afterDrop("coop");
      play(1);
      other.body = player.body;
      rules.setAway(world, 0, false);
      expect(player.onMaze).to.equal(true);
      expect(player.body.cell).to.not.equal(other.body.cell);
    });

    it("stays off the maze with no lives left", () => {
      const { world, player, play } = afterDrop("coop");
      play(1);
      player.lives = 0;
      rules.setAway(world, 0, false);
      expect(player.onMaze).to.equal(false);
    });
  });
}
