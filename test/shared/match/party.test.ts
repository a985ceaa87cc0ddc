import { expect } from "chai";
import fc from "fast-check";
import { GAME_NAMES, GAMES } from "../../../shared/games/index.ts";
import { creditShot } from "../../../shared/games/maze/player.ts";
import { TICK_RATE as SNAKE_TICKS, type World as SnakeWorld } from "../../../shared/games/snake/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import { admitPlayer, admitSpectator, drop, isDeserted, leave } from "../../../shared/match/admission.ts";
import { decodeChoice } from "../../../shared/match/choice.ts";
import { handleCommand } from "../../../shared/match/commands.ts";
import { reopen } from "../../../shared/match/interruption.ts";
import {
  comingSettings,
  createMatch,
  isUnderway,
  LIMITS,
  type Match,
  people,
  seatOf,
  standingAt,
} from "../../../shared/match/match.ts";
import { advancePhase, playTick } from "../../../shared/match/phases.ts";
import { publishMatch } from "../../../shared/match/publish.ts";
import { playersOf } from "../../../shared/match/seats.ts";
import { applySummary, type Summary, summarize } from "../../../shared/match/summary.ts";
import { CHOICES, type Choice, COMMANDS, type Command, MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import { MatchState } from "../../../shared/protocol/state.ts";
import { forAll } from "../../support/brawl.ts";
import {
  choiceOf,
  DUEL,
  finish,
  loseLifeIn,
  matchOf,
  namesIn,
  playerOf,
  playing,
  visitor,
  worldOf,
} from "../../support/match.ts";

function send(match: Match, who: string, command: Command, argument?: Choice | number[]): void {
  handleCommand(match, who, command, 0, argument);
  advancePhase(match, 0);
}

const join = (match: Match, initials: string, changes = {}) => admitPlayer(match, visitor(initials, changes), 0);
const playersIn = (match: Match) =>
  playersOf(match)
    .map(({ name }) => name)
    .sort()
    .join(" ");
const tallyOf = (match: Match) =>
  Object.fromEntries(match.guests.filter(({ wins }) => wins).map(({ name, wins }) => [name, wins]));

function wonBy(name: string, people = ["AA", "BB"]): Match {
  const match = playing(people, { mode: "versus" });
  playerOf(match, name).score = 100;
  finish(match);
  return match;
}

function duel(people = ["AA", "BB"]): Match {
  const match = matchOf(people);
  send(match, "AA", "choose", choiceOf(DUEL));
  for (const name of people) send(match, name, "ready");
  return match;
}

describe("the host", () => {
  it("changes the game on the waiting screen, and the countdown starts again", () => {
    const match = matchOf(["AA", "BB"]);
    const choice = choiceOf({ game: "classic", options: { skill: 9 }, bots: 2, strength: "hard" });
    send(match, "BB", "choose", choice);
    expect(match.game.name).to.equal("snipes");
    handleCommand(match, "AA", "choose", 50_000, choice);
    expect([match.game.name, match.settings.options, match.deadline]).to.deep.equal(["classic", { skill: 9 }, 110_000]);
    expect(namesIn(match)).to.equal("AA BB b1 b2");
  });

  it("chooses on the results, which stay, and asks everyone again", () => {
    const match = wonBy("BB");
    admitSpectator(match, visitor("TV"));
    send(match, "BB", "ready");
    send(match, "AA", "choose", choiceOf({ game: "classic" }));
    send(match, "AA", "ready");
    expect([match.phase, match.game.name]).to.deep.equal(["results", "snipes"]);
    send(match, "BB", "ready");
    expect([match.phase, match.game.name, playersIn(match), match.spectators.length]).to.deep.equal([
      "playing",
      "classic",
      "AA BB",
      1,
    ]);
  });

  it("cannot choose during a round, nor for a solo game", () => {
    const [underway, solo] = [playing(["AA", "BB"]), playing(["AA"])];
    finish(solo);
    for (const match of [underway, solo]) {
      send(match, "AA", "choose", choiceOf(DUEL));
      expect(match.next).to.equal(undefined);
    }
  });

  it("ends a round, starts without the stragglers, and hands over", () => {
    const match = playing(["AA", "BB"]);
    send(match, "BB", "end");
    expect(match.phase).to.equal("playing");
    send(match, "AA", "end");
    send(match, "AA", "handOver", 1);
    send(match, "AA", "start");
    expect(match.phase).to.equal("results");
    send(match, "BB", "start");
    expect(match.round).to.equal(2);
  });

  it("locks out strangers, but nobody who has had a seat", () => {
    const match = matchOf(["AA", "BB"]);
    send(match, "AA", "lock", true);
    leave(match, "BB", 0);
    expect([join(match, "CC"), join(match, "BB")]).to.deep.equal(["locked", undefined]);
    send(match, "AA", "lock", false);
    expect(join(match, "CC")).to.equal(undefined);
  });

  for (const [how, go] of Object.entries({
    hidden: (match: Match) => send(match, "AA", "hide", true),
    away: (match: Match) => drop(match, "AA", 0),
  })) {
    it(`stops the countdown while ${how}`, () => {
      const match = matchOf(["AA", "BB"]);
      go(match);
      advancePhase(match, 50_000);
      admitPlayer(match, visitor("AA", { session: "back" }), 50_000);
      advancePhase(match, 109_999);
      expect(match.phase).to.equal("waiting");
      advancePhase(match, 110_000);
      expect(match.phase).to.equal("playing");
    });
  }
});

describe("the tally", () => {
  it("counts the best score of Versus, and nothing in Co-op or at a score of nothing", () => {
    const [coop, blank] = [playing(["AA", "BB"]), playing(["AA", "BB"], { mode: "versus" })];
    playerOf(coop, "BB").score = 100;
    for (const match of [coop, blank]) finish(match);
    expect([wonBy("BB"), coop, blank].map(tallyOf)).to.deep.equal([{ BB: 1 }, {}, {}]);
  });

  it("keeps a winner's name and colour for them, whoever comes meanwhile", () => {
    const match = wonBy("BB", ["AA", "BB", "CC"]);
    for (const name of ["BB", "CC"]) leave(match, name, 0);
    send(match, "AA", "start");
    join(match, "XX", { initials: "CC" });
    leave(match, "XX", 0);
    join(match, "YY", { initials: "BB" });
    join(match, "BB");
    expect([seatOf(match, "YY")?.name, seatOf(match, "BB")?.name]).to.deep.equal(["B2", "BB"]);
    playerOf(match, "BB").score = 100;
    finish(match);
    expect(tallyOf(match)).to.deep.equal({ BB: 2 });
  });

  it("gives one who steps out of the results the same line in them", () => {
    const match = wonBy("BB");
    leave(match, "BB", 0);
    join(match, "BB");
    expect(seatOf(match, "BB")).to.include({ id: 1, name: "BB", colour: 1, hasWon: true });
  });

  it("gives nothing to a host who removes the rival, or cuts a duel short", () => {
    const [removed, cut, versus] = [duel(), duel(), playing(["AA", "BB"], { mode: "versus" })];
    playerOf(versus, "AA").score = 100;
    (cut.world as SnakeWorld).snakes[0]!.fruit = 3;
    for (const match of [removed, versus]) send(match, "AA", "remove", 1);
    playTick(removed, 0);
    for (const match of [cut, versus]) send(match, "AA", "end");
    for (const match of [removed, cut, versus]) expect([match.phase, tallyOf(match)]).to.deep.equal(["results", {}]);
  });

  it("counts a hosted arena, which ends on its clock, as the public one never does", () => {
    const hosted = playing(["AA", "BB"], { game: "snake", mode: "versus", options: { minutes: 1 } });
    const open = matchOf(["AA"], { game: "snake", ...GAMES.snake.setup.publicSettings, access: "dropIn" });
    for (const match of [hosted, open]) {
      const world = Object.assign(match.world as SnakeWorld, { tick: 10 * 60 * SNAKE_TICKS });
      world.snakes.at(-1)!.fruit = 9;
      playTick(match, 0);
    }
    expect([hosted.phase, tallyOf(hosted), open.phase]).to.deep.equal(["results", { BB: 1 }, "playing"]);
  });
});

describe("a latecomer", () => {
  function late(game: string, mode = "coop"): Match {
    const match = matchOf(["AA"], { game, mode });
    send(match, "AA", "start");
    join(match, "BB");
    return match;
  }

  it("plays at once in Snipes, beside the others, and in the arena", () => {
    const match = late("snipes");
    const [host, guest] = worldOf(match).players;
    expect(distance(worldOf(match).maze, host!.body.cell, guest!.body.cell)).to.be.below(20);
    expect(playersIn(late("snake", "versus"))).to.contain("BB");
  });

  it("waits for Classic's next round, through a reload, and holds nobody up", () => {
    const match = late("classic");
    drop(match, "BB", 0);
    join(match, "BB", { session: "reloaded" });
    expect(playersIn(match)).to.equal("AA");
    finish(match);
    send(match, "AA", "ready");
    expect([match.round, playersIn(match)]).to.deep.equal([2, "AA BB"]);
  });

  it("does not start the next round alone while the host reloads", () => {
    const match = late("classic");
    finish(match);
    drop(match, "AA", 0);
    advancePhase(match, 0);
    expect(match.phase).to.equal("results");
  });
});

describe("duels", () => {
  it("are played in turns by a larger party", () => {
    const match = duel(["AA", "BB", "CC"]);
    const pairs = [1, 2, 3, 4].map(() => {
      const pair = playersIn(match);
      send(match, "AA", "end");
      send(match, "AA", "start");
      return pair;
    });
    expect(pairs).to.deep.equal(["AA BB", "BB CC", "AA CC", "AA BB"]);
  });

  it("wait for the Ready of one who reloads", () => {
    const match = matchOf(["AA", "BB"], DUEL);
    send(match, "AA", "ready");
    drop(match, "BB", 0);
    advancePhase(match, 1000);
    expect(match.phase).to.equal("waiting");
  });

  it("go back to the waiting screen, and take no bot, when the rival has left", () => {
    const match = duel();
    send(match, "AA", "end");
    leave(match, "BB", 0);
    send(match, "AA", "ready");
    expect([match.phase, namesIn(match)]).to.deep.equal(["waiting", "AA"]);
  });
});

describe("leaving", () => {
  for (const game of ["snipes", "classic"]) {
    it(`${game} keeps the seat, score, lives and victims for the round`, () => {
      const match = playing(["AA", "BB"], { game, mode: "versus" });
      const player = Object.assign(playerOf(match, "BB"), { lives: 2 });
      creditShot(player, playerOf(match, "AA"), 75);
      leave(match, "BB", 0);
      advancePhase(match, 600_000);
      join(match, "BB", { token: "a new tab" });
      expect(playerOf(match, "BB")).to.deep.include({ seat: 1, lives: 2, score: 75, victims: player.victims });
    });
  }

  it("decides no duel, and ends no round, before the seat's time is up", () => {
    const last = playing(["AA", "BB"]);
    Object.assign(playerOf(last, "AA"), { lives: 0, onMaze: false });
    for (const match of [duel(), last]) {
      leave(match, "BB", 0);
      playTick(match, 0);
      expect(match.phase).to.equal("playing");
      advancePhase(match, 60_000);
      playTick(match, 60_000);
      expect(match.phase).to.equal("results");
    }
  });

  it("gives back no life, as a dead connection would", () => {
    const match = playing(["AA"]);
    match.seats[0]!.heardAt = 0;
    playTick(match, 0);
    loseLifeIn(match, "AA");
    leave(match, "AA", 0);
    expect([match.phase, playerOf(match, "AA").lives]).to.deep.equal(["paused", 4]);
  });
});

describe("a lone idle player", () => {
  it("pauses Quick Play, which the next visitor sets going", () => {
    const match = matchOf(["AA"], { access: "dropIn" });
    advancePhase(match, 120_000);
    expect([match.phase, isDeserted(match, 120_000)]).to.deep.equal(["paused", false]);
    admitPlayer(match, visitor("BB"), 120_000);
    expect(match.phase).to.equal("playing");
  });
});

describe("quick chat", () => {
  it("allows three set phrases in six seconds", () => {
    const match = playing(["AA", "BB"]);
    const say = (phrase: number, now: number) => {
      handleCommand(match, "BB", "say", now, phrase);
      return seatOf(match, "BB")!.chat.count;
    };
    expect([say(8, 0), say(0, 0), say(1, 1), say(2, 2), say(3, 5999), say(4, 6000)]).to.deep.equal([0, 1, 2, 3, 3, 4]);
  });
});

describe("any evening", () => {
  const NAMES = [..."ABCDEFGHIJ"];
  const bytes = fc.array(fc.oneof(fc.nat(3), fc.nat(9), fc.nat(255)), { maxLength: 12 });
  const validChoice = fc.record({
    game: fc.constantFrom(...GAME_NAMES),
    options: fc.record({ arena: fc.nat(1) }),
    capacity: fc.nat(9),
    bots: fc.nat(9),
  });
  const step = fc.record({
    who: fc.constantFrom(...NAMES),
    isHost: fc.boolean(),
    what: fc.constantFrom(
      ...COMMANDS,
      "choose",
      "start",
      "end",
      "join",
      "join",
      "join",
      "join",
      "leave",
      "drop",
      "wait",
      "crash",
    ),
    bytes: fc.oneof(bytes, validChoice.map(choiceOf)),
  });

  it("keeps its seats, names and colours apart, whatever is sent and whenever it is restored", () => {
    forAll(fc.array(step, { minLength: 40, maxLength: 80 }), 60, (steps) => {
      let match = matchOf([]);
      let now = 0;
      for (const { who, isHost, what, bytes } of steps) {
        const session = (isHost && people(match).find(({ id }) => id === match.host)?.session) || who;
        if (what === "join") admitPlayer(match, visitor(who, { initials: "JB" }), now);
        else if (what === "leave") leave(match, who, now);
        else if (what === "drop") drop(match, who, now);
        else if (what === "wait") now += 40_000;
        else if (what === "crash") match = restored(match, now);
        else handleCommand(match, session, what, now, bytes);
        advancePhase(match, now);
        playTick(match, now);
        publishMatch(match, new MatchState(), now);

        const { seats, settings } = match;
        const areDistinct = (values: unknown[]) => new Set(values).size === values.length;
        expect(
          areDistinct(seats.map(({ id }) => id)) && areDistinct(seats.map(({ name }) => name)),
          "IDs and names",
        ).to.equal(true);
        expect(
          areDistinct(people(match).map(({ colour }) => colour)) &&
            areDistinct(playersOf(match).map(({ colour }) => colour)),
          "colours",
        ).to.equal(true);
        for (const { id, name } of seats) expect([CHOICES.includes(id), name.length]).to.deep.equal([true, 2]);
        expect(people(match).length).to.be.at.most(comingSettings(match).capacity);
        expect(playersOf(match).length).to.be.at.most(Math.min(settings.capacity, MAX_PLAYERS));
        if (people(match).length > 0) expect(people(match).map(({ id }) => id)).to.include(match.host);
        if (isUnderway(match))
          for (const seat of playersOf(match)) expect(standingAt(match, seat)).not.to.equal(undefined);
      }
    });
  });

  function restored(match: Match, now: number): Match {
    const summary: Summary = JSON.parse(JSON.stringify(summarize(match)));
    const copy = createMatch(GAMES, summary.settings, LIMITS, 1, now);
    applySummary(copy, summary, now);
    reopen(copy, LIMITS, now, now);
    return copy;
  }
});

describe("bytes that no client sends", () => {
  const valid = choiceOf({ game: "snake", options: { speed: 5 } });

  it("choose nothing", () => {
    expect(decodeChoice(GAMES, valid)).to.include({ game: "snake" });
    // A game, a mode, a level, a strength and an option that are out of range.
    const wrong = [0, 1, 2, 5, 6].map((index) => valid.with(index, 200));
    for (const bytes of [[], valid.slice(0, -1), ...wrong]) expect(decodeChoice(GAMES, bytes)).to.equal(undefined);
  });

  it("name nobody, and a solo result is named once", () => {
    const [solo, party] = [playing(["AA"]), wonBy("AA")];
    finish(solo);
    for (const text of ["", "J", "jb", "JBX", "JB\n", "\x1b[", "ÉÉ", "KT", "ZZ"])
      for (const match of [solo, party]) send(match, "AA", "rename", [...Buffer.from(text, "latin1")]);
    expect([namesIn(solo), namesIn(party)]).to.deep.equal(["KT", "AA BB"]);
  });
});
