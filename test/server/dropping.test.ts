import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { enterRoom } from "../../client/net/entry.ts";
import type { Session } from "../../client/net/session.ts";
import type { Platform } from "../../client/platform/platform.ts";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import type { Input } from "../../shared/protocol/input.ts";
import { CLOSE_REASONS } from "../../shared/protocol/refusal.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import { until } from "../support/eventually.ts";
import { barePlatform, endOf, hosting, refusalOf, TestServer } from "../support/server.ts";

const presenceOf = (name: string, seenBy: Session) => seenBy.seats.find((seat) => seat.name === name)?.presence;

/** Someone on a network of their own. */
async function remote(server: TestServer, destination: Destination, initials: string, changes: Partial<Platform> = {}) {
  const relay = await server.relay({ roundTripMs: 10 });
  const tab = { ...barePlatform(relay.url), ...changes };
  return { relay, tab, session: await server.open(destination, initials, tab) };
}

/** AA hosts, and JB plays through a relay with 2 lives and 75 points. */
async function duel(server: TestServer) {
  const host = await server.open(hosting({ mode: "coop" }));
  const guest = await remote(server, { to: "join", id: host.id }, "JB");
  await until(() => host.state.phase === "playing");
  const player = Object.assign(server.calm(host.id).players[1]!, { lives: 2, score: 75 });

  /** The seat is back as it was, and its keys work. */
  const expectRestored = async (session: Session, oldSocket: string) => {
    await until(() => session.status === "connected" && session.ownSeat && session.ownSeat.session !== oldSocket);
    await until(() => {
      session.hold({ move: NONE, fire: Heading.up });
      return player.reloadedAt > 0;
    });
    expect(server.room(host.id).match.seats.map(({ presence }) => presence)).to.deep.equal(["here", "here"]);
    expect(session.ownSeat).to.include({ id: 1, name: "JB" });
    expect(server.world(host.id).players[1]).to.include({ lives: 2, score: 75, onMaze: true });
  };
  return { ...guest, host, player, socket: guest.session.ownSeat!.session, expectRestored };
}

describe("over a network that fails", () => {
  const server = TestServer.forEachTest();

  // These take real time, so they share it.
  it("a player survives a cut after 1 s or 10 s, or a half-open socket, and a quiet room is no cut", async () => {
    const cutAfter = async (ms: number) => {
      const { host, relay, session, socket, player, expectRestored } = await duel(server);
      await sleep(ms);
      relay.isDown = true;
      relay.cut();
      await until(() => presenceOf("JB", host) === "away" && !player.onMaze && session.status === "reconnecting");
      relay.isDown = false;
      await expectRestored(session, socket);
    };
    const goHalfOpen = async () => {
      const { relay, session, socket, expectRestored } = await duel(server);
      relay.blackhole();
      await expectRestored(session, socket);
    };
    const stayPaused = async () => {
      const { session } = await remote(server, hosting({ capacity: 1 }), "AA");
      const socket = session.ownSeat!.session;
      session.send("pause");
      await sleep(10_000);
      expect([session.state.phase, session.ownSeat?.session]).to.deep.equal(["paused", socket]);
    };
    await Promise.all([cutAfter(1000), cutAfter(10_000), goHalfOpen(), stayPaused()]);
  });

  it("a player whose link falls silent drops out for the others, and is back on the same socket", async () => {
    const { host, relay, session, socket, player } = await duel(server);
    relay.stall(60_000);
    await until(() => presenceOf("JB", host) === "away" && !player.onMaze);
    relay.stall(0);
    await until(() => presenceOf("JB", host) === "here" && presenceOf("JB", session) === "here" && player.onMaze);
    expect([session.status, session.ownSeat?.session]).to.deep.equal(["connected", socket]);
  });

  it("a player survives close code 1012", async () => {
    const { relay, session, socket, expectRestored } = await duel(server);
    relay.closeWith(1012);
    await expectRestored(session, socket);
  });

  it("a player survives two reloads in a row", async () => {
    const { host, tab, socket, expectRestored, ...first } = await duel(server);
    let page = first as Pick<typeof first, "relay" | "session">;
    for (let reloads = 0; reloads < 2; reloads++) {
      // The old page goes without a goodbye, and never tries again.
      page.relay.close();
      page.session.leave();
      await until(() => server.room(host.id).match.seats[1]!.presence === "away");
      page = await remote(server, { to: "join", id: host.id }, "JB", { token: tab.token, device: tab.device });
    }
    await expectRestored(page.session, socket);
  });

  it("a seat opened in a second window leaves the first, which does not fight for it", async () => {
    const { host, session, tab, socket, expectRestored } = await duel(server);
    const ended = endOf(session);
    const second = await server.open({ to: "join", id: host.id }, "JB", tab);
    expect(await ended).to.equal("Your seat is now open in another window.");
    await expectRestored(second, socket);
  });

  it("a solo game waits, paused", async () => {
    const { relay, session } = await remote(server, hosting({ capacity: 1 }), "AA");
    relay.cut();
    await until(() => session.state.phase === "paused" && session.ownSeat);
    session.send("resume");
    await until(() => session.state.phase === "playing");
  });

  for (const phase of ["waiting", "playing", "paused", "results"] as const) {
    it(`the host can leave while the game is ${phase === "results" ? "over" : phase}`, async () => {
      const { session: host } = await remote(server, hosting({ capacity: 3 }), "AA");
      const { session: other } = await remote(server, { to: "join", id: host.id }, "JB");
      if (phase !== "waiting") host.send("start");
      if (phase === "paused") host.send("pause");
      if (phase === "results") await until(() => server.world(host.id)).then(() => server.endGame(host.id));
      await until(() => other.state.phase === phase);
      host.leave();

      await until(() => other.isHost);
      other.send(phase === "waiting" ? "start" : phase === "paused" ? "resume" : "ready");
      await until(() => other.state.phase === "playing" && other.frame()!.snapshot.tick > 2);
      expect(other.state.round).to.equal(phase === "results" ? 2 : 1);
    });
  }

  it("a spectator joins a full game, moves nobody, and survives a cut", async () => {
    const { host } = await duel(server);
    const { relay, session } = await remote(server, { to: "watch", id: host.id }, "SS");
    await until(() => host.state.spectators === 1);
    relay.isDown = true;
    relay.cut();
    await until(() => host.state.spectators === 0 && session.status === "reconnecting");
    relay.isDown = false;
    await until(() => host.state.spectators === 1 && session.status === "connected");

    // A session sends no keys for a spectator, so these go on a bare socket.
    const { room } = await enterRoom(barePlatform(relay.url), { to: "watch", id: host.id }, "TT");
    const input = room.input<Input>();
    input.data.fire = Heading.up;
    input.send();
    await new Promise((answered) => room.ping(answered));
    const world = server.world(host.id);
    const { tick } = world;
    await until(() => world.tick > tick + 2);
    expect(world.players.map(({ reloadedAt }) => reloadedAt)).to.deep.equal([0, 0]);
    expect(session.ownSeat).to.equal(undefined);
  });

  it("one of two people who race for the last seat gets it", async () => {
    const { id } = await server.open(hosting());
    const outcomes = await Promise.all(["BB", "CC"].map((name) => refusalOf(remote(server, { to: "join", id }, name))));
    expect(outcomes).to.have.members(["It was not refused.", "That game is full."]);
    expect(server.world(id).players).to.have.length(2);
  });
});

describe("when the time to come back runs out", () => {
  const server = TestServer.forEachTest({ limits: { heldSeatMs: 100, heldSoloMs: 100 } });

  it("the others see the player leave, and the player is told if the seat has gone", async () => {
    const { host, relay, session } = await duel(server);
    const ended = endOf(session);
    relay.isDown = true;
    relay.cut();
    await until(() => presenceOf("JB", host) === "left");
    await server.open({ to: "join", id: host.id }, "CC");
    relay.isDown = false;
    expect(await ended).to.equal("You were away too long to keep your seat.");
  });

  it("a room that only spectators hold closes, and opens again for its player", async () => {
    const { relay, session } = await remote(server, hosting({ capacity: 1 }), "AA");
    const spectator = await remote(server, { to: "watch", id: session.id }, "SS");
    const spectatorEnded = endOf(spectator.session);
    relay.isDown = true;
    relay.cut();
    expect(await spectatorEnded).to.equal(CLOSE_REASONS.stored.message);
    await until(() => !server.room(session.id));
    relay.isDown = false;
    await until(() => session.status === "connected" && session.state.phase === "paused");
  });
});
