import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { Session } from "../../client/net/session.ts";
import { Environment, readConfig, requirePersistentStorage } from "../../server/common/config.ts";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import { startBuiltServer } from "../support/built-server.ts";
import { temporaryFolder } from "../support/environment.ts";
import { until } from "../support/eventually.ts";
import { describeOnUnix } from "../support/programs.ts";
import { askToEnter, openRawSocket } from "../support/raw-client.ts";
import { barePlatform, hosting, refusalOf, TestServer } from "../support/server.ts";

describe("settings", () => {
  it("are all in the table of docs/hosting.md, with their defaults", () => {
    const rows = readFileSync("docs/hosting.md", "utf8").matchAll(/^\| `([A-Z_]+)` +\| `?(\w*)`? +\|/gm);
    const defaults: Record<string, unknown> = readConfig({});
    expect([...rows].map(([, name, usual]) => [name, usual])).to.have.deep.members(
      Object.keys(Environment.entries).map((name) => [name, String(defaults[name] ?? "")]),
    );
  });

  it("are named when wrong, all at once, and never quoted", () => {
    const wrong = { CLIENT_IP_HEADER: "true", METRICS_TOKEN: "secret", MAX_PLAYERS: "9", MAX_ROOMS: "many" };
    expect(() => readConfig(wrong))
      .to.throw(new RegExp(`^${Object.keys(wrong).join(": must .*\n")}: must be a whole number from 1 to`))
      .with.property("message")
      .not.to.contain("secret");
  });

  it("come from .env where the environment has none", async () => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, ".env"), "PORT=eighty\nMAX_PLAYERS=99\n");
    expect(await refusalOf(startBuiltServer({}, undefined, { cwd }))).to.equal(
      "The server exited with code 1:\nMAX_PLAYERS: must be a whole number from 1 to 8\n",
    );
  });

  it("may not put scores on a disk that the platform wipes", async () => {
    const starting = (environment: Record<string, string>) => () =>
      requirePersistentStorage(readConfig(environment), environment);
    expect(await refusalOf(startBuiltServer({ DYNO: "web.1" }))).to.contain("DATABASE_URL: must be set on Heroku");
    expect(starting({ DYNO: "web.1", DATABASE_URL: "postgres://127.0.0.1/scores" })).not.to.throw();
    expect(starting({ RENDER: "true", DATA_DIR: "docs" })).to.throw(/^DATA_DIR: must be a mounted volume, as Render/);
    expect(starting({ FLY_APP_NAME: "nsnipes", DATA_DIR: "missing" })).to.throw(/^DATA_DIR/);
    // A mount of its own on every Unix, and only looked at.
    expect(starting({ FLY_APP_NAME: "nsnipes", DATA_DIR: "/dev" })).not.to.throw();
  });
});

describeOnUnix("a running server", () => {
  const server = TestServer.forEachTest();

  it("sends a strict policy that works over plain HTTP, and nothing for another origin", async () => {
    const requests = [
      ["GET", "/"],
      ["GET", "/api/games"],
      ["OPTIONS", "/api/enter"],
    ] as const;
    for (const [method, path] of requests) {
      const { headers } = await fetch(server.url + path, { method, headers: { Origin: "https://other.example" } });
      expect(headers.get("Content-Security-Policy"))
        .to.contain("default-src 'none';script-src 'self';")
        .and.to.contain("frame-ancestors 'none'")
        .and.not.to.contain("upgrade-insecure-requests");
      expect(headers.get("X-Content-Type-Options")).to.equal("nosniff");
      expect([...headers.keys()].filter((name) => /^access-control|powered/.test(name))).to.deep.equal([]);
    }
  });

  it("sends a whole file, whatever range is asked for", async () => {
    const response = await fetch(`${server.url}/preview.png`, { headers: { Range: "bytes=9-1" } });
    expect((await response.arrayBuffer()).byteLength).to.equal(readFileSync("dist/public/preview.png").length);
  });

  it("has no metrics without a token", async () => {
    expect((await fetch(`${server.url}/metrics`)).status).to.equal(404);
  });

  it("opens the daily challenge as a solo game of the UTC day", async () => {
    const today = () => new Date().toISOString().slice(0, 10);
    const before = today();
    const { settings } = server.room((await server.open({ to: "daily" })).id).match;
    expect(settings).to.include({ game: "snipes", mode: "coop", level: 1, capacity: 1, access: "unlisted" });
    expect(settings.day).to.be.oneOf([before, today()]);
  });

  it("takes no new game while it saves the last scores", async () => {
    const player = await server.open(hosting({ capacity: 1 }));
    const { scores } = server;
    const close = scores.close.bind(scores);
    let refusal = "";
    scores.close = async (withinMs) => {
      refusal = await refusalOf(server.open(hosting()));
      await close(withinMs);
    };
    await server.stop();
    expect(refusal).to.equal(REFUSALS.stopping.message);
    await until(() => player.isRestarting);
  });
});

describe("metrics", () => {
  const METRICS_TOKEN = "sixteen-characters";
  const server = TestServer.forEachTest({ environment: { METRICS_TOKEN } });
  const scrape = (token: string) => fetch(`${server.url}/metrics`, { headers: { Authorization: `Bearer ${token}` } });

  it("need the token, and count what goes on", async () => {
    expect((await fetch(`${server.url}/metrics`)).status).to.equal(401);
    expect((await scrape(`${METRICS_TOKEN}x`)).status).to.equal(401);
    const { id } = await server.open(hosting());
    await server.open({ to: "watch", id });
    await refusalOf(server.open({ to: "join", id: "AAAAAA" }));
    const text = await (await scrape(METRICS_TOKEN)).text();
    expect(text.split("\n")).to.include.members(["nsnipes_rooms 1", "nsnipes_players 1", "nsnipes_spectators 1"]);
    expect(text).to.match(/^nsnipes_refusals_total\{reason="unknown"\} [1-9]/m);
    expect(text).to.match(/^nsnipes_bytes_total\{direction="sent"\} [1-9]/m);
    expect(text).to.match(/^nsnipes_bytes_total\{direction="received"\} [1-9]/m);
    expect(text).to.match(/^nodejs_eventloop_lag_p99_seconds /m);
  });

  it("count those whom a room turns away", async () => {
    const turnedAway = async () =>
      Number(/reason="full"\} (\d+)/.exec(await (await scrape(METRICS_TOKEN)).text())?.[1] ?? 0);
    const before = await turnedAway();
    const { id } = await server.open(hosting({ capacity: 1 }));
    await refusalOf(server.open({ to: "join", id }));
    expect(await turnedAway()).to.equal(before + 1);
  });
});

describeOnUnix("SIGINT", () => {
  it("tells the players and exits with 0, though a client never answers", async () => {
    const server = await startBuiltServer();
    const player = await Session.open(barePlatform(server.url), hosting(), "AA");
    const { reservation } = (await askToEnter(server.url, hosting())).body;
    const { socket } = await openRawSocket(server.url, reservation);
    socket.pause();
    const exited = once(server.child, "exit");
    server.child.kill("SIGINT");
    await until(() => player.isRestarting);
    player.leave();
    server.child.kill("SIGINT");
    expect(await exited).to.deep.equal([0, null]);
    socket.terminate();
  });
});
