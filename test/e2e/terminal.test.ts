import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect } from "chai";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import { HOLD_TICKS } from "../../shared/protocol/input.ts";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import { describeWithChromium, launchChromium, Tab } from "../support/browser.ts";
import { QUIETLY, run } from "../support/checkout.ts";
import { temporaryFolder } from "../support/environment.ts";
import { eventuallyShows, until } from "../support/eventually.ts";
import { expectBothCommands, install, MANIFEST } from "../support/installing.ts";
import { reservePort } from "../support/ports.ts";
import { afterThisTest, refusalOf, TestServer } from "../support/server.ts";
import { describeWithTmux, Pane } from "../support/tmux.ts";

const MENU = "Start a New Game";

describe("the installed package", () => {
  let prefix: string;
  before(async () => {
    const folder = temporaryFolder();
    for (const name of ["dist", "docs"]) cpSync(name, join(folder, name), { recursive: true });
    // It is built already, and npm would build it again.
    writeFileSync(join(folder, "package.json"), JSON.stringify({ ...MANIFEST, scripts: {} }));
    await run("npm", ["pack", ...QUIETLY], { cwd: folder });
    prefix = await install(join(folder, `nsnipes-${MANIFEST.version}.tgz`));
  });

  it("has both commands, from npm pack's file", () => expectBothCommands(prefix));

  it("reaches the score command", async () => {
    const env = { PATH: process.env.PATH, DATA_DIR: temporaryFolder() };
    const exporting = run(join(prefix, "bin/nsnipes-server"), ["scores", "export"], { cwd: prefix, env });
    expect(await refusalOf(exporting)).to.contain("There is no database of NSnipes");
  });

  it("refuses a pipe and an unknown option", async () => {
    const nsnipes = join(prefix, "bin/nsnipes");
    expect(await refusalOf(run(nsnipes, []))).to.contain("NSnipes needs a terminal");
    expect(await refusalOf(run(nsnipes, ["--asci"]))).to.contain("'--asci'. See nsnipes --help.");
  });

  describeWithTmux("in tmux", () => {
    const server = TestServer.forEachTest();

    async function shell(environment: Record<string, string> = {}): Promise<Pane> {
      const pane = await Pane.open({ PATH: `${join(prefix, "bin")}:${process.env.PATH}`, ...environment });
      afterThisTest(() => pane.close());
      return pane;
    }

    /** Returns the game's process ID. */
    async function launch(pane: Pane, words = server.url): Promise<number> {
      await pane.start(`sh -c 'echo $$ >pid; exec nsnipes ${words}'`);
      await pane.waitFor(MENU);
      return Number(readFileSync(join(pane.folder, "pid"), "utf8"));
    }

    const backAtPrompt = (pane: Pane) => pane.waitFor(/exec nsnipes[\s\S]*\n\$\s*$/);

    async function soloPlayer(pane: Pane) {
      await pane.type("s");
      const id = /Game (\w{6})\b/.exec(await pane.waitFor(/Lives \d[\s\S]*Game \w{6}\b/))![1]!;
      return server.calm(id).players[0]!;
    }

    async function impostor(status: number, error: string): Promise<string> {
      const http = createServer((_, response) => response.writeHead(status).end(JSON.stringify({ error })));
      await once(http.listen(0, "127.0.0.1"), "listening");
      afterThisTest(() => http.close().closeAllConnections());
      return `127.0.0.1:${(http.address() as AddressInfo).port}`;
    }

    describeWithChromium("against a browser", () => {
      it("joins by the invite link, walks on while firing, stops, and sees the results", async () => {
        const browser = await launchChromium();
        afterThisTest(() => browser.close());
        const host = await Tab.open(browser, server.url, { size: { width: 800, height: 480 } });
        await host.type("m", "2", "Enter", "Enter");
        const id = /Game ID: (\w{6})/.exec(await host.waitFor("1 of 2 players joined"))![1]!;

        const pane = await shell();
        await pane.start(`nsnipes ${server.url}/join/${id}`);
        await pane.waitFor(/initials/i);
        await pane.type("t", "m");
        const player = (await server.calmFromStart(id)).players[1]!;
        await pane.waitFor(/\. (or 5 )?stops/);
        await host.waitFor("TM♥5");
        expect(readFileSync(join(pane.folder, ".config/nsnipes/nsnipes.json"), "utf8")).to.contain('"TM"');

        await pane.type("PageUp");
        await until(() => player.input.move === Heading.upRight);
        await until(() => pane.type("w").then(() => player.input.fire === Heading.up));
        await until(() => player.input.fire === NONE);
        expect(player.input.move).to.equal(Heading.upRight);
        await pane.type(".");
        await until(() => player.input.move === NONE);

        player.score += 5000;
        server.endGame(id);
        for (const screen of [host, pane]) await screen.waitFor(/Results[\s\S]*1\. TM[\s\S]*2\. AA/);
      });
    });

    it("holds a key until its release, once the terminal answers the kitty query", async () => {
      const pane = await shell();
      await launch(pane);
      const send = (text: string) => pane.type("-H", ...Buffer.from(text).toString("hex").match(/../g)!);
      await send("\x1b[?31u");
      const player = await soloPlayer(pane);
      await send("\x1b[A\x1b[D");
      await until(() => player.input.move === Heading.upLeft);
      await send("\x1b[1;1:3A");
      await until(() => player.input.move === Heading.left);
      await send("\x1b[O");
      await until(() => player.input.move === NONE);
      expect(await pane.text()).not.to.contain("stops");
    });

    it("keeps walking while the terminal takes no output", async () => {
      const pane = await shell();
      await launch(pane);
      const player = await soloPlayer(pane);
      await pane.type("Left");
      await until(() => player.input.move === Heading.left);
      // With flow control on, Ctrl+S blocks every write until Ctrl+Q.
      const tty = (await pane.tmux("display-message", "-p", "#{pane_tty}")).trim();
      await run("sh", ["-c", `stty ixon <${tty}`]);
      await pane.type("C-s");
      const blockedAt = player.input.tick;
      player.score = 4321;
      await until(() => player.input.tick > blockedAt + 3 * HOLD_TICKS && player.input.move === Heading.left);
      expect(await pane.text()).not.to.contain("4321");
      await pane.type("C-q");
      await pane.waitFor("4321");
    });

    type WayOut = (pane: Pane, pid: number) => unknown;
    const bySignal =
      (signal: string): WayOut =>
      (_, pid) =>
        process.kill(pid, signal);
    const WAYS_OUT: Record<string, [status: number, take: WayOut]> = {
      Exit: [0, (pane) => pane.type("e")],
      "Ctrl+C": [130, (pane) => pane.type("C-c")],
      SIGINT: [130, bySignal("SIGINT")],
      SIGTERM: [143, bySignal("SIGTERM")],
      SIGHUP: [129, bySignal("SIGHUP")],
      SIGQUIT: [131, bySignal("SIGQUIT")],
      "a crash": [1, bySignal("SIGUSR2")],
      "a lost server": [
        0,
        async (pane) => {
          await soloPlayer(pane);
          await server.stop();
          await pane.waitFor(/restart|shut|stopp/i);
          await pane.type("Escape");
          await pane.waitFor(MENU);
          await pane.type("e");
        },
      ],
    };
    for (const [name, [status, take]] of Object.entries(WAYS_OUT)) {
      it(`leaves the terminal as it was after ${name}`, async () => {
        const pane = await shell({ NODE_OPTIONS: "--require ./fault.cjs" });
        writeFileSync(join(pane.folder, "fault.cjs"), 'process.on("SIGUSR2", () => { throw Error("\\x1b[?7l") })');
        await pane.run("ulimit -c 0");
        const before = await pane.state();
        await take(pane, await launch(pane));
        await backAtPrompt(pane);
        expect(await pane.run('echo "status $?"')).to.contain(`status ${status}`);
        expect(await pane.state()).to.equal(before);
        expect(await pane.text("-e")).not.to.contain("\x1b");
      });
    }

    it("leaves the terminal as it was on Ctrl+Z, and comes back at its new size", async () => {
      const pane = await shell();
      const before = await pane.state();
      await launch(pane);
      await pane.type("C-z");
      await pane.waitFor("Stopped");
      expect(await pane.state()).to.equal(before);
      await pane.tmux("resize-window", "-x", "38", "-y", "25");
      await pane.start("fg");
      await pane.waitFor("too small");
      await pane.tmux("resize-window", "-x", "100", "-y", "30");
      await pane.waitFor(MENU);
      await pane.type("e");
      await backAtPrompt(pane);
      expect(await pane.state()).to.equal(before);
    });

    it("shows a server's escape codes as text", async () => {
      const pane = await shell();
      await launch(pane, await impostor(403, "\x1b]2;taken\x07\x9b2J"));
      await pane.type("s");
      expect(await pane.waitFor("taken")).to.contain("?]2;taken??2J");
    });

    it("says how to upgrade when the server has another version", async () => {
      const pane = await shell();
      await launch(pane, await impostor(REFUSALS.outdated.code, "Outdated."));
      await pane.type("s");
      expect(await backAtPrompt(pane)).to.contain("runs another version of NSnipes");
    });

    it("draws in ASCII with no colour, and the selected row still stands out", async () => {
      const pane = await shell({ NO_COLOR: "1" });
      await launch(pane, `--ascii ${server.url}`);
      const text = (await pane.text("-e")).replaceAll("\x1b", "^");
      expect(text).to.match(/^[ -~\n]*$/);
      expect(text).to.match(/\^\[7m S {2}Start a New Game/);
      expect(text).not.to.match(/\^\[([349][0-8]|10\d)/);
    });

    it("shares one server of its own between two that start together, which exits after them", async () => {
      const [data, PORT] = [temporaryFolder(), String(await reservePort())];
      const environment = { PORT, XDG_DATA_HOME: data, IDLE_EXIT_SECONDS: "2", DATABASE_URL: "another project's" };
      const panes = [await shell(environment), await shell(environment)] as const;
      await Promise.all(panes.map((pane) => launch(pane, "")));
      await panes[0].type("m", "2", "Enter", "Enter");
      const id = /Game ID: (\w{6})/.exec(await panes[0].waitFor("1 of 2 players joined"))![1]!;
      await panes[1].type("j", id, "Enter", "Enter");
      for (const pane of panes) await pane.waitFor("Lives 5");
      for (const pane of panes) await pane.type("C-c");

      await eventuallyShows(async () => readFileSync(join(data, "nsnipes/server.log"), "utf8"), "Shutting down");
      await until(() => fetch(`http://127.0.0.1:${PORT}/healthz`).then(() => false, Boolean));
      expect(readdirSync(join(data, "nsnipes"))).to.contain("nsnipes.db");
      expect(readdirSync(panes[0].folder)).not.to.contain("data");
    });
  });
});
