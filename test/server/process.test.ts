import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { LOOPBACK, temporaryFolder } from "../support/environment.ts";
import { until } from "../support/eventually.ts";
import { reservePort } from "../support/ports.ts";
import { describeOnLinux, describeOnUnix } from "../support/programs.ts";
import { refusalOf } from "../support/server.ts";
import { afterThisTest } from "../support/tidy.ts";

describeOnUnix("the built server", () => {
  let server: BuiltServer;
  before(async () => {
    server = await startBuiltServer();
  });
  after(() => server.stop());

  it("serves the page at each of its addresses, and its health", async () => {
    for (const path of ["/", "/join/K7QM2X", "/watch/k7q-m2x"]) {
      expect(await (await fetch(server.url + path)).text()).to.contain("<title>NSnipes");
    }
    expect((await fetch(`${server.url}/healthz`)).status).to.equal(200);
    expect((await fetch(`${server.url}/server.js`)).status).to.equal(404);
  });

  it("serves scripts precompressed, to be kept for good", async () => {
    const [script] = /\/assets\/main-\w+\.js/.exec(await (await fetch(server.url)).text())!;
    const { headers } = await fetch(server.url + script, { headers: { "Accept-Encoding": "br" } });
    expect(headers.get("Content-Encoding")).to.equal("br");
    expect(headers.get("Cache-Control")).to.contain("immutable");
  });

  it("says plainly that its port is in use", async () => {
    const { port } = new URL(server.url);
    const output = await refusalOf(startBuiltServer({ PORT: port }));
    expect(output).to.contain("exited with code 1").and.to.contain(`port ${port}: another program is using it`);
    expect(output).not.to.contain("    at ");
  });
});

describeOnLinux("a server whose standard output is on a full disk", () => {
  it("goes on serving, logs again once there is room, and stops when told to", async () => {
    const folder = temporaryFolder();
    const logFile = join(folder, "server.log");
    // Larger than the limit below, in either of the units that shells use for it.
    writeFileSync(logFile, Buffer.alloc(2 ** 21));
    const PORT = String(await reservePort());
    const script = 'ulimit -f 2000; exec "$0" dist/server.js >> "$1" 2>&1';
    const env = { ...process.env, ...LOOPBACK, PORT, DATA_DIR: folder, DATABASE_URL: "", REDIS_URL: "" };
    const child = spawn("/bin/sh", ["-c", script, process.execPath, logFile], { env, stdio: "ignore" });
    afterThisTest(() => child.kill("SIGKILL"));
    await until(() => fetch(`http://127.0.0.1:${PORT}/healthz`).catch(() => false));
    writeFileSync(logFile, "");
    child.kill();
    expect(await once(child, "exit")).to.eql([0, null]);
    expect(readFileSync(logFile, "utf8")).to.contain("Shutting down.").and.not.to.contain("not caught");
  });
});
