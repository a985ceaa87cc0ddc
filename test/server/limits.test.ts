import { once } from "node:events";
import { connect } from "node:net";
import { matchMaker, Protocol } from "@colyseus/core";
import { expect } from "chai";
import { subscriberOf } from "../../server/limits/client-address.ts";
import { BURST_FRAMES, MAX_UNSENT_BYTES } from "../../server/rooms/guarded-socket.ts";
import { REFUSALS, type Refusal } from "../../shared/protocol/refusal.ts";
import { eventually, until } from "../support/eventually.ts";
import { askToEnter, openRawSocket } from "../support/raw-client.ts";
import { afterThisTest, barePlatform, hosting, QUICK, refusalOf, TestServer } from "../support/server.ts";

const NOWHERE = { to: "join", id: "AAAAAA" };

const refused = (reason: Refusal) => ({ status: REFUSALS[reason].code, body: { error: REFUSALS[reason].message } });

const from = (address: string) => ({ "X-Forwarded-For": address });

async function rawPlayer(server: TestServer, destination: object = hosting()) {
  const { reservation } = (await askToEnter(server.url, destination)).body;
  const raw = await openRawSocket(server.url, reservation);
  afterThisTest(() => raw.socket.terminate());
  return { ...raw, id: reservation.roomId as string };
}

describe("limits", () => {
  describe("at their defaults", () => {
    const server = TestServer.forEachTest();

    it("let 30 people at one address each play, watch and mistype an ID", async () => {
      const visit = async () => {
        const game = await server.open(hosting({ capacity: 1 }));
        const watching = await server.open({ to: "watch", id: game.id });
        return [game.status, watching.status, (await askToEnter(server.url, NOWHERE)).status];
      };
      const visits = await Promise.all(Array.from({ length: 30 }, visit));
      expect(visits).to.deep.equal(new Array(30).fill(["connected", "connected", 404]));
    });

    it("take the burst that follows a stall", async () => {
      const { socket } = await rawPlayer(server);
      let answers = 0;
      socket.on("message", (frame: Buffer) => (answers += Number(frame[0] === Protocol.PING)));
      for (let i = 0; i < 300; i++) socket.send(Uint8Array.of(Protocol.PING));
      await until(() => answers === 300);
      expect(socket.readyState).to.equal(socket.OPEN);
    });

    for (const kind of ["send", "pong"] as const) {
      it(`close a socket that floods by ${kind}`, async () => {
        const { socket, closed } = await rawPlayer(server);
        for (let i = 0; i < 10 * BURST_FRAMES; i++) socket[kind](Uint8Array.of(Protocol.PING));
        expect(await closed).to.deep.equal([1008, "Too many messages."]);
      });
    }

    it("send a message of any length whole, and in order", async () => {
      const { socket, id } = await rawPlayer(server);
      const sent = [1, 125, 126, 2, 70_000, 124].map((length) => Buffer.alloc(length, 0xee));
      const received: Buffer[] = [];
      socket.on("message", (frame: Buffer) => frame[0] === 0xee && received.push(frame));
      for (const frame of sent) server.room(id).clients[0]!.raw(frame);
      await until(() => received.length === sent.length);
      expect(received).to.deep.equal(sent);
    });

    it("cut off a client that does not read, and keep its seat", async () => {
      const { socket, id } = await rawPlayer(server);
      socket.pause();
      const client = server.room(id).clients[0]!;
      // Enough to fill the system's own buffers first.
      for (let i = 0; i < 200; i++) client.raw(new Uint8Array(MAX_UNSENT_BYTES));
      expect(client.readyState).not.to.equal(socket.OPEN);
      await until(() => server.room(id).match.seats[0]?.presence === "away");
    });

    it("open a socket only for a reservation, and only once", async () => {
      const { reservation } = (await askToEnter(server.url, hosting())).body;
      for (const wrong of [{ sessionId: "guess" }, { roomId: "AAAAAA" }, { roomId: "constructor" }]) {
        expect(await refusalOf(openRawSocket(server.url, { ...reservation, ...wrong }))).to.contain("401");
      }
      await openRawSocket(server.url, reservation);
      expect(await refusalOf(openRawSocket(server.url, reservation))).to.contain("401");
    });
  });

  describe("on silence", () => {
    const server = TestServer.forEachTest({ limits: { heartbeatMs: 500 } });

    it("cut off a waiting client that answers no ping, and keep one that only answers", async () => {
      const answering = await rawPlayer(server, hosting({ capacity: 3 }));
      const vanished = await rawPlayer(server, { to: "join", id: answering.id });
      vanished.socket.pause();
      const { seats } = server.room(answering.id).match;
      await until(() => seats[1]?.presence === "away");
      expect(seats.map(({ presence }) => presence)).to.deep.equal(["here", "away"]);
    });
  });

  describe("on games", () => {
    const server = TestServer.forEachTest({ environment: { GAMES_PER_ADDRESS: "2" } });

    it("hold when requests arrive together, whatever address they claim", async () => {
      const forged = (n: number) => ({ ...from(`192.0.2.${n}`), "X-Real-IP": `192.0.2.${n}` });
      const answers = await Promise.all([1, 2, 3, 4, 5].map((n) => askToEnter(server.url, hosting(), forged(n))));
      expect(answers.filter(({ status }) => status !== 200)).to.deep.equal(new Array(3).fill(refused("games")));
      expect(await matchMaker.query()).to.have.length(2);
    });

    it("count every kind of game, until it closes", async () => {
      const daily = await server.open({ to: "daily" });
      await server.open(QUICK);
      expect(await askToEnter(server.url, hosting())).to.deep.equal(refused("games"));
      expect((await askToEnter(server.url, QUICK)).status).to.equal(200);
      daily.leave();
      await until(() => !server.room(daily.id));
      expect((await askToEnter(server.url, hosting())).status).to.equal(200);
    });
  });

  describe("behind a proxy", () => {
    const environment = { GAMES_PER_ADDRESS: "1", CLIENT_IP_HEADER: "X-Forwarded-For" };
    const server = TestServer.forEachTest({ environment });

    it("apply to the address that the proxy added", async () => {
      expect((await askToEnter(server.url, hosting(), from("192.0.2.1"))).status).to.equal(200);
      expect(await askToEnter(server.url, hosting(), from("192.0.2.2, 192.0.2.1"))).to.deep.equal(refused("games"));
      expect((await askToEnter(server.url, hosting(), from("192.0.2.1,192.0.2.2"))).status).to.equal(200);
    });
  });

  it("treat an IPv6 /64 as one address, and a mapped IPv4 address as itself", () => {
    for (const address of ["2001:db8::1", "2001:0DB8:0:0:a:b:c:d", "2001:db8::a:b:c:d", "2001:db8::192.0.2.1%eth0"]) {
      expect(subscriberOf(address), address).to.equal("2001:db8:0:0::/64");
    }
    expect(subscriberOf("2001:db8::1:a:b:c:d")).to.equal("2001:db8:0:1::/64");
    expect(subscriberOf("::ffff:192.0.2.1")).to.equal("192.0.2.1");
  });

  const reached: [Refusal, Record<string, string>, object][] = [
    ["busy", { MAX_ROOMS: "1" }, hosting()],
    ["busy", { MAX_CONNECTIONS: "1" }, NOWHERE],
    ["connections", { CONNECTIONS_PER_ADDRESS: "1" }, hosting()],
    ["requests", { REQUESTS_PER_MINUTE: "1" }, hosting()],
  ];
  for (const [reason, environment, destination] of reached) {
    describe(`with ${Object.keys(environment)} reached`, () => {
      const server = TestServer.forEachTest({ environment });

      it("turn a newcomer away, and let a player whose socket went dead back in", async () => {
        const host = barePlatform(server.url);
        const { id } = await server.open(hosting({ capacity: 1 }), "AA", host);
        expect(await askToEnter(server.url, destination)).to.deep.equal(refused(reason));
        const again = await server.open({ to: "join", id }, "AA", host);
        expect(again.ownSeat?.name).to.equal("AA");
      });
    });
  }

  describe("on requests", () => {
    const server = TestServer.forEachTest({ environment: { REQUESTS_PER_MINUTE: "2" } });

    it("cover the lists, and spare the page and the health check", async () => {
      const statuses = [];
      for (const path of ["/api/games", "/api/scores", "/api/games", "/api/scores", "/", "/healthz"]) {
        statuses.push((await fetch(server.url + path)).status);
      }
      expect(statuses).to.deep.equal([200, 200, 429, 429, 200, 200]);
    });
  });

  describe("on guesses", () => {
    const server = TestServer.forEachTest({ environment: { WRONG_IDS_PER_MINUTE: "2" } });

    it("count misses, then hide which IDs are right from all but their players", async () => {
      const host = barePlatform(server.url);
      const { id } = await server.open(hosting(), "AA", host);
      for (let i = 0; i < 3; i++) expect((await askToEnter(server.url, { to: "watch", id })).status).to.equal(200);
      for (let i = 0; i < 2; i++) expect(await askToEnter(server.url, NOWHERE)).to.deep.equal(refused("unknown"));
      expect(await askToEnter(server.url, NOWHERE)).to.deep.equal(refused("guesses"));
      expect(await askToEnter(server.url, { to: "join", id })).to.deep.equal(refused("guesses"));
      expect((await askToEnter(server.url, { to: "join", id, token: host.token })).status).to.equal(200);
    });
  });

  describe("on connections", () => {
    const server = TestServer.forEachTest({ environment: { CONNECTIONS_PER_ADDRESS: "1" } });

    it("hold against reservations gathered beforehand, and ease when sockets close", async () => {
      const reserve = async () => (await askToEnter(server.url, hosting())).body.reservation;
      const [first, second, third] = [await reserve(), await reserve(), await reserve()];
      const opened = [await openRawSocket(server.url, first), await openRawSocket(server.url, second)];
      expect(await refusalOf(openRawSocket(server.url, third))).to.contain("401");
      for (const { socket } of opened) socket.close();
      await eventually(reserve, Boolean, "a reservation");
    });

    it("count those that never send a request", async () => {
      const open = () => connect(Number(new URL(server.url).port), "127.0.0.1").resume();
      const idle = Array.from({ length: 8 }, open);
      await Promise.all(idle.map((connection) => once(connection, "connect")));
      await once(open(), "close");
      expect(idle.map((connection) => connection.readyState)).to.deep.equal(new Array(8).fill("open"));
    });
  });

  describe("on a game", () => {
    const environment = { MAX_PLAYERS: "2", MAX_SPECTATORS: "0", JOIN_WINDOW_SECONDS: "90", ABANDONED_MINUTES: "2" };
    const server = TestServer.forEachTest({ environment });

    it("come from the environment, for Quick Play too", async () => {
      const [hosted, quick] = [await server.open(hosting({ capacity: 8 })), await server.open(QUICK)];
      for (const { id } of [hosted, quick]) expect(server.room(id).match.settings.capacity).to.equal(2);
      expect(quick.seats.length).to.be.at.most(2);
      expect(server.room(hosted.id).match.limits).to.include({ joinWindowMs: 90_000, abandonedMs: 120_000 });
      expect(await refusalOf(server.open({ to: "watch", id: hosted.id }))).to.equal(REFUSALS.crowded.message);
    });
  });
});
