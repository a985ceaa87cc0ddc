import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join, resolve } from "node:path";
import { expect } from "chai";
import { Session } from "../../client/net/session.ts";
import { clientAddress } from "../../server/limits/client-address.ts";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import { readTick } from "../../shared/protocol/state.ts";
import { describeEachEngine, runSql } from "../fixtures/engines.ts";
import { listed, result, SOLO } from "../fixtures/results.ts";
import { startBuiltServer } from "../support/built-server.ts";
import { temporaryFolder } from "../support/environment.ts";
import { eventually, until } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
import { describeOnUnix } from "../support/programs.ts";
import { recordMatch, stored, storeReplay } from "../support/replays.ts";
import { barePlatform, hosting, refusalOf, TestServer } from "../support/server.ts";
import { afterThisTest } from "../support/tidy.ts";

/** Resolves to all that it printed. */
function command(words: string[], env: object, cwd = temporaryFolder()): Promise<string> {
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd, USERPROFILE: cwd, ...env } };
  return new Promise((done) =>
    execFile(process.execPath, [resolve("dist/nsnipes-server.js"), ...words], options, (_, out, err) =>
      done(out + err),
    ),
  );
}

describeEachEngine("an operator's commands", ({ name, newSettings, newFolder, open }) => {
  it("list scores, and remove them by initials", async () => {
    const settings = await newSettings();
    const scores = await open(settings);
    for (const entry of [
      result("XX", 900),
      result("AA", 500),
      result("XX", 30, { game: "snake", table: "arena", mode: "versus" }),
    ])
      await scores.record(entry);
    expect(
      await command(["scores", "list", "--initials", "xx", "--game", "Snipes", "--day", "2027-01-06"], settings),
    ).to.match(/^ +1 +2027-01-06 +XX +snipes +solo +900\nFound 1 score/);
    expect(await command(["scores", "list", "--day", "6/1/27"], settings)).to.include("--day must be today, or a date");
    expect(await command(["scores", "remove", "--game", "snake"], settings)).to.include("Usage");
    expect(await command(["scores", "remove", "--initials", "xx"], settings)).to.include("Removed 2 scores of XX");
    expect(await scores.record(result("BB", 100))).to.include({ all: 2 });
    await storeReplay(scores.database, "abcdefghjkmn", stored(recordMatch({}, 1, 5)));
    expect(
      await command(["scores", "remove", "--replay", "https://x.example/replay/abcdefghjkmn?t=3"], settings),
    ).to.include("Removed replay");
  });

  it("carry everything to SQLite and back, from a database that is being written", async () => {
    const [first, middle, last] = [await newSettings(), { DATA_DIR: newFolder() }, await newSettings()];
    await runSql(first, readFileSync(`test/fixtures/format-4.${name}.sql`, "utf8"));
    const scores = await open(first);
    const [one, two] = [join(newFolder(), "one.gz"), join(newFolder(), "two.gz")];
    let isDone = false;
    const backingUp = command(["backup", one], first).finally(() => (isDone = true));
    for (let score = 1; !isDone; score++) await scores.record(result("WR", score, { table: "coop" }));
    expect(await backingUp).to.match(/Backed up \d+ scores, 3 games and 1 replay/);
    expect(await command(["restore", one], middle)).to.include("Restored");
    await command(["backup", two], middle);
    await command(["restore", two], last);

    const [{ n: rows }] = await runSql(last, "select count(*) as n from scores");
    const [{ n: tallied }] = await runSql(last, "select sum(results) as n from tallies");
    expect(Number(tallied)).to.equal(Number(rows));
    for (const query of [
      "select * from replay_chunks",
      "select * from replays",
      "select id, summary, exact from games order by id",
      "select * from scores where id < 10 order by id",
    ])
      expect(await runSql(last, query), query).to.eql(await runSql(first, query));
    expect(await (await open(last)).record(result("EE", 200))).to.include({ all: 3 });
  });

  it("restore an older format, and change nothing for a bad file or a database in use", async () => {
    const [old, target] = [await newSettings(), await newSettings()];
    await runSql(old, readFileSync(`test/fixtures/format-2.${name}.sql`, "utf8"));
    const [file, cut] = [join(newFolder(), "old.gz"), join(newFolder(), "cut.gz")];
    await command(["backup", file], old);
    writeFileSync(cut, readFileSync(file).subarray(0, -20));
    const scores = await open(target);
    await scores.record(result("ZZ", 1));
    expect(await command(["restore", file], target)).to.include("is not empty");
    for (const bad of [cut, resolve("README.md")])
      expect(await command(["restore", bad, "--replace"], target)).to.include("not a whole backup");
    expect(await command(["restore", "nowhere", "--replace"], target)).to.include("no such file");
    expect(await listed(scores)).to.equal("1 ZZ 1");
    await command(["restore", file, "--replace"], target);
    await scores.record(result("EE", 200));
    expect((await scores.table(SOLO)).scores.map(({ id }) => id)).to.eql([2, 1, 8]);
  });
});

describe("a .env file", () => {
  const placeWith = (contents: string | Buffer) => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, ".env"), contents);
    return command(["scores", "list"], {}, cwd).then((output) => output.replace(cwd, "HOME").replaceAll("\\", "/"));
  };

  it("may have names in lower case, a ~ and a BOM", async () => {
    expect(await placeWith("\ufeffdata_dir = ~/mine\r\nLog_Level=INFO\r\n")).to.include("HOME/mine/nsnipes.db");
  });

  it("is refused, with the cause, if it would be ignored", async () => {
    expect(await placeWith(Buffer.from("\ufeffDATA_DIR=mine", "utf16le"))).to.include("it is in UTF-16");
    expect(await placeWith("PORT=1\nset DATA_DIR=mine")).to.match(/Line 2 .* must look like DATA_DIR=value/);
  });
});

describe("a forwarded address", () => {
  it("may come with a port", () => {
    const from = (value: string) => clientAddress({ headers: { via: value }, socket: {} } as IncomingMessage, "via");
    expect(["10.0.0.1, 203.0.113.7:61598", "[2001:db8::1]:443", "2001:db8::1"].map(from)).to.eql([
      "203.0.113.7",
      "2001:db8:0:0::/64",
      "2001:db8:0:0::/64",
    ]);
  });
});

describe("blocked initials", () => {
  const server = TestServer.forEachTest({ environment: { BLOCKED_INITIALS: "xx, A2" } });

  it("are refused at the door, and at the end of a game", async () => {
    const person = new Person(server.url, known("XX"));
    person.press("s");
    await person.sees("Those initials are not allowed");
    person.press("i", "o", "k");
    await person.sees("Hives");

    const nameless = new Person(server.url);
    nameless.press("s");
    const id = await nameless.gameId();
    (await server.calmFromStart(id)).players[0]!.score = 75;
    server.endGame(id);
    await nameless.sees("Type initials");
    nameless.press("x", "x");
    await nameless.sees(/not allowed[\s\S]*AA's/);
    await nameless.sees("#1 today");
    expect(await listed(server.scores)).to.equal("1 AA 75");
  });
});

describe("a server under load", () => {
  const server = TestServer.forEachTest({ environment: { MAX_LOAD_PERCENT: "50" } });

  it("refuses new games and holds back starts, and takes both again afterwards", async () => {
    const [running, waiting] = [await server.open(hosting({ capacity: 1 })), await server.open(hosting())];
    await until(() => running.state.phase === "playing");
    server.calm(running.id);
    const hog = setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30));
    afterThisTest(() => clearInterval(hog));
    await eventually(
      () => refusalOf(server.open(hosting({ capacity: 8 }))),
      (sentence) => sentence === REFUSALS.busy.message,
      "busy",
      200,
    );
    await server.open({ to: "join", id: waiting.id });
    await until(() => waiting.state.isHeldBack);
    clearInterval(hog);
    running.send("end");
    await until(() => waiting.state.phase === "playing");
  });
});

describe("the log", () => {
  it("has a line for a game and for its round, and nothing to join by", async () => {
    const server = await startBuiltServer();
    afterThisTest(server.stop);
    const platform = barePlatform(server.url);
    const session = await Session.open(platform, hosting({ capacity: 1 }), "JB");
    afterThisTest(() => session.leave());
    await until(() => readTick(session.state) > 0);
    session.send("end");
    await until(() => session.state.replay && server.output().includes("A round ended."));
    expect(server.output().match(/A game opened|"scores":\{"JB":0\}/g)).to.have.length(2);
    for (const secret of [session.id, session.state.replay, platform.token, platform.device])
      expect(server.output()).not.to.include(secret);
  });
});

describeOnUnix("a machine that libsql has no binary for", () => {
  it("is told so", async () => {
    const folder = temporaryFolder();
    mkdirSync(join(folder, "node_modules"));
    for (const name of readdirSync("node_modules").filter((name) => !name.includes("libsql")))
      symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name));
    for (const path of ["node_modules/libsql", "dist/server.js", "dist/sqlite-thread.js", "package.json"])
      cpSync(path, join(folder, path), { recursive: true });
    expect(await refusalOf(startBuiltServer({}, [join(folder, "dist/server.js")])))
      .to.match(/has no build here for \w+ on \w+/)
      .and.not.include("DATA_DIR");
  });
});
