import { execFile } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { chmodSync, copyFileSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "chai";
import { Session } from "../../client/net/session.ts";
import { snipesBot } from "../../shared/snipes/bot/bot.ts";
import type { Arena } from "../../shared/snipes/world.ts";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { temporaryFolder } from "../support/environment.ts";
import { until } from "../support/eventually.ts";
import { askToEnter, openRawSocket } from "../support/raw-client.ts";
import { startRouter } from "../support/router.ts";
import { bareHost, hosting } from "../support/server.ts";

const run = promisify(execFile);
const NOBODY = 65534;
/** Root can write to a read-only folder. */
const unprivileged = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

async function copyCheckout(to: string): Promise<void> {
  const { stdout } = await run("git", ["ls-files", "--cached", "--others", "--exclude-standard"]);
  for (const file of stdout.split("\n").filter((file) => existsSync(file))) cpSync(file, join(to, file));
}

function scoreIn(session: Session): number {
  const known = session.moment()?.known;
  return known ? session.game.standings(known)[0]!.score : 0;
}

/** A bot plays from the player's own screen, in new games until one of them is under way with a score. */
async function scoringGame(url: string, release: string): Promise<Session> {
  for (;;) {
    const session = await Session.open({ ...bareHost(url), release }, hosting({ capacity: 1, level: 50 }), "PA");
    const mind = snipesBot.wake("hard", 1);
    await until(() => {
      const moment = session.moment();
      if (moment) session.hold(snipesBot.think(moment.view as Arena, moment.seat!, mind));
      return scoreIn(session) || session.state.phase === "results";
    });
    session.send("pause");
    await until(() => session.state.phase !== "playing");
    if (session.state.phase === "paused") return session;
    session.leave();
  }
}

describe("a platform", () => {
  const tidyUps: (() => unknown)[] = [];
  after(async () => {
    for (const tidy of tidyUps.reverse()) await tidy();
  });

  it("installs, builds, prunes, runs and restarts the app, and the score is still there", async () => {
    const [app, volume, runtime] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];
    await copyCheckout(app);
    const building = { cwd: app, env: { ...process.env, NODE_ENV: "production" } };
    const quietly = ["--prefer-offline", "--no-audit", "--no-fund"];
    await run("npm", ["ci", "--include=dev", ...quietly], building);
    await run("npm", ["run", "build"], building);
    await run("npm", ["prune", "--omit=dev", ...quietly], building);
    expect(existsSync(join(app, "node_modules/esbuild"))).to.equal(false);

    // The Node that runs this test may be in a home folder that nobody else can enter.
    const node = join(runtime, "node");
    copyFileSync(process.execPath, node);
    await run("chmod", ["-R", "a+rX,a-w", app, runtime]);
    tidyUps.push(() => run("chmod", ["-R", "u+w", app, runtime]));
    chmodSync(volume, 0o777);

    const command = /^web: node (.+)$/m.exec(readFileSync(join(app, "Procfile"), "utf8"))![1]!.split(" ");
    const { CLIENT_IP_HEADER } = JSON.parse(readFileSync(join(app, "app.json"), "utf8")).env;
    async function launch(): Promise<{ server: BuiltServer; url: string }> {
      // Below the ports that the system hands out by itself.
      const port = randomInt(20_000, 32_000);
      const env = { NODE_ENV: "production", HOST: "127.0.0.1", PORT: String(port), DATA_DIR: volume };
      const options = { node, cwd: app, env: { ...env, CLIENT_IP_HEADER: CLIENT_IP_HEADER.value }, ...unprivileged };
      const server = await startBuiltServer({}, command, options);
      const router = await startRouter(port);
      tidyUps.push(server.stop, router.close);
      expect((await fetch(`${router.url}/healthz`)).status).to.equal(200);
      return { server, url: router.url };
    }

    const { server, url } = await launch();
    const [script] = /\/assets\/main-\w+\.js/.exec(await (await fetch(url)).text())!;
    expect((await fetch(url + script)).status).to.equal(200);
    const player = await scoringGame(url, /"release":"(\w+)"/.exec(server.output())![1]!);
    tidyUps.push(() => player.leave());
    const score = scoreIn(player);
    // One who never answers holds the shutdown open for the second signal.
    const { reservation } = (await askToEnter(url, { to: "watch", id: player.id })).body;
    const { socket } = await openRawSocket(url, reservation);
    socket.pause();
    tidyUps.push(() => socket.terminate());

    const exited = once(server.child, "exit");
    server.child.kill("SIGTERM");
    await until(() => server.output().includes("Shutting down."));
    server.child.kill("SIGTERM");
    await until(() => player.isRestarting);
    expect(await exited).to.deep.equal([0, null]);

    const { scores } = (await (await fetch(`${(await launch()).url}/api/scores?start=later`)).json()) as any;
    expect(scores.map((entry: any) => [entry.initials, entry.score])).to.deep.include(["PA", score]);
  }).timeout(300_000);
});
