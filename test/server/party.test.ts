import { expect } from "chai";
import type { Session } from "../../client/net/session.ts";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import { eventually, until } from "../support/eventually.ts";
import { choiceOf, DUEL } from "../support/match.ts";
import { barePlatform, hosting, QUICK, RELEASE, refusalOf, TestServer } from "../support/server.ts";

describe("a party's room", () => {
  const server = TestServer.forEachTest();
  const tallyOf = ({ state }: Session) => [...state.tally.values()].map(({ name, wins }) => `${name} ${wins}`);
  const listed = async () => ((await (await fetch(`${server.url}/api/games`)).json()) as any).games[0];

  /** JB has won at Snipes. Now AA and JB play Classic in a locked room, and KT waits. */
  async function evening() {
    const tabs = [1, 2, 3].map(() => barePlatform(server.url));
    const host = await server.open(hosting({ capacity: 3 }), "AA", tabs[0]);
    const { id } = host;
    const guest = await server.open({ to: "join", id }, "JB", tabs[1]);
    host.send("start");
    (await server.calmFromStart(id)).players[1]!.score = 500;
    host.send("end");
    host.send("choose", choiceOf({ game: "classic", capacity: 4 }));
    host.send("start");
    await until(() => guest.gameName === "classic");
    const late = await server.open({ to: "join", id }, "KT", tabs[2]);
    host.send("lock", true);
    await until(() => late.state.isLocked);
    return { id, host, late, tabs, sessions: [host, guest, late] };
  }

  it("is listed under the game that it now plays, with no free seat while locked", async () => {
    const { host } = await evening();
    host.send("list", true);
    expect(await eventually(listed, Boolean, "a game")).to.include({ game: "classic", mode: "versus", freeSeats: 0 });
    host.send("end");
    host.send("choose", choiceOf(DUEL));
    host.send("lock", false);
    host.send("start");
    expect(await eventually(listed, ({ game }) => game === "snake", "Snake")).to.include({ freeSeats: 5 });
  });

  for (const release of [RELEASE, "next"]) {
    it(`keeps its game, tally, lock and latecomer through ${release === RELEASE ? "a restart" : "an upgrade"}`, async () => {
      const { id, host, late, tabs, sessions } = await evening();
      await server.stop();
      for (const tab of tabs) Object.assign(tab, { release });
      await server.startAgain({ release });
      await until(() => sessions.every(({ isRestarting, status }) => isRestarting && status === "connected"));
      expect([late.gameName, late.isUpNext, late.ownSeat?.colour, tallyOf(late)]).to.deep.equal([
        "classic",
        true,
        2,
        ["JB 1"],
      ]);
      const stranger = server.open({ to: "join", id }, "ZZ", { ...barePlatform(server.url), release });
      expect(await refusalOf(stranger)).to.equal(REFUSALS.locked.message);
      host.send("end");
      host.send("start");
      await until(() => late.state.phase === "playing" && !late.isUpNext);
    });
  }

  it("is put away with its tally, its lock and the host's choice, and opens for a guest", async () => {
    const { id, host, late, tabs, sessions } = await evening();
    host.send("end");
    host.send("choose", choiceOf(DUEL));
    await until(() => late.state.game === "snake");
    for (const session of sessions) session.leave();
    await until(() => !server.room(id));
    expect(await refusalOf(server.open({ to: "join", id }))).to.equal(REFUSALS.locked.message);
    const back = await server.open({ to: "join", id }, "JB", tabs[1]);
    expect([back.gameName, back.state.capacity, back.ownSeat?.colour, back.isHost, tallyOf(back)]).to.deep.equal([
      "snake",
      8,
      1,
      true,
      ["JB 1"],
    ]);
  });

  it("takes keys after a change to a game with another tick rate", async () => {
    const { id, host } = await evening();
    await until(() => {
      host.hold({ move: NONE, fire: Heading.up });
      return server.world(id).players[0]!.reloadedAt > 0;
    });
    host.send("end");
    host.send("choose", choiceOf({}));
    host.send("start");
    await until(() => host.gameName === "snipes");
    await until(() => {
      host.hold({ move: NONE, fire: Heading.down });
      return server.world(id).players[0]!.input.fire === Heading.down;
    });
  });

  for (const phase of ["paused", "results"]) {
    it(`of Quick Play takes a second visitor while it is ${phase === "paused" ? phase : "on its results"}`, async () => {
      const first = await server.open(QUICK);
      if (phase === "paused") first.send("pause");
      else server.endGame(first.id);
      await eventually(listed, (game) => game?.phase === phase, phase);
      expect((await server.open(QUICK, "JB")).id).to.equal(first.id);
    });
  }
});
