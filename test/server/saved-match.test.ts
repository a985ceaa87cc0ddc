import { expect } from "chai";
import { pack, unpack } from "../../server/saves/packing.ts";
import { shapeOf } from "../../server/saves/shape.ts";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { World } from "../../shared/games/snipes/rules/world.ts";
import { admitPlayer, isDeserted } from "../../shared/match/admission.ts";
import { handleCommand } from "../../shared/match/commands.ts";
import { reopen } from "../../shared/match/interruption.ts";
import { createMatch, LIMITS, type Match, people } from "../../shared/match/match.ts";
import { advancePhase, playTick } from "../../shared/match/phases.ts";

const visitor = (initials: string) => ({ initials, session: initials, token: initials, device: initials });

function play(match: Match, ticks: number): Match {
  for (let tick = 0; tick < ticks; tick++) playTick(match, 0);
  return match;
}

function publicGame(game: GameName = "snipes"): Match {
  const match = createMatch(
    GAMES[game],
    { game, ...GAMES[game].setup.publicSettings, capacity: 8, access: "dropIn" },
    LIMITS,
    7,
    0,
  );
  for (const initials of ["AA", "BB"]) admitPlayer(match, visitor(initials), 0);
  advancePhase(match, 0);
  return play(match, 100);
}

describe("a saved match", () => {
  for (const game of Object.keys(GAMES) as GameName[]) {
    it(`of ${game} plays on exactly as it would have, bots included`, () => {
      const match = publicGame(game);
      expect(play(unpack(pack(match))!, 200)).to.deep.equal(play(match, 200));
    });
  }

  it("is not read if its seed now grows another maze", () => {
    const match = publicGame();
    (match.world as World).maze.walls[0]! ^= 1;
    expect(unpack(pack(match))).to.equal(undefined);
  });

  it("has a shape that follows types and enumerations, and not rules, figures or comments", () => {
    const source = [
      "export interface Hive {\n  /** So far. */\n  hits: number;\n}",
      "export const Gun = { plain: 0 } as const;",
      "export const SPEED = 3;",
      "export function step() {\n  return 4;\n}",
    ].join("\n\n");
    const isSameAfter = ([from, to]: string[]) => shapeOf(source.replace(from!, to!)) === shapeOf(source);
    const harmless = ["So far>Until now", "= 3>= 5", "return 4>return 6"].map((edit) => edit.split(">"));
    const breaking = ["hits>wounds", "number>string", "plain: 0>plain: 1"].map((edit) => edit.split(">"));
    expect(harmless.map(isSameAfter)).to.deep.equal([true, true, true]);
    expect(breaking.map(isSameAfter)).to.deep.equal([false, false, false]);
  });

  describe("that is reopened", () => {
    const BACK = 200_000;
    let match: Match;
    const phaseAfter = (ms: number) => {
      advancePhase(match, BACK + ms);
      return match.phase;
    };
    beforeEach(() => {
      match = publicGame();
      reopen(match, LIMITS, 0, BACK);
    });

    it("counts down 3 s once everyone is back, and nobody can cut that short", () => {
      for (const initials of ["AA", "BB", "CC"]) admitPlayer(match, visitor(initials), BACK);
      handleCommand(match, "AA", "resume", BACK);
      expect([0, 2999, 3000].map(phaseAfter)).to.deep.equal(["paused", "paused", "playing"]);
    });

    it("goes on after 10 s without a latecomer, who is off the maze and keeps the seat", () => {
      admitPlayer(match, visitor("AA"), BACK);
      expect([0, 9999, 10_000].map(phaseAfter)).to.deep.equal(["paused", "paused", "playing"]);
      const late = people(match)[1]!;
      expect(late.presence).to.equal("away");
      expect((play(match, 2).world as World).players.find(({ seat }) => seat === late.id)!.onMaze).to.equal(false);
    });

    it("stands still while nobody is back, and is deserted after 2 minutes", () => {
      expect(phaseAfter(119_000)).to.equal("paused");
      expect(isDeserted(match, BACK + 119_000)).to.equal(false);
      phaseAfter(120_000);
      expect(isDeserted(match, BACK + 120_000)).to.equal(true);
    });
  });
});
