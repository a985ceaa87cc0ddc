import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import type { ScoreSettings } from "../../server/common/config.ts";
import { FORMAT } from "../../server/database/migrations.ts";
import { resultsSoFar } from "../../server/saves/checkpointer.ts";
import { GameStore } from "../../server/saves/game-store.ts";
import { loadMatch } from "../../server/saves/save.ts";
import { unpackScore } from "../../shared/games/classic/ranking.ts";
import type { World } from "../../shared/games/snipes/rules/world.ts";
import { LIMITS, type Match } from "../../shared/match/match.ts";
import { describeEachEngine, runSql } from "../fixtures/engines.ts";
import { listed, refusalToOpen, result, SOLO } from "../fixtures/results.ts";

/** For each format: its tables, and the ID of the next entry in its fixture. */
const RELEASED = [
  { tables: ["scores", "tallies"], nextId: 5 },
  { tables: ["scores", "tallies", "saved_games"], nextId: 8 },
  { tables: ["scores", "tallies", "games"], nextId: 10 },
  { tables: ["scores", "tallies", "games", "replays", "replay_chunks"], nextId: 10 },
];

const LAYOUT = {
  sqlite: "select name, lower(replace(sql, ' ', '')) as sql from sqlite_master order by name",
  postgres: `select concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default) as part
    from information_schema.columns where table_schema = 'public'
    union select indexdef from pg_indexes where schemaname = 'public' order by part`,
};

describeEachEngine("a released format", ({ name, newSettings, open, lockProcess }) => {
  async function fixture(format: number): Promise<ScoreSettings> {
    const settings = await newSettings();
    await runSql(settings, readFileSync(`test/fixtures/format-${format}.${name}.sql`, "utf8"));
    return settings;
  }

  for (let format = 1; format <= FORMAT; format++) {
    it(`${format} opens with every row kept, laid out as a new database is`, async () => {
      const [old, fresh] = [await fixture(format), await newSettings()];
      const { tables } = RELEASED[format - 1]!;
      const rowsOf = (table: string) => runSql(old, `select * from ${table}`);
      const before = await Promise.all(tables.map(rowsOf));
      for (const settings of [old, fresh]) await (await open(settings)).close(5000);

      for (const [index, table] of tables.entries()) {
        expect(before[index]).not.to.be.empty;
        const columns = Object.keys(before[index]![0]).join();
        expect(await runSql(old, `select ${columns} from ${table}`), table).to.have.deep.members(before[index]!);
      }
      expect(await rowsOf("format")).to.deep.equal([{ version: FORMAT }]);
      expect(await runSql(old, LAYOUT[name])).to.deep.equal(await runSql(fresh, LAYOUT[name]));
    });

    it(`${format} lists its scores, and ranks a new one among them under an unused ID`, async () => {
      const scores = await open(await fixture(format));
      expect(await scores.record(result("EE", 200))).to.deep.equal({ today: 2, week: 2, all: 3 });
      expect(await listed(scores)).to.equal("1 BB 500, 2 AA 300, 3 EE 200");
      expect(await listed(scores, { table: "versus", start: "later" })).to.equal("1 CC 70");
      expect(await listed(scores, { table: "daily", period: "today" })).to.equal("1 DD 120");
      expect((await scores.table(SOLO)).scores.map(({ id }) => id)).to.deep.equal([2, 1, RELEASED[format - 1]!.nextId]);
    });
  }

  it("2 keeps its Snake scores, and its Classic wins with their times", async () => {
    const scores = await open(await fixture(2));
    expect(await listed(scores, { game: "snake", table: "arena" })).to.equal("1 SN 90");
    const [win] = (await scores.table({ ...SOLO, game: "classic", table: "a1" })).scores;
    expect(unpackScore(win!.score)).to.deep.equal({ score: 215, hasWon: true, seconds: 95 });
  });

  it("2 has its groups in Classic moved to tables of their own, with ranks that agree", async () => {
    const settings = await fixture(2);
    await runSql(
      settings,
      `insert into scores select id + 10, 'g', board, day, week, game, table_name, mode, 'GR', score, level,
        start_level, 8, seconds, ended_at from scores where key = 'f';
      update tallies set results = 2 where board = 'classic a1 first'`,
    );
    const scores = await open(settings);
    const a1 = { game: "classic", table: "a1" };
    for (const players of [1, 2]) {
      expect(await scores.record(result("EE", 9, { ...a1, players }))).to.deep.equal({ today: 2, week: 2, all: 2 });
    }
    expect(await listed(scores, a1)).to.equal("1 CL 2141192407, 2 EE 9");
    expect(await listed(scores, { ...a1, party: "group" })).to.equal("1 GR 2141192407, 2 EE 9");
  });

  it("3 has games that a later release carries on from their summaries", async () => {
    const settings = await fixture(3);
    await runSql(settings, `update games set expires_at = ${Date.now() + 600_000}`);
    const { database } = await open(settings);
    const store = new GameStore(database, await lockProcess(database));
    const saves = await Promise.all(["CRASH3", "STPPED", "HSTED3"].map((id) => store.claim(id)));
    const [killed, stopped, hosted] = saves.map((save) => loadMatch(save!, "later", LIMITS, 0)) as [
      Match,
      Match,
      Match,
    ];

    expect(killed.seats.map(({ name, bot }) => [name, bot?.strength])).to.deep.equal([
      ["AA", undefined],
      ["b1", "hard"],
      ["BB", undefined],
    ]);
    const { level, players } = killed.world as World;
    expect([level, players[0]!.score, players[0]!.picks]).to.deep.equal([3, 700, 1]);
    expect(players[0]!.lives).to.equal(saves[0]!.summary.seats[0]!.progress!.record.lives);
    const unfinished = await runSql(settings, "select key from scores where is_unfinished = 1");
    expect(resultsSoFar(killed).map(({ key }) => ({ key }))).to.have.deep.members(unfinished);
    expect([stopped.settings.options, stopped.phase, stopped.seats[0]!.name]).to.deep.equal([
      { skill: 40 },
      "paused",
      "AA",
    ]);
    expect([hosted.phase, hosted.settings.level, hosted.seats]).to.deep.equal(["waiting", 7, []]);
  });

  it("that is newer is refused and left untouched", async () => {
    const settings = await newSettings();
    const contents = async () =>
      settings.DATABASE_URL
        ? runSql(settings, "select xmin, version, to_regclass('scores') from format")
        : readFileSync(join(settings.DATA_DIR, "nsnipes.db"));
    await runSql(settings, `create table format (version integer); insert into format values (${FORMAT + 1})`);
    const before = await contents();
    expect(await refusalToOpen(settings)).to.contain(`format ${FORMAT + 1}, from a newer release`);
    expect(await contents()).to.deep.equal(before);
  });
});
