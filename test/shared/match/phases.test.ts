import { expect } from "chai";
import { Heading, NONE } from "../../../shared/grid/heading.ts";
import { admitPlayer, admitSpectator, isDeserted, leave } from "../../../shared/match/admission.ts";
import { handleCommand } from "../../../shared/match/commands.ts";
import { takeInput } from "../../../shared/match/inputs.ts";
import { advancePhase, playTick } from "../../../shared/match/phases.ts";
import { finish, matchOf, playing, visitor, worldOf } from "../../support/match.ts";

describe("a match", () => {
  it("starts when it is full", () => {
    const match = matchOf(["AA", "BB"], { capacity: 3 });
    expect(match.phase).to.equal("waiting");
    admitPlayer(match, visitor("CC"), 0);
    advancePhase(match, 0);
    expect(match.phase).to.equal("playing");
  });

  it("starts after 60 seconds with those who came", () => {
    const match = matchOf(["AA", "BB"], { capacity: 3 });
    advancePhase(match, 59_999);
    expect(match.phase).to.equal("waiting");
    advancePhase(match, 60_000);
    expect(worldOf(match).players).to.have.length(2);
  });

  it("lets the host alone start early or add a minute", () => {
    const match = matchOf(["AA", "BB"], { capacity: 3 });
    handleCommand(match, "BB", "start", 0);
    handleCommand(match, "BB", "extend", 0);
    expect(match).to.include({ phase: "waiting", deadline: 60_000 });
    handleCommand(match, "AA", "extend", 0);
    expect(match.deadline).to.equal(120_000);
    handleCommand(match, "AA", "start", 0);
    expect(match.phase).to.equal("playing");
  });

  it("never waits more than ten minutes ahead", () => {
    const match = matchOf(["AA"], { capacity: 2 });
    for (let i = 0; i < 99; i++) handleCommand(match, "AA", "extend", 0);
    expect(match.deadline).to.equal(600_000);
  });

  it("refuses players, and not spectators, once it is full", () => {
    const full = playing(["AA", "BB"]);

    expect(admitPlayer(full, visitor("CC"), 0)).to.equal("full");

    expect(admitSpectator(full, visitor("CC"))).to.equal(undefined);
    expect(full.seats).to.have.length(2);
  });

  it("pauses for the host alone, and then nothing moves", () => {
    const match = playing(["AA", "BB"]);
    handleCommand(match, "BB", "pause", 0);
    expect(match.phase).to.equal("playing");
    handleCommand(match, "AA", "pause", 0);
    handleCommand(match, "BB", "resume", 0);
    playTick(match, 0);
    expect(match.phase).to.equal("paused");
    expect(worldOf(match).tick).to.equal(0);
  });

  it("takes no command from a spectator", () => {
    const match = playing(["AA"]);
    admitSpectator(match, visitor("SS"));
    handleCommand(match, "SS", "pause", 0);
    expect(match.phase).to.equal("playing");
  });

  it("lets go of keys that are not repeated within a second", () => {
    const match = playing(["AA"]);
    takeInput(match, match.seats[0]!, { tick: 1, move: Heading.up, fire: NONE, lagTicks: 0 }, 0);
    for (let i = 0; i < 25; i++) playTick(match, 0);
    expect(worldOf(match).players[0]!.input.move).to.equal(Heading.up);
    playTick(match, 0);
    expect(worldOf(match).players[0]!.input.move).to.equal(NONE);
  });

  it("has a rematch from a clean state once all who remain are ready", () => {
    const match = playing(["AA", "BB", "CC"], { level: 3 });
    admitSpectator(match, visitor("SS"));
    worldOf(match).players[0]!.score = 900;
    finish(match);
    handleCommand(match, "AA", "ready", 0);
    handleCommand(match, "BB", "ready", 0);
    advancePhase(match, 0);
    expect(match.phase).to.equal("results");
    leave(match, "CC", 0);
    advancePhase(match, 0);
    expect(match).to.include({ phase: "playing", round: 2 });
    expect(worldOf(match)).to.include({ tick: 0, level: 3 });
    expect(worldOf(match).players.map(({ lives, score }) => [lives, score])).to.deep.equal([
      [5, 0],
      [5, 0],
    ]);
  });

  it("is deserted when only spectators are left", () => {
    const match = playing(["AA"]);
    admitSpectator(match, visitor("SS"));
    expect(isDeserted(match, 0)).to.equal(false);
    leave(match, "AA", 0);
    expect(isDeserted(match, 0)).to.equal(true);
  });

  it("is plain data: a copy plays on exactly as the original", () => {
    const match = playing(["AA", "BB"]);
    const copy = {
      ...structuredClone({ ...match, games: undefined, game: undefined }),
      games: match.games,
      game: match.game,
    };
    for (let i = 0; i < 200; i++) for (const each of [match, copy]) playTick(each, 0);
    expect(copy).to.deep.equal(match);
  });
});
