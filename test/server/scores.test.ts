import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import type { ScoreSettings } from "../../server/common/config.ts";
import { openDatabase } from "../../server/database/open.ts";
import { nextEndedAt } from "../../server/scores/clock.ts";
import { LAST_PLACE } from "../../server/scores/reading.ts";
import { importScores, readImport } from "../../server/scores/transfer.ts";
import { removeEntry } from "../../server/scores/writing.ts";
import { PERIODS } from "../../shared/protocol/scores.ts";
import { between, seeded } from "../../shared/random.ts";
import { describeEachEngine } from "../fixtures/engines.ts";
import { listed, NOON, refusalToOpen, result, SOLO, scratchForEachTest } from "../fixtures/results.ts";
import { describeWithPostgres, Postgres, queryPostgres } from "../support/postgres.ts";

const HOUR = 3_600_000;

/** What `work` prints as results that could not be saved. */
async function unsavedDuring(work: () => Promise<unknown>): Promise<string[]> {
  const { error } = console;
  const lines: string[] = [];
  console.error = (line) => lines.push(line);
  await work().finally(() => (console.error = error));
  return lines;
}

describeEachEngine("scores", ({ newSettings, open, afterwards }) => {
  let settings: ScoreSettings;
  beforeEach(async () => {
    settings = await newSettings();
  });

  async function anotherProcess() {
    const database = await openDatabase(settings);
    afterwards(() => database.sql.destroy());
    return database;
  }

  /** Returns the way to let go. */
  async function holdWriteLock(): Promise<() => void> {
    const database = await anotherProcess();
    const release = await new Promise<() => void>((held) => database.write(() => new Promise<void>(held)));
    afterwards(release);
    return release;
  }

  it("lists all that was recorded except the key, and still does after a restart", async () => {
    const before = await open(settings);
    expect(await before.record(result("AA", 300))).to.deep.equal({ today: 1, week: 1, all: 1 });
    await before.close(1000);
    const entry = { initials: "AA", score: 300, level: 3, startLevel: 1, mode: "coop", players: 1, seconds: 95 };
    expect(await (await open(settings)).table(SOLO)).to.deep.equal({
      scores: [{ id: 1, rank: 1, ...entry, date: "2027-01-06T12:00:00.000Z" }],
      page: 1,
      hasMore: false,
    });
  });

  it("keeps games, tables and later starts apart, and divides days and weeks at midnight UTC", async () => {
    const scores = await open(settings);
    await Promise.all([
      scores.record(result("SU", 900, { endedAt: Date.parse("2027-01-03T23:59:59.999Z") })),
      scores.record(result("MO", 800, { endedAt: Date.parse("2027-01-04T00:00:00Z") })),
      scores.record(result("TU", 700, { endedAt: Date.parse("2027-01-05T23:59:59.999Z") })),
      scores.record(result("LA", 999, { startLevel: 2 })),
      scores.record(result("VS", 999, { table: "versus" })),
      scores.record(result("SN", 999, { game: "snake", table: "arena" })),
    ]);
    const ranks = await scores.record(result("WE", 600, { endedAt: Date.parse("2027-01-06T00:00:00Z") }));
    expect(ranks).to.deep.equal({ today: 1, week: 3, all: 4 });
    expect(await listed(scores)).to.equal("1 SU 900, 2 MO 800, 3 TU 700, 4 WE 600");
    expect(await listed(scores, { period: "week" })).to.equal("1 MO 800, 2 TU 700, 3 WE 600");
    expect(await listed(scores, { period: "today" })).to.equal("1 WE 600");
    expect(await listed(scores, { start: "later" })).to.equal("1 LA 999");
    expect(await listed(scores, { table: "versus" })).to.equal("1 VS 999");
    expect(await listed(scores, { game: "snake", table: "arena" })).to.equal("1 SN 999");
  });

  it("counts a daily challenge for its maze's day, even if it ended after midnight", async () => {
    const scores = await open(settings);
    await scores.record(result("AA", 100, { table: "daily", day: "2027-01-06" }));
    const late = await scores.record(result("BB", 50, { table: "daily", day: "2027-01-05" }));
    expect(late).to.deep.equal({ today: 1, week: 2, all: 2 });
    expect(await listed(scores, { table: "daily", period: "today" })).to.equal("1 AA 100");
  });

  it("keeps one result for a key, the latest", async () => {
    const scores = await open(settings);
    const left = result("AA", 100);
    const returned = { ...left, score: 250, endedAt: NOON + 1 };
    for (const each of [left, left, returned, left]) await scores.record(each);
    await Promise.all([returned, left, returned].map((each) => scores.record(each)));
    expect(await scores.record(result("BB", 10))).to.include({ all: 2 });
    expect(await listed(scores)).to.equal("1 AA 250, 2 BB 10");
  });

  it("takes the result with more time played as the later, whatever the clock said", async () => {
    const scores = await open(settings);
    const early = result("AA", 25, { seconds: 12, isUnfinished: true });
    const final = { ...early, score: 1250, seconds: 40, endedAt: NOON - 120_000, isUnfinished: false };
    for (const each of [early, final, early]) await scores.record(each);
    expect(await listed(scores)).to.equal("1 AA 1250");
  });

  it("ranks lone runs of Classic apart from groups, and moves a run that someone joins", async () => {
    const scores = await open(settings);
    const m5 = { game: "classic", table: "m5" };
    const joined = result("JO", 700, m5);
    await scores.record(joined);
    await scores.record(result("GR", 900, { ...m5, players: 8 }));
    expect(await scores.record({ ...joined, players: 2, seconds: 99 })).to.deep.equal({ today: 2, week: 2, all: 2 });
    expect(await scores.record(result("AA", 300, m5))).to.deep.equal({ today: 1, week: 1, all: 1 });
    expect(await listed(scores, m5)).to.equal("1 AA 300");
    expect(await listed(scores, { ...m5, party: "group" })).to.equal("1 GR 900, 2 JO 700");
  });

  it("gives the rank that the table shows, through ties, replacements and removals", async () => {
    const [scores, operator, random] = [await open(settings), await anotherProcess(), seeded(1983)];
    for (let turn = 0; turn < 60; turn++) {
      const key = String(between(random, 10, 45));
      const ranks = await scores.record(
        result(key, between(random, 1, 4), { key, endedAt: NOON + (between(random, -5, 0) * 12 + 1) * HOUR }),
      );
      const entry = (await scores.table({ ...SOLO, limit: 99 })).scores.find(({ initials }) => initials === key)!;
      for (const period of PERIODS) {
        const page = await scores.table({ ...SOLO, period, limit: 99 }, Date.parse(entry.date));
        expect(page.scores[ranks[period] - 1]?.id, `${period} at turn ${turn}`).to.equal(entry.id);
      }
      if (turn % 7 === 0) await operator.write((sql) => removeEntry(sql, entry.id));
    }
  });

  it("pages a table down to its last place, and ranks beyond it", async () => {
    const lines = Array.from({ length: LAST_PLACE + 5 }, (_, index) => JSON.stringify(result("AA", 20_000 - index)));
    await importScores(await anotherProcess(), await readImport(lines));
    const scores = await open(settings);
    expect(await listed(scores, { page: 2, limit: 2 })).to.equal("3 AA 19998, 4 AA 19997");
    const pages = await Promise.all([99, 100, 101].map((page) => scores.table({ ...SOLO, page, limit: 100 })));
    expect(pages.map(({ hasMore }) => hasMore)).to.deep.equal([true, false, false]);
    expect(pages.map(({ scores }) => scores.length)).to.deep.equal([100, 100, 0]);
    expect(await scores.record(result("ZZ", 1))).to.include({ all: LAST_PLACE + 6 });
  });

  it("lets several servers start on an empty database at once, and write the same results", async () => {
    const servers = await Promise.all([1, 2, 3].map(() => open(settings)));
    const results = [result("AA", 3), result("BB", 2)];
    await Promise.all(servers.flatMap((scores) => results.map((each) => scores.record(each))));
    expect(await servers[0]!.record(result("CC", 1))).to.include({ all: 3 });
    expect(await listed(servers[1]!)).to.equal("1 AA 3, 2 BB 2, 3 CC 1");
  });

  it("holds a result while another process is writing, and saves it before closing", async () => {
    const scores = await open(settings);
    const release = await holdWriteLock();
    const ranks = scores.record(result("AA", 300));
    expect(await listed(scores)).to.equal("");
    expect(scores.pending).to.equal(1);
    const closed = scores.close(30_000);
    release();
    await closed;
    expect(await ranks).to.include({ all: 1 });
    expect(await listed(await open(settings))).to.equal("1 AA 300");
  });

  it("prints what it could not save, in a form that imports", async () => {
    const scores = await open(settings);
    await holdWriteLock();
    void scores.record(result("AA", 300));
    const lines = await unsavedDuring(() => scores.close(20));
    settings = await newSettings();
    await importScores(await anotherProcess(), await readImport(lines));
    expect(await listed(await open(settings))).to.equal("1 AA 300");
  });

  it("does not let a result that can never be saved hold up the others", async () => {
    const scores = await open(settings);
    const lines = await unsavedDuring(async () => void scores.record(result("XX", 2 ** 40)));
    expect(lines.map((line) => JSON.parse(line).unsaved.initials)).to.deep.equal(["XX"]);
    expect(await scores.record(result("AA", 300))).to.include({ all: 1 });
  });
});

describe("the time on a result", () => {
  it("goes on rising when the clock is set back", () => {
    const { now } = Date;
    const before = nextEndedAt();
    Date.now = () => now() - 120_000;
    const after = [nextEndedAt(), nextEndedAt()];
    Date.now = now;
    expect(after).to.deep.equal([before + 1, before + 2]);
  });
});

describe("opening SQLite", () => {
  const scratch = scratchForEachTest();

  it("names the setting when its folder cannot be made", async () => {
    expect(await refusalToOpen({ DATA_DIR: "package.json/data" })).to.contain("Set DATA_DIR to a folder");
  });

  it("refuses a file that is not a database", async () => {
    const DATA_DIR = scratch.newFolder();
    writeFileSync(join(DATA_DIR, "nsnipes.db"), "Dear diary. ".repeat(100));
    expect(await refusalToOpen({ DATA_DIR })).to.contain("Restore that file from a backup");
  });
});

describeWithPostgres("opening PostgreSQL", () => {
  const postgres = Postgres.forSuite();
  const scratch = scratchForEachTest();
  const newSettings = async () => ({ DATA_DIR: "unused", DATABASE_URL: await postgres.newDatabase() });

  it("names the setting, and not the password, when the password is wrong", async () => {
    const settings = await newSettings();
    const DATABASE_URL = settings.DATABASE_URL.replace("@", "-mistyped@");
    const message = await refusalToOpen({ ...settings, DATABASE_URL });
    expect(message).to.contain("Check the user and password in DATABASE_URL.").and.not.to.contain("mistyped");
  });

  it("trusts a self-signed certificate only when told to, and only for that connection", async () => {
    const plain = await newSettings();
    const settings = { ...plain, DATABASE_URL: `${plain.DATABASE_URL}?sslmode=verify-full` };
    const scores = await scratch.open({ ...settings, DATABASE_TLS: "self-signed" });
    expect(await scores.record(result("AA", 300))).to.include({ all: 1 });
    const others = `select distinct ssl from pg_stat_ssl join pg_stat_activity using (pid)
      where datname = current_database() and pid <> pg_backend_pid()`;
    expect(await queryPostgres(plain.DATABASE_URL, others)).to.deep.equal([{ ssl: true }]);
    expect(await refusalToOpen(settings)).to.contain("set DATABASE_TLS=self-signed");
    expect(await refusalToOpen({ ...plain, DATABASE_TLS: "verify" })).to.contain("set DATABASE_TLS=self-signed");
  });

  it("says so when it is not running", async () => {
    const settings = await newSettings();
    await postgres.stop();
    expect(await refusalToOpen(settings)).to.contain("that the database is running");
  });
});
