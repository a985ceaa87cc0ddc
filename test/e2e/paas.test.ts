import { once } from "node:events";
import { chmodSync, copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { copyCheckout, QUIETLY, run } from "../support/checkout.ts";
import { temporaryFolder } from "../support/environment.ts";
import { until } from "../support/eventually.ts";
import { reservePort } from "../support/ports.ts";
import { describeOnLinux } from "../support/programs.ts";
import { askToEnter, openRawSocket } from "../support/raw-client.ts";
import { startRouter } from "../support/router.ts";
import { scoreIn, scoringGame } from "../support/scoring.ts";
import { afterThisTest } from "../support/tidy.ts";

const NOBODY = 65534;
/** Root can write to a read-only folder. */
const unprivileged = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

describeOnLinux("a platform", () => {
  it("installs, builds, prunes, runs and restarts the app, and the score is still there", async () => {
    const [app, volume, runtime] = [await copyCheckout(), temporaryFolder(), temporaryFolder()];
    const building = { cwd: app, env: { ...process.env, NODE_ENV: "production" } };
    await run("npm", ["ci", "--include=dev", ...QUIETLY], building);
    await run("npm", ["run", "build"], building);
    await run("npm", ["prune", "--omit=dev", ...QUIETLY], building);
    expect(existsSync(join(app, "node_modules/esbuild"))).to.equal(false);

    // The Node that runs this test may be in a home folder that nobody else can enter.
    const node = join(runtime, "node");
    copyFileSync(process.execPath, node);
    await run("chmod", ["-R", "a+rX,a-w", app, runtime]);
    afterThisTest(() => run("chmod", ["-R", "u+w", app, runtime]));
    chmodSync(volume, 0o777);

    const command = /^web: node (.+)$/m.exec(readFileSync(join(app, "Procfile"), "utf8"))![1]!.split(" ");
    const { CLIENT_IP_HEADER } = JSON.parse(readFileSync(join(app, "app.json"), "utf8")).env;
    async function launch(): Promise<{ server: BuiltServer; url: string }> {
      const port = await reservePort();
      const env = { NODE_ENV: "production", HOST: "127.0.0.1", PORT: String(port), DATA_DIR: volume };
      const options = { node, cwd: app, env: { ...env, CLIENT_IP_HEADER: CLIENT_IP_HEADER.value }, ...unprivileged };
      const server = await startBuiltServer({}, command, options);
      const router = await startRouter(port);
      afterThisTest(server.stop);
      afterThisTest(router.close);
      expect((await fetch(`${router.url}/healthz`)).status).to.equal(200);
      return { server, url: router.url };
    }

    const { server, url } = await launch();
    const [script] = /\/assets\/main-\w+\.js/.exec(await (await fetch(url)).text())!;
    expect((await fetch(url + script)).status).to.equal(200);
    const release = /"release":"(\w+)"/.exec(server.output())![1]!;
    let player = await scoringGame(url, release);
    while (player.state.phase !== "paused") player = await scoringGame(url, release);
    const score = scoreIn(player);
    // One who never answers holds the shutdown open for the second signal.
    const { reservation } = (await askToEnter(url, { to: "watch", id: player.id })).body;
    const { socket } = await openRawSocket(url, reservation);
    socket.pause();
    afterThisTest(() => socket.terminate());

    const exited = once(server.child, "exit");
    server.child.kill("SIGTERM");
    await until(() => server.output().includes("Shutting down."));
    server.child.kill("SIGTERM");
    await until(() => player.isRestarting);
    expect(await exited).to.deep.equal([0, null]);

    const { scores } = (await (await fetch(`${(await launch()).url}/api/scores?start=later`)).json()) as any;
    expect(scores.map((entry: any) => [entry.initials, entry.score])).to.deep.include(["AA", score]);
  }).timeout(600_000);
});
