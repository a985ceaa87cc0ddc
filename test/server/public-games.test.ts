import { expect } from "chai";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import { IDLE } from "../../shared/protocol/input.ts";
import type { ListedGame } from "../../shared/protocol/listing.ts";
import { eventually, until } from "../support/eventually.ts";
import { hosting, QUICK, refusalOf, TestServer } from "../support/server.ts";

describe("public games", () => {
  const server = TestServer.forEachTest({ limits: { spectators: 1 } });
  const games = async () => ((await (await fetch(`${server.url}/api/games`)).json()) as { games: ListedGame[] }).games;
  const gamesOnce = (accept: (games: ListedGame[]) => boolean) => eventually(games, accept, String(accept));

  it("start at once in Quick Play, in Co-op with two bots", async () => {
    const { state, seats } = await server.open(QUICK);
    expect([state.phase, state.mode]).to.deep.equal(["playing", "coop"]);
    expect(seats.map(({ bot }) => bot)).to.deep.equal([false, true, true]);
  });

  it("are shared, eight at most, by people who arrive together", async () => {
    const sessions = await Promise.all(Array.from({ length: 19 }, () => server.open(QUICK)));
    const ids = [...new Set(sessions.map(({ id }) => id))];
    expect(ids.map((id) => server.room(id).match.seats.length).sort()).to.deep.equal([3, 8, 8]);
  });

  it("give a seat that was left to the next to come", async () => {
    const sessions = await Promise.all(Array.from({ length: 8 }, () => server.open(QUICK)));
    sessions[0]!.leave();
    await gamesOnce(([game]) => game?.freeSeats === 1);
    expect((await server.open(QUICK)).id).to.equal(sessions[1]!.id);
  });

  it("are listed with their players, level, score and spectators, until they end", async () => {
    const session = await server.open(QUICK, "JB");
    await server.open({ to: "watch", id: session.id });
    server.calm(session.id).players[0]!.score = 90_000;
    const [game] = await gamesOnce(([game]) => game?.score === 90_000);
    const { players, ...rest } = game!;
    expect(rest).to.deep.equal({
      ...{ id: session.id, game: "snipes", mode: "coop", phase: "playing", dropIn: true },
      ...{ level: 1, score: 90_000, freeSeats: 7, spectators: 1 },
    });
    expect(players.map(({ name }) => name)).to.deep.equal(["JB", "b1", "b2"]);
    expect(players[0]).to.deep.equal({ name: "JB", bot: false, score: 90_000 });
    server.endGame(session.id);
    await gamesOnce(([game]) => game?.phase === "results");
    session.leave();
    await gamesOnce((games) => games.length === 0);
  });

  it("include a hosted game only while its host lists it, and Quick Play never leads there", async () => {
    const host = await server.open(hosting({ mode: "coop", capacity: 8 }));
    host.send("list", true);
    await gamesOnce(([game]) => game?.id === host.id);
    const quick = await server.open(QUICK);
    expect((await games()).map(({ id }) => id)).to.deep.equal([quick.id, host.id]);
    host.send("list", false);
    await gamesOnce((games) => games.length === 1);
  });

  it("leave the IDs of hosted and solo games out of every answer", async () => {
    const hidden = [await server.open(hosting()), await server.open(hosting({ capacity: 1 }))];
    expect(await games()).to.deep.equal([]);
    for (const path of ["/", "/watch", "/healthz", "/api/games?private=true", "/matchmake/snipes", "/colyseus/api"]) {
      const answer = await (await fetch(server.url + path)).text();
      for (const { id } of hidden) expect(answer).not.to.contain(id);
    }
    expect((await server.post("/matchmake/join/snipes", {})).status).to.equal(404);
  });

  it("turn away one spectator too many with a plain sentence", async () => {
    const { id } = await server.open(QUICK);
    await server.open({ to: "watch", id });
    expect(await refusalOf(server.open({ to: "watch", id }))).to.equal("That game has all the spectators it can hold.");
  });

  it("make a spectator of a player whose client runs with no key held, who can then sit down again", async () => {
    const [busy, idle] = [await server.open(QUICK, "AA"), await server.open(QUICK, "BB")];
    const { match } = server.room(busy.id);
    server.calm(busy.id);
    for (const seat of match.seats) seat.activeAt -= match.limits.idleMs - 500;
    match.seats[0]!.activeAt = Date.now();
    await until(() => {
      busy.hold({ move: NONE, fire: Heading.up });
      idle.hold(IDLE);
      return !idle.ownSeat;
    });
    expect([idle.status, idle.state.spectators]).to.deep.equal(["connected", 1]);
    idle.send("sit");
    await until(() => idle.ownSeat);
  });
});
