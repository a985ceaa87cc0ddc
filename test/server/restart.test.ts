import { inflateSync } from "node:zlib";
import { expect } from "chai";
import type { Session } from "../../client/net/session.ts";
import { CLOSE_REASONS, REFUSALS } from "../../shared/protocol/refusal.ts";
import { until } from "../support/eventually.ts";
import { Person } from "../support/headless.ts";
import { askToEnter } from "../support/raw-client.ts";
import { barePlatform, endOf, hosting, refusalOf, TestServer } from "../support/server.ts";

describe("a restart", () => {
  const server = TestServer.forEachTest();
  const sql = () => server.scores.database.sql;
  const savedGames = () => sql().selectFrom("games").selectAll().execute();
  const recorded = async () => (await sql().selectFrom("scores").select("score").execute()).map(({ score }) => score);
  const isBack = (session: Session) => session.isRestarting && session.status === "connected";

  async function restart(): Promise<void> {
    await server.stop();
    await server.startAgain();
  }

  /** A solo game with 700 points, whose player is not there when the server is back. */
  async function savedSoloGame() {
    const host = barePlatform(server.url);
    const player = await server.open(hosting({ capacity: 1 }), "AA", host);
    server.calm(player.id).players[0]!.score = 700;
    await server.stop();
    player.leave();
    await server.startAgain();
    return { id: player.id, host, comeBack: () => server.open({ to: "join", id: player.id }, "AA", host) };
  }

  it("is shown, counted down, and leaves the maze, scores, lives and spectators as they were", async () => {
    const { id } = await server.open(hosting({ mode: "coop" }));
    const guest = new Person(server.url, { path: `/join/${id}`, saved: { initials: "BB" } });
    await until(() => server.room(id).match.phase === "playing");
    const spectator = await server.open({ to: "watch", id });
    await guest.sees("BB");
    const before = server.calm(id);
    Object.assign(before.players[1]!, { score: 700, lives: 2 });

    await server.stop();
    await guest.sees("The server is restarting.");
    await server.startAgain();
    await guest.sees(/The game goes on in \d/);
    const after = server.world(id);
    expect(after).not.to.equal(before);
    expect([after.tick, after.maze, after.hives]).to.deep.equal([before.tick, before.maze, before.hives]);
    await until(() => isBack(spectator) && spectator.state.phase === "playing");
    expect(after.players[1]).to.include({ score: 700, lives: 2, onMaze: true });
    expect(spectator.seats.map(({ presence }) => presence)).to.deep.equal(["here", "here"]);
    await server.checkpoint();
    expect((await savedGames()).map(({ exact }) => exact)).to.deep.equal([null]);
    after.players[1]!.score = 900;
    server.endGame(id);
    await until(() => spectator.seats[1]!.ranks);
    expect(await recorded()).to.deep.equal([900]);
  });

  it("keeps a game that is waiting, paused or over in that phase", async () => {
    const waiting = await server.open(hosting({ game: "snake" }));
    const paused = await server.open(hosting({ capacity: 1 }));
    const over = await server.open(hosting({ capacity: 1 }));
    paused.send("pause");
    server.endGame(over.id);
    await until(() => paused.state.phase === "paused" && over.state.phase === "results");
    await restart();
    const sessions = [waiting, paused, over];
    await until(() => sessions.every(isBack));
    expect(sessions.map(({ state }) => state.phase)).to.deep.equal(["waiting", "paused", "results"]);
    expect(sessions.map(({ isHost }) => isHost)).to.deep.equal([true, true, true]);
    expect(paused.state.resumesIn).to.equal(0);
  });

  it("restores a game once, gives a seat only to its owner, and stores no secret", async () => {
    const { id, host, comeBack } = await savedSoloGame();
    const [{ summary, exact }] = (await savedGames()) as any;
    const stored = summary + inflateSync(Buffer.from(exact, "base64")).toString("latin1");
    expect(stored).to.contain("snipes").and.not.to.contain(host.token).and.not.to.contain(host.device);

    const strangers = await Promise.all([1, 2, 3].map(() => refusalOf(server.open({ to: "join", id }))));
    expect(strangers).to.deep.equal(Array(3).fill(REFUSALS.full.message));
    const player = await comeBack();
    expect(player.ownSeat?.name).to.equal("AA");
    player.send("end");
    await until(() => player.state.phase === "results");
    player.leave();
    await until(() => !server.room(id));
    expect(await refusalOf(comeBack())).to.equal(REFUSALS.unknown.message);
  });

  it("into another release starts the level again, with seats, scores and lives, and counts each result once", async () => {
    const platform = barePlatform(server.url);
    const player = await server.open(hosting({ capacity: 1, level: 4 }), "AA", platform);
    const ended = endOf(player);
    Object.assign(server.calm(player.id).players[0]!, { score: 700, lives: 2 });
    await server.stop();
    await server.startAgain({ release: "next" });
    expect(await ended).to.equal(REFUSALS.outdated.message);

    const reloaded = await server.open({ to: "join", id: player.id }, "AA", { ...platform, release: "next" });
    expect(reloaded.frame()!.snapshot).to.include({ tick: 0, level: 4 });
    expect(server.world(player.id).players[0]).to.include({ score: 700, lives: 2 });
    server.calm(player.id).players[0]!.score = 800;
    await until(() => reloaded.state.phase === "playing");
    server.endGame(player.id);
    await until(() => reloaded.ownSeat?.ranks);
    expect(await recorded()).to.deep.equal([800]);
  });

  it("into another release does not start a finished solo game again", async () => {
    const platform = barePlatform(server.url);
    const player = await server.open(hosting({ capacity: 1 }), "AA", platform);
    server.endGame(player.id);
    await until(() => player.state.phase === "results");
    await server.stop();
    await server.startAgain({ release: "next" });
    const comeBack = server.open({ to: "join", id: player.id }, "AA", { ...platform, release: "next" });
    expect(await refusalOf(comeBack)).to.equal(REFUSALS.unknown.message);
  });

  it("says so if a game's save is damaged, with its score recorded once", async () => {
    const { comeBack } = await savedSoloGame();
    await sql().updateTable("games").set({ summary: "{" }).execute();
    expect(await refusalOf(comeBack())).to.equal(REFUSALS.unreadable.message);
    expect(await refusalOf(comeBack())).to.equal(REFUSALS.unreadable.message);
    expect(await recorded()).to.deep.equal([700]);
  });

  it("forgets a game that nobody comes back to, but not its score", async () => {
    const { comeBack } = await savedSoloGame();
    await sql()
      .updateTable("games")
      .set({ expires_at: Date.now() - 1 })
      .execute();
    expect(await refusalOf(comeBack())).to.equal(REFUSALS.unknown.message);
    await server.store.sweep();
    expect(await savedGames()).to.deep.equal([]);
    expect(await recorded()).to.deep.equal([700]);
  });

  it("is not held up by a reservation that nobody took", async () => {
    const player = await server.open(hosting());
    await askToEnter(server.url, { to: "watch", id: player.id });
    await restart();
    await until(() => isBack(player));
    expect(player.isHost).to.equal(true);
  });

  it("tells the players that the game is over if it cannot be saved", async () => {
    await sql().schema.dropTable("games").execute();
    const ended = endOf(await server.open(hosting()));
    await server.stop();
    expect(await ended).to.equal(CLOSE_REASONS.shutdown.message);
  });

  it("by force keeps the scores of more games than one write takes", async () => {
    const scores = Array.from({ length: 12 }, (_, game) => 100 + game);
    for (const score of scores) server.calm((await server.open(hosting({ capacity: 1 }))).id).players[0]!.score = score;
    await server.checkpoint();
    expect(await recorded()).to.have.members(scores);
  });

  it("by force loses only the score since the last checkpoint", async () => {
    const { id } = await server.open(hosting({ capacity: 1 }));
    const player = server.calm(id).players[0]!;
    for (const score of [100, 250]) {
      player.score = score;
      await server.checkpoint();
      expect(await recorded()).to.deep.equal([score]);
    }
  });
});
