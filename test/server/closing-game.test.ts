import { matchMaker } from "@colyseus/core";
import { expect } from "chai";
import type { Session } from "../../client/net/session.ts";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import { until } from "../support/eventually.ts";
import { barePlatform, hosting, QUICK, refusalOf, TestServer } from "../support/server.ts";

describe("a game that ends between a reservation and its socket", () => {
  const server = TestServer.forEachTest();

  /** A game in play would wait for its last player. */
  async function finished(destination: Destination): Promise<Session> {
    const session = await server.open(destination);
    server.endGame(session.id);
    await until(() => session.state.phase === "results");
    return session;
  }

  /** On this slow network the last player has gone before the socket is opened. */
  async function arriveAsLastLeaves(last: Session, destination: Destination): Promise<Session> {
    const relay = await server.relay({ roundTripMs: 1000 });
    const arrival = server.open(destination, "BB", barePlatform(relay.url));
    await until(async () => (await matchMaker.getRoomById(last.id)).clients === 2);
    last.leave();
    return arrival;
  }

  it("is said to be gone, and not the server", async () => {
    const host = await finished(hosting({ capacity: 1 }));
    expect(await refusalOf(arriveAsLastLeaves(host, { to: "join", id: host.id }))).to.equal(REFUSALS.unknown.message);
  });

  it("is said to be gone though the socket had opened, if no state came", async () => {
    const host = await finished(hosting({ capacity: 1 }));
    const relay = await server.relay({ roundTripMs: 1000 });
    const arrival = server.open({ to: "watch", id: host.id }, "BB", barePlatform(relay.url));
    await until(() => server.room(host.id).match.spectators.length === 1);
    host.leave();
    expect(await refusalOf(arrival)).to.equal(REFUSALS.unknown.message);
  });

  it("gives way to another in Quick Play", async () => {
    const first = await finished(QUICK);
    expect((await arriveAsLastLeaves(first, QUICK)).id).not.to.equal(first.id);
  });
});
