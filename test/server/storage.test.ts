import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { openDatabase } from "../../server/database/open.ts";
import { saveResults } from "../../server/scores/writing.ts";
import { runSql } from "../fixtures/engines.ts";
import { listed, result, scratchForEachTest } from "../fixtures/results.ts";
import { holdOpen, insertScore, leaveKilled, OLD_SERVER } from "../fixtures/sqlite-files.ts";
import { describeWithPostgres, Postgres } from "../support/postgres.ts";
import { Relay } from "../support/relay.ts";

const fileIn = (folder: string): string => join(folder, "nsnipes.db");

/** By another process, since closing a file drops all of this one's locks on it. */
const cp = (from: string, to: string) => execFileSync("cp", [fileIn(from), fileIn(to)]);

describe("the SQLite file", () => {
  const { newFolder, open, afterwards } = scratchForEachTest();

  function copyOf(folder: string): string {
    const copy = newFolder();
    cp(folder, copy);
    return copy;
  }

  async function scoresIn(DATA_DIR: string): Promise<string> {
    const scores = await open({ DATA_DIR });
    expect(await runSql({ DATA_DIR }, "select * from pragma_integrity_check")).to.eql([{ integrity_check: "ok" }]);
    return listed(scores, { limit: 3 });
  }

  it("holds each score by the time it is reported, so that a copy of it alone is a backup", async () => {
    const DATA_DIR = newFolder();
    const scores = await open({ DATA_DIR });
    await scores.record(result("AA", 300));
    expect(await scoresIn(copyOf(DATA_DIR))).to.equal("1 AA 300");
    await scores.record(result("BB", 500));
    expect(await scoresIn(copyOf(DATA_DIR))).to.equal("1 BB 500, 2 AA 300");
  });

  /** A folder as a kill between a commit and its checkpoint leaves it, and a backup from some writes earlier. */
  async function killedWhileWriting() {
    const [DATA_DIR, killed] = [newFolder(), newFolder()];
    const scores = await open({ DATA_DIR });
    await scores.record(result("AA", 300));
    const backup = copyOf(DATA_DIR);
    await scores.record(result("BB", 500));
    // A reader holds the checkpoint back.
    afterwards(await holdOpen(DATA_DIR, "begin; select * from scores"));
    await scores.record(result("CC", 700));
    execFileSync("cp", ["-R", `${DATA_DIR}/.`, killed]);
    expect(statSync(`${fileIn(killed)}-wal`).size).to.be.above(0);
    return { killed, backup };
  }

  it("takes up the log of a process that was killed while writing", async () => {
    expect(await scoresIn((await killedWhileWriting()).killed)).to.equal("1 CC 700, 2 BB 500, 3 AA 300");
  });

  it("is not mixed with that log once a backup has been put over it", async () => {
    const { killed, backup } = await killedWhileWriting();
    cp(backup, killed);
    expect(await scoresIn(killed)).to.equal("1 AA 300");
    expect(readdirSync(killed)).to.contain("nsnipes.db-wal.unused");
  });

  it("keeps the scores that format 2 left in its log", async () => {
    const DATA_DIR = newFolder();
    await leaveKilled(DATA_DIR, OLD_SERVER + insertScore("ZZ", 900));
    expect(await scoresIn(DATA_DIR)).to.equal("1 ZZ 900, 2 BB 500, 3 AA 300");
    expect(await scoresIn(copyOf(DATA_DIR))).to.equal("1 ZZ 900, 2 BB 500, 3 AA 300");
  });

  it("can be upgraded and copied while a server of format 2 still has it open", async () => {
    const DATA_DIR = newFolder();
    afterwards(await holdOpen(DATA_DIR, OLD_SERVER + insertScore("ZZ", 900)));
    await (await open({ DATA_DIR })).record(result("YY", 800));
    expect(await scoresIn(copyOf(DATA_DIR))).to.equal("1 ZZ 900, 2 YY 800, 3 BB 500");
  });

  const many = Array.from({ length: 300 }, (_, index) => insertScore("ZZ", 1000 + index)).join("");
  const LEFT_BEHIND = {
    "the log of format 2": `${many} pragma wal_checkpoint(truncate); ${insertScore("YY", 2000)}`,
    "a hot rollback journal": `${many} pragma journal_mode = delete; pragma cache_size = 1; begin; delete from scores;`,
  };
  for (const [journal, script] of Object.entries(LEFT_BEHIND)) {
    it(`is not mixed with ${journal} once a backup has been put over it`, async () => {
      const [DATA_DIR, backup] = [newFolder(), newFolder()];
      await leaveKilled(backup, `${OLD_SERVER} pragma wal_checkpoint(truncate)`);
      await leaveKilled(DATA_DIR, OLD_SERVER + script);
      const untouched = newFolder();
      cpSync(DATA_DIR, untouched, { recursive: true });
      cp(backup, DATA_DIR);
      expect(await scoresIn(DATA_DIR)).to.equal("1 BB 500, 2 AA 300");
      expect(await scoresIn(untouched)).to.contain("ZZ 1299");
    });
  }

  it("is not mixed with a log of format 2 that would fit a backup from elsewhere, and hide its scores", async () => {
    const [DATA_DIR, backup] = [newFolder(), newFolder()];
    await leaveKilled(backup, `${OLD_SERVER} ${insertScore("YY", 800)} pragma wal_checkpoint(truncate)`);
    await leaveKilled(DATA_DIR, OLD_SERVER + insertScore("ZZ", 900));
    cp(backup, DATA_DIR);
    expect(await scoresIn(DATA_DIR)).to.equal("1 YY 800, 2 BB 500, 3 AA 300");
  });

  it("keeps a log of format 2 in which the last score was removed", async () => {
    const DATA_DIR = newFolder();
    await leaveKilled(DATA_DIR, `${OLD_SERVER} delete from scores where id = 6; ${insertScore("ZZ", 900)}`);
    expect(await scoresIn(DATA_DIR)).to.equal("1 ZZ 900, 2 BB 500, 3 AA 300");
  });

  const MISHAPS: Record<string, (folder: string, backup: string) => unknown> = {
    "its folder is deleted": (folder) => rmSync(folder, { recursive: true }),
    "a backup is moved over it": (folder, backup) => renameSync(fileIn(backup), fileIn(folder)),
    "a backup is copied over it": (folder, backup) => cp(backup, folder),
  };
  for (const [mishap, cause] of Object.entries(MISHAPS)) {
    it(`takes no write after ${mishap}`, async () => {
      const DATA_DIR = newFolder();
      const scores = await open({ DATA_DIR });
      const backup = copyOf(DATA_DIR);
      await scores.record(result("AA", 300));
      cause(DATA_DIR, backup);
      for (const initials of ["BB", "CC"]) {
        const failure = await scores.database.write((sql) => saveResults(sql, [result(initials, 1)])).catch(String);
        expect(failure).to.contain("was deleted or changed while it was open");
      }
      await scores.close(5000);
      expect(await scoresIn(DATA_DIR)).to.equal("");
    });
  }
});

describeWithPostgres("a PostgreSQL connection", () => {
  const postgres = Postgres.forSuite();
  const { afterwards, lockProcess } = scratchForEachTest();

  async function behindRelay(query = "") {
    const direct = { DATA_DIR: "unused", DATABASE_URL: await postgres.newDatabase() };
    const relay = await Relay.to(direct.DATABASE_URL);
    afterwards(() => relay.close());
    const url = new URL(direct.DATABASE_URL + query);
    url.port = new URL(relay.url).port;
    const database = await openDatabase({ ...direct, DATABASE_URL: url.href });
    afterwards(() => database.sql.destroy());
    return { direct, relay, database };
  }

  it("has freed its process's lock by the time it says so, however slow the network", async () => {
    const { direct, relay, database } = await behindRelay();
    const lock = await lockProcess(database);
    const locks = () => runSql(direct, "select 1 from pg_locks where locktype = 'advisory'");
    expect(await locks()).to.have.length(1);
    relay.stall(300);
    await lock.release();
    expect(await locks()).to.eql([]);
  });

  it("is not used again after a BEGIN that timed out, so that the next write is really stored", async () => {
    const { direct, relay, database } = await behindRelay("?query_timeout=1500");
    relay.stall(2000);
    expect(await database.write(async () => "written").catch(String)).to.contain("timeout");
    await database.sql.updateTable("format").set({ version: 99 }).execute();
    expect(await runSql(direct, "select version from format")).to.eql([{ version: 99 }]);
  });
});
