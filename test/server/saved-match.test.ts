import { expect } from "chai";
import { exactSave, loadMatch, type Save } from "../../server/saves/save.ts";
import { GAME_NAMES, GAMES, type GameName } from "../../shared/games/index.ts";
import { LEVEL } from "../../shared/games/snipes/rules/tuning.ts";
import type { World } from "../../shared/games/snipes/rules/world.ts";
import { admitPlayer, isDeserted } from "../../shared/match/admission.ts";
import { handleCommand } from "../../shared/match/commands.ts";
import { releaseKeys } from "../../shared/match/inputs.ts";
import { reopen } from "../../shared/match/interruption.ts";
import { createMatch, LIMITS, type Match, people, standingAt, takenSeats } from "../../shared/match/match.ts";
import { advancePhase, playTick } from "../../shared/match/phases.ts";
import { summarize } from "../../shared/match/summary.ts";
import { playing, worldOf } from "../support/match.ts";
import { destroyEnemies } from "../support/play.ts";

const visitor = (initials: string) => ({ initials, session: initials, token: initials, device: initials });

function play(match: Match, ticks: number): Match {
  for (let tick = 0; tick < ticks; tick++) playTick(match, 0);
  return match;
}

function publicGame(game: GameName = "snipes"): Match {
  const match = createMatch(
    GAMES,
    { game, ...GAMES[game].setup.publicSettings, capacity: 8, access: "dropIn" },
    LIMITS,
    7,
    0,
  );
  for (const initials of ["AA", "BB"]) admitPlayer(match, visitor(initials), 0);
  advancePhase(match, 0);
  return play(match, 100);
}

const stored = (save: Save): Save => JSON.parse(JSON.stringify(save));
const figuresOf = (match: Match) =>
  takenSeats(match).map((seat) => {
    const { score, lives, stats } = standingAt(match, seat)!;
    return [seat.id, seat.name, seat.token, seat.bot?.strength, seat.participation.key, score, lives, stats];
  });

/** Everyone comes back, and the countdown passes. */
function resume(match: Match): Match {
  for (const seat of people(match)) admitPlayer(match, visitor(seat.initials), 0);
  for (const now of [0, 3000]) advancePhase(match, now);
  return match;
}

describe("a saved match", () => {
  for (const game of GAME_NAMES) {
    it(`of ${game} plays on exactly as it would have in the same release, bots included`, () => {
      const match = publicGame(game);
      const loaded = resume(loadMatch(stored(exactSave(match, "one", 0)), "one", LIMITS, 0));
      for (const seat of people(match)) releaseKeys(match, seat);
      expect(play(loaded, 200).world).to.deep.equal(play(match, 200).world);
    });

    it(`of ${game} starts its level again in another release, with the same seats, scores and lives`, () => {
      const match = publicGame(game);
      while (match.game.standings(match.world!).every(({ score }) => score === 0)) play(match, 1);
      const loaded = loadMatch(stored(exactSave(match, "one", 0)), "two", LIMITS, 0);
      expect(loaded.world).to.include({ tick: 0, level: match.world!.level });
      expect(figuresOf(loaded)).to.deep.equal(figuresOf(match));
      expect(play(resume(loaded), 100).world!.tick).to.equal(100);
    });
  }

  it("goes on from its summary if the exact part is damaged", () => {
    const match = publicGame();
    const loaded = loadMatch({ summary: summarize(match), exact: { release: "one", data: "AAAA" } }, "one", LIMITS, 0);
    expect(figuresOf(loaded)).to.deep.equal(figuresOf(match));
  });

  it("goes on in the maze that follows a cleared level, so no bonus is paid twice and a daily maze is the day's", () => {
    const match = playing(["AA"], { day: "2027-01-02" });
    destroyEnemies(worldOf(match));
    const loaded = loadMatch({ summary: summarize(play(match, 1)) }, "one", LIMITS, 0);
    play(match, LEVEL.restTicks);
    expect([worldOf(loaded).level, worldOf(loaded).maze]).to.deep.equal([2, worldOf(match).maze]);
    expect(figuresOf(loaded)).to.deep.equal(figuresOf(match));
  });

  it("gives a newcomer no key that the lost process may have given out", () => {
    const save = stored({ summary: summarize(publicGame()) });
    const keys = [1, 2].map(() => {
      const match = loadMatch(save, "one", LIMITS, 0);
      admitPlayer(match, visitor("CC"), 0);
      return people(match)[2]!.participation.key;
    });
    expect(keys[0]).to.not.equal(keys[1]);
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
