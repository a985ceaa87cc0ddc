import { expect } from "chai";
import { HeldKeys } from "../../client/controls/held-keys.ts";
import { PRESETS } from "../../client/controls/keymap.ts";
import { classicClient } from "../../client/games/classic/game.ts";
import { Predictor } from "../../client/net/predictor.ts";
import { classic } from "../../shared/games/classic/game.ts";
import type { World } from "../../shared/games/classic/world.ts";
import { EventKind } from "../../shared/games/classic/world.ts";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import type { Game } from "../../shared/match/game.ts";
import { MatchRunner } from "../../shared/match/runner.ts";
import { IDLE } from "../../shared/protocol/input.ts";
import { packEvent } from "../../shared/protocol/packing.ts";
import { MatchState, writeTick } from "../../shared/protocol/state.ts";
import { fireOnce, play, worldFrom } from "../support/classic.ts";
import { until } from "../support/eventually.ts";
import { Person } from "../support/headless.ts";
import { playing } from "../support/match.ts";
import { TestServer } from "../support/server.ts";

describe("Classic's client", () => {
  const server = TestServer.forEachTest();
  const worldOf = async (person: Person) => server.world(await person.gameId()) as unknown as World;

  it("says what a code turns on as it is typed, and explains one that is not", async () => {
    const person = new Person(server.url, { cols: 40, rows: 20 });
    person.press("g", "c", "5");
    await person.sees("Now a letter");
    person.press("m");
    expect(await person.sees("Electric walls")).to.contain("5 hives, up to 60 snipes, 5 lives");
    person.press("z", "0", "Enter");
    await person.sees("never 0");
    person.press("9", "z", "Enter");
    await person.sees(/Skill Z9 +Lives 2 +Score 0.*\n Hives 10\/10/);
    await new Person(server.url, { path: "/play/classic?skill=55" }).sees("one letter and one digit");
  });

  it("is centred at 40 by 25 in a terminal until V widens it, and there Space toggles running", async () => {
    const person = new Person(server.url, { path: "/play/classic?skill=5b", platform: { reportsReleases: false } });
    await person.sees(/^ {21}Skill B5/);
    person.press("v");
    await person.sees(/^ Skill B5/);
    const { players } = await worldOf(person);
    person.press(" ");
    await person.sees("Running");
    await until(() => players[0]!.input.run === true);
    person.press(" ");
    await until(() => !players[0]!.input.run);
  });

  it("tells a lone winner so, and lists wins fastest first on the code's own table", async () => {
    for (const [initials, tick, score] of [
      ["SL", 1820, 900],
      ["FA", 910, 150],
    ] as const) {
      const person = new Person(server.url, { path: "/play/classic?skill=c2", saved: { initials } });
      const world = await worldOf(person);
      Object.assign(world, { tick, hives: [], snipes: [], shots: [] });
      world.players[0]!.score = score;
      await person.sees(/YOU WIN[\s\S]*#1 today/);
    }
    const reader = new Person(server.url);
    reader.press("g", "c", "c", "2", "Tab");
    await reader.sees(/1 +FA +150 +won +0:50.*\n.*2 +SL +900 +won +1:40/);
  });

  it("cancels opposite keys, and runs while Space is held", () => {
    const keys = new HeldKeys({ reportsReleases: true, now: () => 0 }, PRESETS.Standard, classicClient.controls);
    for (const code of ["ArrowLeft", "ArrowRight", "ArrowUp", "KeyW", "KeyS"]) keys.press({ code, key: code });
    keys.press({ code: "Space", key: " " });
    expect(keys.controls).to.eql({ move: Heading.up, fire: NONE, run: true });
    keys.release("Space");
    expect(keys.controls.run).to.equal(undefined);
  });

  it("tells a hive that another player destroyed from the one that it predicted", () => {
    const match = playing(["AA", "BB"], { game: "classic" });
    const state = new MatchState();
    new MatchRunner(match, { state, inputsOf: () => undefined as never }).update(0);
    const hiveBy = (detail: number) => ({ kind: EventKind.hiveDied, cell: detail, seat: 0, detail });
    const game: Game = { ...classic, predict: (predicted) => ({ predicted, events: [hiveBy(0)] }) };
    const predictor = new Predictor(game, { data: { ...IDLE, tick: 0, lagTicks: 0 }, lastProcessed: 0, send: () => 0 });
    predictor.receive(state, 0);
    predictor.frameAt(0, 0);

    match.world!.tick++;
    writeTick(state, match.world!.tick);
    state.events.push(packEvent(hiveBy(1)), packEvent(hiveBy(0)));
    predictor.receive(state, 50);
    expect(predictor.frameAt(50, undefined)!.events.map(({ detail }) => detail)).to.eql([0, 1]);
  });

  it("sounds a shot, and ranks a kill above it", () => {
    const [before, world] = [worldFrom("ôô.☺→"), worldFrom("ôô.☺→")];
    fireOnce(world, Heading.right);
    const events = play(world);
    const sounds = classicClient.sounds({ predicted: before } as any, { predicted: world } as any, events, {
      centre: 0,
    } as any);
    expect(sounds.map(({ tune }) => tune.notes)).to.eql([[628], [542, 181, 663, 271, 142, 1085]]);
    expect(sounds[1]!.tune.rank).to.be.above(sounds[0]!.tune.rank);
  });
});
