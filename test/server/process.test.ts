import { expect } from "chai";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { refusalOf } from "../support/server.ts";

describe("the built server", () => {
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
