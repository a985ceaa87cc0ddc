import { once } from "node:events";
import { expect } from "chai";
import { packScore } from "../../shared/games/classic/ranking.ts";
import type { ScorePage } from "../../shared/protocol/scores.ts";
import { result, scratchForEachTest } from "../fixtures/results.ts";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { eventually, until } from "../support/eventually.ts";
import { describeWithPostgres, Postgres } from "../support/postgres.ts";
import { describeOnUnix } from "../support/programs.ts";
import { scoreIn, scoringGame } from "../support/scoring.ts";

async function ask({ url }: BuiltServer, query = ""): Promise<{ status: number; body: any }> {
  const response = await fetch(`${url}/api/scores?${query}`);
  return { status: response.status, body: await response.json() };
}

describeOnUnix("scores on the built server", () => {
  const { newFolder, open, afterwards } = scratchForEachTest();

  async function start(environment: Record<string, string>): Promise<BuiltServer> {
    const server = await startBuiltServer(environment);
    afterwards(() => server.stop());
    return server;
  }

  const savedOn = async (server: BuiltServer): Promise<ScorePage> =>
    eventually(
      async () => (await ask(server, "start=later")).body,
      (page) => page.scores?.length > 0,
      "a saved score",
    );

  async function listedAfterKill(server: BuiltServer, environment: Record<string, string>): Promise<ScorePage> {
    server.child.kill("SIGKILL");
    await once(server.child, "exit");
    return (await ask(await start(environment), "start=later")).body;
  }

  it("filters and pages, in any letter case, and says what is wrong with a parameter", async () => {
    const DATA_DIR = newFolder();
    const scores = await open({ DATA_DIR });
    const coop = { table: "coop", startLevel: 5 } as const;
    await Promise.all([result("AA", 9), result("BB", 8, coop), result("CC", 7, coop)].map((r) => scores.record(r)));
    const server = await start({ DATA_DIR });
    const initials = async (query: string) => (await ask(server, query)).body.scores.map((s: any) => s.initials);
    expect(await initials("period=&unknown=1")).to.deep.equal(["AA"]);
    expect(await initials("game=Snipes&Table=COOP&start=Later&period=All&limit=1&page=2")).to.deep.equal(["CC"]);
    const refusals = {
      "game=pong": /^The game is one of: snipes/,
      "table=solo&table=coop": /^The table is one of: solo, coop/,
      "period=year": /^The period is one of: today, week, all\.$/,
      "page=0": /^The page is a whole number from 1 to 10000\.$/,
      "page=two": /^The page is a whole number/,
      "limit=1.5": /^The limit is a whole number/,
      "limit=101": /^The limit is a whole number from 1 to 100\.$/,
    };
    for (const [query, sentence] of Object.entries(refusals)) {
      const { status, body } = await ask(server, query);
      expect(status, query).to.equal(400);
      expect(body.error).to.match(sentence);
    }
  });

  it("lists Classic's lone runs, its groups on request, and an unfinished game as neither won nor lost", async () => {
    const DATA_DIR = newFolder();
    const scores = await open({ DATA_DIR });
    const m5 = { game: "classic", table: "m5" };
    await scores.record(result("WI", packScore(200, 60), m5));
    await scores.record(result("LO", 90, m5));
    await scores.record(result("ON", 50, { ...m5, isUnfinished: true }));
    await scores.record(result("GR", packScore(1, 6), { ...m5, players: 8 }));
    const server = await start({ DATA_DIR });
    const entries = async (query: string) =>
      (await ask(server, query)).body.scores.map((s: any) => [s.initials, s.score, s.hasWon, s.isUnfinished]);
    expect(await entries("game=classic&table=m5")).to.deep.equal([
      ["WI", 200, true, undefined],
      ["LO", 90, false, undefined],
      ["ON", 50, undefined, true],
    ]);
    expect(await entries("game=classic&table=m5&party=group")).to.deep.equal([["GR", 1, true, undefined]]);
  });

  it("has a result that it showed as saved, after kill -9", async () => {
    const environment = { DATA_DIR: newFolder() };
    const server = await start(environment);
    (await scoringGame(server.url)).leave();
    const shown = await savedOn(server);
    expect(await listedAfterKill(server, environment)).to.deep.equal(shown);
    expect(shown.scores).to.have.length(1);
    expect(shown.scores[0]).to.include({ initials: "AA", startLevel: 50, players: 1 });
  });

  describeWithPostgres("with PostgreSQL", () => {
    const postgres = Postgres.forSuite();

    it("plays on while the database is down, saves the result once it is back, and has it after kill -9", async () => {
      const environment = { DATABASE_URL: await postgres.newDatabase(), DATABASE_TLS: "self-signed" };
      const server = await start(environment);
      const playing = scoringGame(server.url);
      await postgres.stop();
      const session = await playing;
      const score = scoreIn(session);
      session.leave();
      await until(() => server.output().includes("Results wait until it is back."));
      expect(await ask(server)).to.deep.equal({
        status: 503,
        body: { error: "The high scores are out of reach. Try again soon." },
      });
      await postgres.start();
      const shown = await savedOn(server);
      expect(await listedAfterKill(server, environment)).to.deep.equal(shown);
      expect(shown.scores).to.have.length(1);
      expect(shown.scores[0]!.score).to.be.at.least(score);
    });
  });
});
