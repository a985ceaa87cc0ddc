import { expect } from "chai";
import { GAMES } from "../../shared/games/index.ts";
import type { Game } from "../../shared/match/game.ts";

describe("a player who leaves", () => {
  for (const [name, settings] of [
    ["snipes", { mode: "versus", level: 6 }],
    ["classic", { mode: "coop", level: 1, options: { skill: 8 } }],
  ] as const) {
    it(`earns nothing more in ${name}, whatever was in flight`, () => {
      const { rules, bot, standings }: Game = GAMES[name];
      const world = rules.create(settings, [0, 1], 1983);
      const mind = bot.create("hard", 1);
      const scoreIn = (world: any) => standings(world).find(({ seat }) => seat === 0)!.score;
      for (let tick = 1; tick <= 500; tick++) {
        rules.applyInput(world, 0, { ...bot.think(world, 0, mind), tick, lagTicks: 0 });
        rules.step(world);
        if (tick % 5 !== 0) continue;
        const left = structuredClone(world);
        rules.removePlayer(left, 0);
        for (let after = 0; after < 15; after++) rules.step(left);
        expect(scoreIn(left), `leaving at tick ${tick}`).to.equal(scoreIn(world));
      }
      expect(scoreIn(world)).to.be.above(0);
    });
  }
});
