import { get, request } from "node:http";
import { syncBuiltinESMExports } from "node:module";
import os from "node:os";
import { json, text } from "node:stream/consumers";
import { expect } from "chai";
import { hosting, newToken, RELEASE, TestServer } from "../support/server.ts";

describe("a pasted link's preview card", () => {
  const server = TestServer.forEachTest();

  // Unlike `fetch`, this sends any Host header, and the path as it is written.
  const page = (path: string, headers: Record<string, string> = {}) =>
    new Promise<string>((resolve, reject) => {
      get(server.url, { path, headers }, (response) => resolve(text(response))).on("error", reject);
    });
  const property = (html: string, name: string) => new RegExp(`"og:${name}" content="([^"]*)"`).exec(html)?.[1];

  it("names the game, and has a picture that loads", async () => {
    const html = await page("/join/k7qm2x");
    expect(property(html, "title")).to.equal("Join game K7QM2X of NSnipes");
    expect(property(await page("/watch/K7QM2X"), "title")).to.equal("Watch game K7QM2X of NSnipes");
    expect(property(await page("/watch"), "title")).to.equal("NSnipes");
    expect(property(html, "image")).to.equal(`${server.url}/preview.png`);
    expect((await fetch(`${server.url}/preview.png`)).headers.get("Content-Type")).to.equal("image/png");
  });

  it("gives the picture's public address behind a proxy", async () => {
    const html = await page("/", { Host: "snipes.example", "X-Forwarded-Proto": "https" });
    expect(property(html, "image")).to.equal("https://snipes.example/preview.png");
  });

  it("repeats nothing of a hostile Host or path", async () => {
    for (const attack of ['"><b>PWNED', "%22%3E%3Cb%3EPWNED", "$`PWNED", "K7QM2X'PWNED", "%E0PWNED"]) {
      expect(await page(`/join/${attack}`)).not.to.match(/PWNED/i);
      const html = await page("/join/K7QM2X", { Host: attack });
      expect(html).not.to.match(/PWNED/i);
      expect(property(html, "image")).to.equal("/preview.png");
    }
  });
});

describe("an invite link", () => {
  const server = TestServer.forEachTest({ environment: { HOST: "0.0.0.0" } });
  const { networkInterfaces } = os;

  function useInterfaces(list: typeof networkInterfaces): void {
    os.networkInterfaces = list;
    syncBuiltinESMExports();
  }
  const link = (address: string, internal: boolean) =>
    ({ family: "IPv4", address, internal }) as os.NetworkInterfaceInfo;
  beforeEach(() => useInterfaces(() => ({ lo: [link("127.0.0.1", true)], eth: [link("192.0.2.7", false)] })));
  afterEach(() => useInterfaces(networkInterfaces));

  it("has the LAN address when the host is on localhost", async () => {
    const { inviteLink, id } = await server.open(hosting());
    expect(inviteLink).to.equal(`http://192.0.2.7:${new URL(server.url).port}/join/${id}`);
  });

  it("has the page's own address on a machine with no network", async () => {
    useInterfaces(() => ({}));
    const { inviteLink, id } = await server.open(hosting());
    expect(inviteLink).to.equal(`${server.url}/join/${id}`);
  });

  it("does not give the LAN address away through a proxy", async () => {
    for (const proxied of [{ Host: "snipes.example" }, { "X-Forwarded-For": "198.51.100.1" }]) {
      const body = { ...hosting(), release: RELEASE, token: newToken(), device: newToken(), initials: "AA" };
      const answer = await new Promise((resolve, reject) => {
        const options = { method: "POST", headers: { "Content-Type": "application/json", ...proxied } };
        request(`${server.url}/api/enter`, options, (response) => resolve(json(response)))
          .on("error", reject)
          .end(JSON.stringify(body));
      });
      expect(answer).to.have.all.keys("reservation");
    }
  });
});
