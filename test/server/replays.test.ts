import { expect } from "chai";
import { Replay } from "../../client/net/replay.ts";
import { sweepReplays } from "../../server/saves/replay-sweep.ts";
import type { Scores } from "../../server/scores/scores.ts";
import { removeEntry } from "../../server/scores/writing.ts";
import { addSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { describeEachEngine } from "../fixtures/engines.ts";
import { listed, result, SOLO } from "../fixtures/results.ts";
import { until } from "../support/eventually.ts";
import { recordMatch, shownIn, stored, storeReplay } from "../support/replays.ts";
import { barePlatform, hosting, TestServer } from "../support/server.ts";

const RECORDED = stored(recordMatch({}, 1, 30));
const idOf = (number: number) => `aaaaaaaaaa${"abcdefghjk"[Math.floor(number / 10)]}${"abcdefghjk"[number % 10]}`;
const LATER = Date.now() + 3_600_000;

describeEachEngine("Replays", (engine) => {
  const kept = async ({ database }: Scores) =>
    (await database.sql.selectFrom("replay_chunks").select("replay").orderBy("replay").execute()).map(
      ({ replay }) => replay,
    );

  it("outlive their game while they are in a top ten, or once they have been opened", async () => {
    const scores = await engine.open(await engine.newSettings());
    const { database } = scores;
    for (let number = 0; number < 14; number++) {
      await storeReplay(database, idOf(number), RECORDED);
      // The last is the only one of its day.
      await scores.record(
        result("AA", 1000 - number, { replay: idOf(number), endedAt: number === 13 ? LATER : LATER - 9e8 }),
      );
    }
    await database.write((sql) =>
      sql.updateTable("replays").set({ status: "opened" }).where("id", "=", idOf(11)).execute(),
    );
    await sweepReplays(database, LATER);
    expect(await kept(scores)).to.eql([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13].map(idOf));
    const { scores: entries } = await scores.table(SOLO);
    expect(entries.slice(9, 12).map(({ replay }) => replay)).to.eql([idOf(9), undefined, idOf(11)]);

    await scores.record(result("BB", 5000));
    await sweepReplays(database, LATER + 9e8);
    expect(await kept(scores)).to.eql([0, 1, 2, 3, 4, 5, 6, 7, 8, 11].map(idOf));
  });

  it("go with a score that is removed, even if their round goes on", async () => {
    const scores = await engine.open(await engine.newSettings());
    await storeReplay(scores.database, idOf(1), RECORDED);
    await storeReplay(scores.database, idOf(1), RECORDED);
    expect(await kept(scores), "a write that is tried again").to.eql([idOf(1)]);
    await scores.record(result("AA", 100, { replay: idOf(1) }));
    const [entry] = (await scores.table(SOLO)).scores;
    await scores.database.write((sql) => removeEntry(sql, entry!.id));
    await storeReplay(scores.database, idOf(1), RECORDED);
    expect(await kept(scores)).to.eql([]);
  });

  it("leave each device's best of the day on the daily table, and keep its other tries", async () => {
    const scores = await engine.open(await engine.newSettings());
    const daily = (initials: string, score: number, device?: string, day = "2027-01-06") =>
      result(initials, score, { table: "daily", day, device });
    for (const entry of [
      daily("OL", 90),
      daily("OL", 80),
      daily("AA", 100, "a"),
      daily("AB", 300, "a"),
      daily("BB", 200, "b"),
      daily("AA", 50, "a", "2027-01-05"),
    ])
      await scores.record(entry);
    expect(await scores.record(daily("AA", 150, "a"))).to.eql({ today: 1, week: 1, all: 1 });
    expect(await listed(scores, { table: "daily" })).to.equal("1 AB 300, 2 BB 200, 3 OL 90, 4 OL 80, 5 AA 50");
    const [best] = (await scores.table({ ...SOLO, table: "daily" })).scores;
    await scores.database.write((sql) => removeEntry(sql, best!.id));
    expect(await listed(scores, { table: "daily", period: "today" })).to.equal("1 BB 200, 2 AA 150, 3 OL 90, 4 OL 80");
    expect(await scores.record(daily("CC", 95, "c"))).to.eql({ today: 3, week: 3, all: 3 });
  });
});

describe("A room", () => {
  const server = TestServer.forEachTest();

  it("records a round whole across a restart, under an ID of its own", async () => {
    const session = await server.open(hosting({ capacity: 1 }));
    await until(() => server.room(session.id).match.world);
    server.calm(session.id).players[0]!.score = 75;
    await until(() => server.world(session.id).tick > 10);
    await server.stop();
    await server.startAgain();
    await until(() => session.status === "connected" && session.state.phase === "playing");
    const world = server.world(session.id);
    addSnipe(world, {
      kind: 0,
      cell: Object.assign(world.players[0]!, { lives: 1, since: -100 }).body.cell,
      heading: 0,
      stepsAt: 0,
    });
    await until(() => session.state.replay && session.ownSeat?.ranks);
    const replay = await Replay.open(barePlatform(server.url), session.state.replay);
    expect(replay.ticks).to.equal(server.world(session.id).tick);
    expect(replay.index.chunks).to.have.length(2);
    await replay.reach(replay.ticks - 1);
    const { chunk, index } = replay.at(replay.ticks - 1)!;
    expect(shownIn("snipes", replay.snapshotOf(chunk, index))).to.equal(shownIn("snipes", server.world(session.id)));
    expect(JSON.stringify([replay.index, chunk.header, replay.id]).toUpperCase()).not.to.include(session.id);
    const { scores } = await (await fetch(`${server.url}/api/scores`)).json();
    expect(scores[0].replay).to.equal(replay.id);
    expect(await (await fetch(`${server.url}/replay/${replay.id.toUpperCase()}`)).text()).to.include(
      'content="Watch AA score 75 in NSnipes"',
    );
  });

  it("keeps a replay that is opened, and not one that is peeked at", async () => {
    const { database } = server.scores;
    for (const number of [1, 2, 3]) await storeReplay(database, idOf(number), RECORDED);
    await Promise.all(
      [`/api/replays/${idOf(1)}`, `/api/replays/${idOf(2)}?peek`, `/replay/${idOf(3)}`].map((path) =>
        fetch(server.url + path),
      ),
    );
    await sweepReplays(database, LATER);
    const statuses = await Promise.all(
      [1, 2, 3].map(async (number) => (await fetch(`${server.url}/api/replays/${idOf(number)}/0`)).status),
    );
    expect(statuses).to.eql([200, 404, 200]);
  });
});
