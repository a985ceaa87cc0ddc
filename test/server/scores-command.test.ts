import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "chai";
import { LARGEST_BATCH } from "../../server/database/database.ts";
import { listed, result, scratchForEachTest } from "../fixtures/results.ts";
import { describeWithPostgres, Postgres } from "../support/postgres.ts";

const RESULTS = [result("AA", 300), result("BB", 500), result("DD", 120, { table: "daily", day: "2027-01-05" })];

const linesOf = (values: object[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join("");

describe("the scores command", () => {
  const { newFolder, open } = scratchForEachTest();
  let folder: string;
  beforeEach(() => {
    folder = newFolder();
  });

  async function run(words: string, { env = {}, input = "" } = {}) {
    const child = spawn(process.execPath, [resolve("dist/scores.js"), ...words.split(" ")], { cwd: folder, env });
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
    const good = Array.from({ length: LARGEST_BATCH + 1 }, () => result("AA", 1));
    expect(await run("import -", { input: linesOf([...good, result("AAA", 1)]) })).to.include({
      code: 1,
      said: `Line ${good.length + 1}: initials must be two characters, from A to Z and 0 to 9. Nothing was imported.\n`,
    });
    expect(await listed(await openDefault())).to.equal("");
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
