import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { expect } from "chai";
import { Replay } from "../../client/net/replay.ts";
import { Playback } from "../../client/view/playback.ts";
import { readConfig } from "../../server/common/config.ts";
import { findReplay } from "../../server/replays/tables.ts";
import { dayOf } from "../../server/scores/rows.ts";
import { hasRoomForPlayer } from "../../shared/games/snipes/rules/placement.ts";
import { spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { addSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { shifted } from "../../shared/grid/grid.ts";
import { below, seeded } from "../../shared/random.ts";
import { DAMAGED, TOO_NEW } from "../../shared/replay/format.ts";
import { listed, result } from "../fixtures/results.ts";
import { LOOPBACK, temporaryFolder } from "../support/environment.ts";
import { GAME_ID, until } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
import { recordMatch, type StoredReplay, shownIn, stored, storeReplay } from "../support/replays.ts";
import { barePlatform, QUICK, refusalOf, TestServer } from "../support/server.ts";
import { afterThisTest } from "../support/tidy.ts";

const ID = "abcdefghjkmn";
const FIXTURES: StoredReplay[] = JSON.parse(readFileSync("test/fixtures/replays-1.json", "utf8"));

describe("Watching replays", () => {
  const server = TestServer.forEachTest();
  const store = (replay: StoredReplay, id = ID) => storeReplay(server.scores.database, id, replay);

  /** Plays a solo game until a snipe takes the last life. */
  async function playOut(person: Person, score: number, round = 1): Promise<string> {
    const id = await person.gameId();
    const world = await server.calmFromStart(id, round);
    await until(() => world.tick > 20);
    const player = Object.assign(world.players[0]!, { score, lives: 1, since: -100 });
    addSnipe(world, { kind: 0, cell: player.body.cell, heading: 0, stepsAt: 0 });
    return person.sees((text) => /V Replay/.test(text) && !text.includes("Saving"));
  }

  it("follows game over, which tells of the run and plays again", async () => {
    const [addresses, copies]: string[][] = [[], []];
    const platform = {
      showAddress: (path: string) => addresses!.push(path),
      copy: (text: string) => copies!.push(text) > 0,
    };
    const person = new Person(server.url, { ...known(), platform });
    person.press("s");
    const first = await playOut(person, 500);
    for (const words of ["A snipe got you on level 1.", "Your best!", "Score saved in Solo:", "#1 today"])
      expect(first).to.include(words);
    person.press("v");
    await person.sees(/Replay.*[\s\S]*━*█/);
    expect(addresses!.at(-1)).to.match(/^\/replay\/\w{12}$/);
    person.press("Escape");
    await person.sees("Play again");
    person.press("c");
    expect(copies![0]).to.match(
      /^NSnipes: Snipes Co-op, from level 1\n500 points, level 1, 0:\d\d\nhttp.*\/replay\/\w{12}$/,
    );
    person.press("r");
    expect(await playOut(person, 200, 2)).to.include("Your best is 500.");
    person.press("y");
    await person.sees("Your best: 500");
    person.press("h");
    await person.sees(/☺ +1 +AA +500.*►[\s\S]*☺ +2 +AA +200/);
    person.press("ArrowDown", "Enter");
    await person.sees("R Race it");
    person.press("r");
    await person.sees("Ghost: AA");
    const race = await playOut(person, 900);
    expect(race).to.include("A race is not ranked.");
    expect(await listed(server.scores)).to.equal("1 AA 500, 2 AA 200");
  });

  it("counts a run of daily challenges, and runs the leader's ghost beside the next player", async () => {
    const yesterday = dayOf(Date.now() - 86_400_000);
    const leader = new Person(server.url, {
      saved: { initials: "LD", daily: { day: yesterday, best: 9000, streak: 4 } },
    });
    await leader.sees(/Daily Challenge +4 days/);
    leader.press("d");
    expect(await playOut(leader, 700)).to.include("your best is #1 today");
    leader.press("y");
    await leader.sees(/Daily Challenge +700, 5 days/);

    const rival = new Person(server.url, known());
    rival.press("d");
    await rival.sees("Ghost: LD");
    const world = server.calm(await rival.gameId());
    // Back to the start of the level, and a few steps from where both began.
    const player = world.players[0]!;
    const start = player.body.cell;
    const aside = [4, -4, 8, -8]
      .map((dx) => shifted(world.maze, start, dx, 0))
      .find((cell) => hasRoomForPlayer(world, player, cell))!;
    spawnAt(world, player, aside);
    const timer = setInterval(() => Object.assign(world, { levelStart: world.tick - 5 }), 10);
    afterThisTest(() => clearInterval(timer));
    rival.app.updateSettings({ isCalm: true });
    await rival.sees("╌╌");
    rival.press("g");
    expect(await rival.text()).not.to.include("╌╌");
  });

  for (const fixture of FIXTURES) {
    it(`shows a stored ${fixture.round.game} ${fixture.round.mode} in the smallest window, from a time, by steps and to its end`, async () => {
      await store(fixture);
      const person = new Person(server.url, {
        path: `/replay/${ID.toUpperCase()}?t=7`,
        cols: 40,
        rows: 20,
        platform: { now: () => 0 },
      });
      expect(await person.sees(/► +0:07/)).to.include("Replay");
      person.press(",");
      await person.sees(/▌▌ +0:06/);
      person.press("-", "-", "-", " ");
      await person.sees(/►×¼ +0:06/);
      person.press("o", "b");
      await person.sees(/ 0:00 /);
      person.screen.buttons.findLast(({ isSlider }) => isSlider)!.press();
      await person.sees("Again");
      person.press("?");
      await person.sees("Step back");
    });
  }

  it("shows after any seek what the world held", async () => {
    const truth: string[] = [];
    await store(
      stored(recordMatch({ level: 6 }, 4, 2500, 1, ({ world }) => void truth.push(shownIn("snipes", world!)))),
    );
    const playback = new Playback(await Replay.open(barePlatform(server.url), ID));
    const random = seeded(1);
    for (let seeks = 0; seeks < 40; seeks++) {
      const position = below(random, truth.length);
      playback.seek(position);
      await playback.replay.reach(position);
      playback.update(0);
      expect(shownIn("snipes", playback.frame()!.snapshot)).to.equal(truth[position]);
    }
  });

  it("says in a sentence what is wrong with a link", async () => {
    const [{ round, chunks }] = FIXTURES as [StoredReplay];
    const withData = (data: Buffer) => ({ round, chunks: [{ ...chunks[0]!, data: data.toString("base64") }] });
    const cases: [StoredReplay | undefined, string][] = [
      [undefined, "There is no replay at that link."],
      [withData(Buffer.from(chunks[0]!.data, "base64").subarray(0, 500)), DAMAGED],
      [withData(gzipSync(Buffer.alloc(50_000_000))), DAMAGED],
      [{ round: { ...round, mode: "capture" }, chunks }, TOO_NEW],
    ];
    for (const [index, [replay, sentence]] of cases.entries()) {
      const id = ID.replace("a", "wxyz"[index]!);
      if (replay) await store(replay, id);
      await new Person(server.url, { path: `/replay/${id}` }).sees(sentence);
    }
  });

  it("is what television does while nobody plays", async () => {
    await store(FIXTURES[0]!);
    await server.scores.record(result("AA", 100, { replay: ID, endedAt: Date.now() }));
    const person = new Person(server.url, { path: "/watch" });
    await person.sees("Replay");
    await server.open(QUICK);
    await person.sees(GAME_ID);
    expect((await findReplay(server.scores.database.sql, ID))?.status).to.equal("unopened");
  });

  it("works without a screen, as an asciicast", async () => {
    await store(FIXTURES[0]!);
    const file = join(temporaryFolder(), "run.cast");
    const cast = () =>
      promisify(execFile)(process.execPath, ["dist/nsnipes.js", `${server.url}/replay/${ID}?t=20`, "--cast", file]);
    await cast();
    const [header, ...events] = readFileSync(file, "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(header).to.include({ version: 2, width: 80, height: 25 });
    const times = events.map(([time]) => time);
    expect(times).to.eql(times.toSorted((a, b) => a - b));
    expect(events.every(([, code, data]) => code === "o" && typeof data === "string")).to.equal(true);
    expect(events[0][2]).to.include("Replay").and.include("0:20");
    expect(await refusalOf(cast())).to.include("already exists");
  });

  it("is refused in a sentence once the server has no room", async () => {
    await server.stop();
    await server.startAgain({
      config: readConfig({ ...LOOPBACK, PORT: new URL(server.url).port, DATA_DIR: temporaryFolder(), REPLAYS_MB: "0" }),
    });
    const person = new Person(server.url, known());
    person.press("s");
    const id = await person.gameId();
    await until(() => server.world(id)?.tick > 0);
    server.endGame(id);
    expect(await person.sees("The server has no room for more")).not.to.include("V Replay");
  });

  it("finds a Classic table by its code", async () => {
    const person = new Person(server.url, {
      saved: { lastTable: { game: "classic", table: "a1", start: "first", party: "solo" } },
    });
    person.press("h", "m", "5");
    await person.sees(/M3 +M4 +M5 +M6 +M7/);
    person.press("g", "2");
    await person.sees(/Scores: Classic ═[\s\S]*F9 +G1 +G2/);
  });
});
