import { expect } from "chai";
import { Session } from "../../client/net/session.ts";
import { pack } from "../../server/saves/packing.ts";
import { SavedGames } from "../../server/saves/saved-games.ts";
import { snipes } from "../../shared/games/snipes/game.ts";
import { createMatch, LIMITS } from "../../shared/match/match.ts";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import { describeEachEngine, runSql } from "../fixtures/engines.ts";
import { startBuiltServer } from "../support/built-server.ts";
import { until } from "../support/eventually.ts";
import { askToEnter } from "../support/raw-client.ts";
import { barePlatform, hosting } from "../support/server.ts";

describeEachEngine("a saved game", ({ newSettings, open, afterwards }) => {
  it("is opened by only one of two processes that are asked for it at once", async () => {
    const settings = await newSettings();
    const servers = await Promise.all([1, 2, 3].map(() => startBuiltServer(settings)));
    afterwards(() => Promise.all(servers.map((server) => server.stop())));
    const [old, ...rivals] = servers;
    const player = await Session.open(barePlatform(old!.url), hosting(), "AA");
    await old!.stop();
    player.leave();

    const ask = async ({ url }: { url: string }) => (await askToEnter(url, { to: "watch", id: player.id })).status;
    const first = await Promise.all(rivals.map(ask));
    expect(first.filter((status) => status === 200)).to.have.length(1);
    expect(await Promise.all(rivals.map(ask))).to.deep.equal(first.map((status) => (status === 200 ? 200 : 404)));
    expect(await runSql(settings, "select id from saved_games")).to.deep.equal([]);
  });

  it("is opened once though both have read it before either claims it", async () => {
    const settings = await newSettings();
    const connections = await Promise.all([1, 2].map(async () => (await open(settings)).database.sql));
    const match = createMatch(
      snipes,
      { game: "snipes", mode: "coop", level: 1, capacity: 2, access: "unlisted" },
      LIMITS,
      7,
      0,
    );
    await new SavedGames(connections[0]!).keep([{ ...pack(match), id: "ABCDEF" }], Number.POSITIVE_INFINITY);

    let answers = 0;
    let opened = 0;
    const outcomes = connections.map((sql) => {
      // Each answer waits for the rival's, so they read together, and then claim together.
      const inStep = sql.withPlugin({
        transformQuery: ({ node }) => node,
        async transformResult({ result }) {
          const awaited = ++answers <= 2 ? 2 : 4;
          await until(() => answers >= awaited);
          return result;
        },
      });
      return new SavedGames(inStep)
        .restore("ABCDEF", async () => opened++)
        .then(
          () => "restored",
          (error) => error.message,
        );
    });
    expect(await Promise.all(outcomes)).to.have.members(["restored", REFUSALS.unavailable.message]);
    expect(opened).to.equal(1);
  });
});
