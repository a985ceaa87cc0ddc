import { setImmediate } from "node:timers/promises";
import { expect } from "chai";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import { until } from "../support/eventually.ts";
import { askToEnter } from "../support/raw-client.ts";
import { barePlatform, hosting, QUICK, refusalOf, TestServer } from "../support/server.ts";
import { afterThisTest } from "../support/tidy.ts";

const HOUR_MS = 3_600_000;

/** Opens a game, and then vanishes without a goodbye. */
async function abandon(server: TestServer, choices: object, score = 0) {
  const relay = await server.relay();
  const platform = barePlatform(relay.url);
  const session = await server.open(hosting(choices), "AA", platform);
  const { id } = session;
  const world = server.world(id) && server.calm(id);
  if (world) world.players[0]!.score = score;
  relay.close();
  session.leave();
  await until(() => !server.room(id)?.clients.length);
  return { id, world, comeBack: () => server.open({ to: "join", id }, "AA", { ...platform, server: server.url }) };
}

describe("a game that everyone has left", () => {
  const server = TestServer.forEachTest({ limits: { heldSeatMs: 100, heldSoloMs: 100 } });

  async function hoursKept(id: string): Promise<number | undefined> {
    await until(() => !server.room(id));
    await server.checkpoint();
    const row = await server.scores.database.sql
      .selectFrom("games")
      .selectAll()
      .where("id", "=", id)
      .executeTakeFirst();
    return row && Math.round((row.expires_at - Date.now()) / HOUR_MS);
  }

  it("waits 7 days if it is solo, paused exactly where it was", async () => {
    const { id, world, comeBack } = await abandon(server, { capacity: 1 }, 700);
    expect(await hoursKept(id)).to.equal(7 * 24);
    const player = await comeBack();
    expect([player.state.phase, player.ownSeat?.name]).to.deep.equal(["paused", "AA"]);
    expect(server.world(id)).to.deep.include({ tick: world.tick, hives: world.hives });
    expect(server.world(id).players[0]!.score).to.equal(700);
  });

  it("reopens its waiting screen for 12 hours if it was hosted, with whoever comes first as host", async () => {
    const host = await server.open(hosting({ capacity: 3, level: 7 }));
    host.send("start");
    await until(() => host.state.phase === "playing");
    host.leave();
    expect(await hoursKept(host.id)).to.equal(12);
    const friend = await server.open({ to: "join", id: host.id }, "JB");
    expect(friend.state.toJSON()).to.include({ phase: "waiting", capacity: 3, startLevel: 7, mode: "versus" });
    expect([friend.isHost, friend.seats.length]).to.deep.equal([true, 1]);
  });

  it("is gone if it was Quick Play", async () => {
    const player = await server.open(QUICK);
    player.leave();
    expect(await hoursKept(player.id)).to.equal(undefined);
  });
});

describe("a full server", () => {
  const server = TestServer.forEachTest({ environment: { MAX_ROOMS: "2" } });

  it("stores the room that has been empty longest to let a newcomer in, and loses nothing", async () => {
    const [first, second] = [await abandon(server, { capacity: 1 }, 100), await abandon(server, { capacity: 1 }, 200)];
    await server.open(hosting());
    await until(() => !server.room(first.id));
    expect(server.room(second.id)).to.not.equal(undefined);
    await first.comeBack();
    expect(server.world(first.id).players[0]!.score).to.equal(100);
    expect(await refusalOf(server.open(hosting()))).to.equal(REFUSALS.busy.message);
  });

  it("lets players back into their saved games, though newcomers came first", async () => {
    const saved = [await abandon(server, { capacity: 1 }), await abandon(server, { capacity: 1 })];
    await server.stop();
    await server.startAgain();
    for (const _ of saved) await server.open(hosting());
    expect(await refusalOf(server.open({ to: "watch", id: saved[0]!.id }))).to.equal(REFUSALS.busy.message);
    for (const { comeBack } of saved) expect((await comeBack()).ownSeat?.name).to.equal("AA");
  });
});

describe("a step of the system's clock", () => {
  const server = TestServer.forEachTest();

  it("closes no game and frees no seat", async () => {
    const player = await server.open(QUICK);
    const world = await server.calmFromStart(player.id);
    const { now } = Date;
    afterThisTest(() => (Date.now = now));
    Date.now = () => now() + HOUR_MS;
    const { tick } = world;
    await until(() => world.tick > tick + 50);
    expect([player.state.phase, player.ownSeat?.presence]).to.deep.equal(["playing", "here"]);
  });
});

describe("an address that asks for games without end", () => {
  const server = TestServer.forEachTest({ environment: { REQUESTS_PER_MINUTE: "2" } });

  it("soon costs the database nothing", async () => {
    const { store } = server;
    const summaryOf = store.summaryOf.bind(store);
    let lookUps = 0;
    store.summaryOf = (id) => {
      lookUps++;
      return summaryOf(id);
    };
    for (let request = 0; request < 10; request++) await askToEnter(server.url, { to: "join", id: "AAAAAA" });
    expect(lookUps).to.equal(4);
  });
});

describe("a game that is still opening at a shutdown", () => {
  const server = TestServer.forEachTest();

  it("is stored with the rest", async () => {
    let opening: string | undefined;
    let stopped: Promise<void> | undefined;
    server.store.has = async (id) => {
      opening = id;
      stopped = server.stop();
      await setImmediate();
      return false;
    };
    await askToEnter(server.url, hosting()).catch(() => {});
    await stopped;
    await server.startAgain();
    expect(await server.store.has(opening!)).to.equal(true);
  });
});
