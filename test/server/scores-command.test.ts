import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "chai";
import { IMPORT_PART } from "../../server/scores/transfer.ts";
import { packScore } from "../../shared/games/classic/ranking.ts";
import { listed, result, scratchForEachTest } from "../fixtures/results.ts";
import { insertScore, leaveKilled, OLD_SERVER } from "../fixtures/sqlite-files.ts";
import { eventually } from "../support/eventually.ts";
import { describeWithPostgres, Postgres } from "../support/postgres.ts";
import { describeOnUnix } from "../support/programs.ts";

const RESULTS = [result("AA", 300), result("BB", 500), result("DD", 120, { table: "daily", day: "2027-01-05" })];

const linesOf = (values: object[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join("");

describeOnUnix("the scores command", () => {
  const { newFolder, open } = scratchForEachTest();
  let folder: string;
  beforeEach(() => {
    folder = newFolder();
  });

  /** `maxFileBlocks` stands for a disk that fills up. */
  async function run(words: string, { env = {}, input = "", maxFileBlocks = "unlimited" as number | string } = {}) {
    const script = `ulimit -f ${maxFileBlocks}; exec "$0" "$1" ${words}`;
    const child = spawn("/bin/sh", ["-c", script, process.execPath, resolve("dist/scores.js")], { cwd: folder, env });
    child.stdin.end(input);
    const [printed, said, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { printed, said, code };
  }

  const openDefault = () => open({ DATA_DIR: join(folder, "data") });

  it("imports a file from Windows into the database that .env names, once, and exports it again", async () => {
    writeFileSync(join(folder, ".env"), "DATA_DIR=elsewhere\n");
    writeFileSync(join(folder, "in.jsonl"), `\ufeff${linesOf(RESULTS).replaceAll("\n", "\r\n")}\r\n`);
    expect((await run("import in.jsonl")).said).to.match(/^Imported 3 scores into .*elsewhere/);
    expect((await run("import in.jsonl")).said).to.match(/^Imported 0 scores/);
    expect(await run("export out.jsonl")).to.include({ code: 0 });
    const exported = readFileSync(join(folder, "out.jsonl"), "utf8").trim().split("\n");
    expect(exported.map((line) => JSON.parse(line))).to.deep.equal(RESULTS);
    expect((await run("export out.jsonl")).said).to.contain("out.jsonl: it already exists.");
  });

  it("imports nothing from a file with a bad line, and names it", async () => {
    const good = Array.from({ length: IMPORT_PART + 1 }, () => result("AA", 1));
    expect(await run("import -", { input: linesOf([...good, result("AAA", 1)]) })).to.include({
      code: 1,
      said: `Line ${good.length + 1}: initials must be two characters, from A to Z and 0 to 9. Nothing was imported.\n`,
    });
    expect(await listed(await openDefault())).to.equal("");
  });

  it("refuses a game or a table that does not exist", async () => {
    const refusalOf = async (changes: object) =>
      (await run("import -", { input: linesOf([result("AA", 1), result("AA", 1, changes)]) })).said;
    expect(await refusalOf({ game: "pong" })).to.match(/^Line 2: game must be one of snipes/);
    expect(await refusalOf({ game: "classic" })).to.match(/^Line 2: table must be one that classic has, such as a1/);
  });

  it("lets a server write in the middle of a long import", async () => {
    const scores = await openDefault();
    const input = linesOf(Array.from({ length: IMPORT_PART * 8 }, () => result("AA", 2)));
    const importing = run("import -", { input });
    await eventually(() => listed(scores), Boolean, "the first part");
    expect((await scores.record(result("BB", 1))).all).to.be.at.most(IMPORT_PART * 8);
    expect((await importing).said).to.contain(`Imported ${IMPORT_PART * 8} scores`);
  });

  it("creates nothing when DATA_DIR is mistyped", async () => {
    for (const words of ["export out.jsonl", "remove 1"]) {
      const { code, said } = await run(words, { env: { DATA_DIR: "dta" } });
      expect(code).to.equal(1);
      expect(said).to.match(/^There is no database of NSnipes at .*dta.* Check DATA_DIR/);
    }
    expect(readdirSync(folder)).to.be.empty;
  });

  for (const [format, count] of [
    [1, 4],
    [2, 6],
  ]) {
    it(`exports format ${format} without touching it, in a form that imports whole`, async () => {
      await leaveKilled(folder, readFileSync(`test/fixtures/format-${format}.sqlite.sql`, "utf8"));
      const before = readFileSync(join(folder, "nsnipes.db"));
      const { printed, said } = await run("export", { env: { DATA_DIR: "." } });
      expect(said).to.contain(`Exported ${count} scores`);
      expect(readdirSync(folder)).to.eql(["nsnipes.db"]);
      expect(readFileSync(join(folder, "nsnipes.db")).equals(before)).to.equal(true);
      await run("import -", { input: printed });
      expect((await run("export")).printed).to.equal(printed);
    });
  }

  it("exports from a full disk, with the scores in a killed server's log", async () => {
    await leaveKilled(folder, OLD_SERVER + insertScore("ZZ", 900));
    rmSync(join(folder, "nsnipes.db-shm"));
    const { printed, said } = await run("export", { env: { DATA_DIR: "." }, maxFileBlocks: 0 });
    expect(said).to.contain("Exported 7 scores");
    expect(printed).to.contain('"ZZ"');
  });

  it("fails, and leaves no file of its own, when an export runs out of room", async () => {
    await run("import -", { input: linesOf(Array.from({ length: 50 }, () => result("AA", 1))) });
    const { code, said } = await run("export out.jsonl", { maxFileBlocks: 1 });
    expect(code).to.equal(1);
    expect(said).to.match(/^Cannot write .*out.jsonl: /);
    expect(readdirSync(folder)).to.eql(["data"]);
    expect((await run("export > out.jsonl", { maxFileBlocks: 1 })).said).to.match(/^Cannot write standard output/);
  });

  it("tells the points of a Classic win that it removes", async () => {
    await (await openDefault()).record(result("CL", packScore(215, 95), { game: "classic", table: "a1" }));
    expect((await run("remove 1")).said).to.contain("CL, 215 points");
  });

  it("removes an entry while the server runs", async () => {
    const scores = await openDefault();
    for (const each of RESULTS) await scores.record(each);
    expect(await run("remove 2")).to.include({ code: 0, said: "Removed entry 2: BB, 500 points on 2027-01-06.\n" });
    expect(await listed(scores)).to.equal("1 AA 300");
    expect((await run("remove 2")).said).to.contain("There is no entry 2");
  });

  it("explains itself", async () => {
    const [help, wrong] = await Promise.all([run("--help"), run("remove")]);
    expect(help.printed).to.contain("import FILE");
    expect([help.code, wrong.code, wrong.said]).to.deep.equal([0, 1, help.printed]);
  });

  describeWithPostgres("with PostgreSQL", () => {
    const postgres = Postgres.forSuite();

    it("moves the scores there from SQLite", async () => {
      const sqlite = await openDefault();
      for (const each of RESULTS) await sqlite.record(each);
      const env = { DATABASE_URL: await postgres.newDatabase() };
      const { printed } = await run("export");
      expect((await run("import -", { env, input: printed })).said).to.match(/^Imported 3 scores into postgres:/);
      expect((await run("export", { env })).printed).to.equal(printed);
      const moved = await open({ DATA_DIR: folder, ...env });
      expect(await moved.record(result("CC", 400))).to.include({ all: 2 });
      expect(await listed(moved)).to.equal("1 BB 500, 2 CC 400, 3 AA 300");
      await moved.close(5000);
    });
  });
});
