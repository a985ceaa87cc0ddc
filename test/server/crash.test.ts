import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect } from "chai";
import { Session } from "../../client/net/session.ts";
import type { Platform } from "../../client/platform/platform.ts";
import { Checkpointer } from "../../server/saves/checkpointer.ts";
import { GameStore } from "../../server/saves/game-store.ts";
import { dailySeed } from "../../shared/match/phases.ts";
import { summarize } from "../../shared/match/summary.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import { describeEachEngine, runSql } from "../fixtures/engines.ts";
import { startBuiltServer } from "../support/built-server.ts";
import { until } from "../support/eventually.ts";
import { playerOf, playing } from "../support/match.ts";
import { reservePort } from "../support/ports.ts";
import { describeOnUnix } from "../support/programs.ts";
import { askToEnter } from "../support/raw-client.ts";
import { barePlatform, hosting } from "../support/server.ts";
import { afterThisTest } from "../support/tidy.ts";

describeOnUnix("after a signal", () => {
  describeEachEngine("a game", ({ newSettings, open, lockProcess, afterwards }) => {
    async function start(environment: object) {
      const server = await startBuiltServer({ ...environment }, [
        "--import",
        "./test/support/scorer.js",
        "dist/server.js",
      ]);
      afterwards(() => server.stop());
      return server;
    }

    async function enter(platform: Platform, destination: Destination, initials = "AA"): Promise<Session> {
      const session = await Session.open(platform, destination, initials);
      afterThisTest(() => session.leave());
      return session;
    }

    const standingsOf = (session: Session) => session.game.standings(session.frame()!.snapshot);
    const watch = async ({ url }: { url: string }, id: string) => (await askToEnter(url, { to: "watch", id })).status;

    it("goes on after kill -9, under its ID and with its scores, which are each recorded once", async () => {
      const settings = { ...(await newSettings()), PORT: String(await reservePort()) };
      const first = await start(settings);
      const host = await enter(barePlatform(first.url), hosting({ mode: "coop", level: 2 }));
      const guest = await enter(barePlatform(first.url), { to: "join", id: host.id }, "BB");
      await until(() => guest.state.phase === "playing");
      first.child.send({ id: host.id, score: 500 });
      const scores = () => runSql(settings, "select initials, score from scores order by initials");
      await until(async () => (await scores()).length === 2);
      const recorded = await scores();

      first.child.kill("SIGKILL");
      await until(() => host.status === "reconnecting" && guest.status === "reconnecting");
      const second = await start(settings);
      await until(() =>
        [host, guest].every(({ status, state }) => status === "connected" && state.phase === "playing"),
      );
      expect([host.ownSeat?.name, guest.ownSeat?.name, host.isHost]).to.deep.equal(["AA", "BB", true]);
      expect(guest.frame()!.snapshot.level).to.equal(2);
      expect(standingsOf(guest).map(({ score }) => score)).to.deep.equal(recorded.map(({ score }) => score));
      await second.stop();
      expect(await scores()).to.deep.equal(recorded);
    });

    it("is not taken from a process that is frozen, and is taken from one that is dead", async () => {
      const settings = await newSettings();
      const [owner, other] = await Promise.all([start(settings), start(settings)]);
      const { id } = await enter(barePlatform(owner.url), hosting());
      await until(async () => (await runSql(settings, "select id from games")).length === 1);
      owner.child.kill("SIGSTOP");
      const whileFrozen = await watch(other, id);
      owner.child.kill("SIGKILL");
      await once(owner.child, "exit");
      expect([whileFrozen, await watch(other, id)]).to.deep.equal([503, 200]);
    });

    it("is opened by only one of two processes that are asked for it at once", async () => {
      const settings = await newSettings();
      const [old, ...rivals] = await Promise.all([start(settings), start(settings), start(settings)]);
      const player = await enter(barePlatform(old.url), hosting());
      await old.stop();
      player.leave();
      const statuses = await Promise.all(rivals.map((rival) => watch(rival, player.id)));
      expect(statuses).to.have.members([200, 503]);
      expect(await Promise.all(rivals.map((rival) => watch(rival, player.id)))).to.deep.equal(statuses);
    });

    it("is given up, and not written, by a process that finds another has taken it", async () => {
      const { database } = await open(await newSettings());
      const [mine, theirs] = await Promise.all([lockProcess(database), lockProcess(database)]);
      const checkpointer = new Checkpointer(database, new GameStore(database, mine));
      afterwards(() => checkpointer.stop());
      const match = playing(["AA"]);
      let losses = 0;
      checkpointer.track("ABCDEF", { match, onLost: () => losses++ });
      await checkpointer.flush();
      await mine.release();
      await new GameStore(database, theirs).claim("ABCDEF");

      playerOf(match, "AA").score = 25;
      await checkpointer.checkpoint();
      expect(losses).to.equal(1);
      expect(await database.sql.selectFrom("games").select("owner").execute()).to.deep.equal([{ owner: theirs.id }]);
      expect(await database.sql.selectFrom("scores").selectAll().execute()).to.deep.equal([]);
    });

    it("is given up by a process that finds another has taken it, though it has not changed", async () => {
      const { database } = await open(await newSettings());
      const [mine, theirs] = await Promise.all([lockProcess(database), lockProcess(database)]);
      const checkpointer = new Checkpointer(database, new GameStore(database, mine));
      afterwards(() => checkpointer.stop());
      let losses = 0;
      checkpointer.track("ABCDEF", { match: playing(["AA"]), onLost: () => losses++ });
      await checkpointer.flush();
      await mine.release();
      await new GameStore(database, theirs).claim("ABCDEF");
      await checkpointer.checkpoint();
      expect(losses).to.equal(1);
    });

    it("is refused with 410 by every process if it cannot be read or rebuilt", async () => {
      const settings = await newSettings();
      const servers = await Promise.all([start(settings), start(settings)]);
      const summary = summarize(playing(["AA"]));
      const damaged = {
        AAAAAA: { ...summary, version: 2 },
        BBBBBB: { ...summary, seats: [{ id: 0, progress: { seconds: 0, record: null } }] },
      };
      for (const [id, summary] of Object.entries(damaged)) {
        const row = `'${id}', 0, 0, ${Date.now() + 600_000}, '${JSON.stringify(summary)}', null, null`;
        await runSql(settings, `insert into games values (${row})`);
      }
      for (const id of Object.keys(damaged)) {
        for (const server of servers) await until(async () => (await watch(server, id)) === 410);
      }
    });

    it("that release 0.1.0 has just saved is left to that release's other processes until it is asked for", async () => {
      const settings = await newSettings();
      const { database } = await open(settings);
      const lock = await lockProcess(database);
      const store = new GameStore(database, lock);
      const [{ shape, data }] = JSON.parse(readFileSync("test/fixtures/saved-games-1.json", "utf8"));
      const saved = (id: string, ageMs: number, is_claimed = 0) => ({
        id,
        shape,
        data,
        saved_at: Date.now() - ageMs,
        is_claimed,
      });
      const rows = [saved("ASKED", 0), saved("CLAIMED", 0, 1), saved("FRESH", 0), saved("OLD", 600_000)];
      await database.write((sql) => sql.insertInto("saved_games").values(rows).execute());
      expect([await store.has("ASKED"), await store.has("CLAIMED")]).to.deep.equal([true, false]);
      await store.sweep();
      const moved = await database.sql.selectFrom("games").select("id").orderBy("id").execute();
      expect(moved.map(({ id }) => id)).to.deep.equal(["ASKED", "OLD"]);
    });

    it("is deleted beyond the limit on stored games if it was played least, and never while it runs", async () => {
      const { database } = await open(await newSettings());
      const lock = await lockProcess(database);
      const store = new GameStore(database, lock);
      const changes = [30, 0, 90, 10, 60].map((seconds) => {
        const match = playing(["AA"]);
        match.world!.tick = seconds * 25;
        return { id: `GAME${seconds}`, save: { summary: summarize(match) }, isRunning: seconds === 0 };
      });
      await database.write((sql) => store.apply(sql, changes));
      await store.sweep(2);
      const left = await database.sql.selectFrom("games").select("id").orderBy("id").execute();
      expect(left.map(({ id }) => id)).to.deep.equal(["GAME0", "GAME60", "GAME90"]);
    });

    it("goes on if release 0.1.0 saved it, even after this one had started", async () => {
      const settings = await newSettings();
      const { url } = await start(settings);
      for (const { id, shape, data } of JSON.parse(readFileSync("test/fixtures/saved-games-1.json", "utf8"))) {
        await runSql(settings, `insert into saved_games values ('${id}', '${shape}', '${data}', ${Date.now()}, 0)`);
      }
      const back = (id: string, letter = "a") =>
        enter({ ...barePlatform(url), token: letter.repeat(32), device: letter.repeat(32) }, { to: "join", id });

      const snipes = await back("SNPES2");
      expect(snipes.seats.map(({ name, presence }) => `${name} ${presence}`)).to.deep.equal([
        "AA here",
        "BB away",
        "b1 here",
      ]);
      expect(snipes.frame()!.snapshot.level).to.equal(3);
      expect(standingsOf(snipes)[0]).to.deep.include({ score: 700, lives: 2, stats: { Kills: 8, Hives: 1 } });
      const daily = await back("DAY234");
      expect([daily.state.day !== "", daily.state.phase, standingsOf(daily)[0]!.score]).to.deep.equal([
        true,
        "paused",
        125,
      ]);
      expect((daily.frame()!.snapshot as any).maze.seed).to.equal(dailySeed("2027-01-02"));
      expect(standingsOf(await back("SNAKE2"))[0]!.score).to.equal(60);
      const classic = await back("CASSC2");
      expect([classic.state.options.get("skill"), standingsOf(classic)[0]]).to.containSubset([
        40,
        { score: 53, lives: 3 },
      ]);
      const waiting = await back("WATNG2", "b");
      expect([waiting.state.phase, waiting.state.mode, waiting.ownSeat?.name]).to.deep.equal([
        "waiting",
        "versus",
        "BB",
      ]);
    });
  });
});
