import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "chai";
import { enterRoom } from "../../client/net/entry.ts";
import { readLink } from "../../client/terminal/arguments.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import { readTick } from "../../shared/protocol/state.ts";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { startBuiltServer } from "../support/built-server.ts";
import { startCaddy, startNginx } from "../support/daemons.ts";
import { temporaryFolder } from "../support/environment.ts";
import { until } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
import { reservePort } from "../support/ports.ts";
import { describeNeeding, findProgram } from "../support/programs.ts";
import { barePlatform, hosting, QUICK, refusalOf } from "../support/server.ts";
import { afterThisTest } from "../support/tidy.ts";

const describeWithProxies = describeNeeding(
  ["nginx", "caddy", "systemd-analyze"].every((name) => findProgram(name, "/usr/sbin")),
  "nginx, Caddy and systemd: sudo apt-get install nginx caddy systemd",
);

async function serve(env: Record<string, string> = {}) {
  const server = await startBuiltServer({ CLIENT_IP_HEADER: "X-Forwarded-For", ...env });
  afterThisTest(server.stop);
  return { ...server, port: Number(new URL(server.url).port) };
}

async function behindNginx(upstream: number, change = (site: string) => site): Promise<string> {
  const [port, httpPort] = [await reservePort(), await reservePort()];
  const nginx = await startNginx(
    "docs/nginx.conf",
    port,
    (site) => change(site.replace(":2567", `:${upstream}`)),
    httpPort,
  );
  afterThisTest(() => nginx.stop());
  expect((await fetch(`http://127.0.0.1:${httpPort}/watch`, { redirect: "manual" })).headers.get("location")).to.equal(
    "https://127.0.0.1/watch",
  );
  return `https://127.0.0.1:${port}`;
}

describeWithProxies("the files for one machine", () => {
  before(() => {
    // The proxies' certificates are self-signed.
    process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";
  });
  after(() => delete process.env.NODE_TLS_REJECT_UNAUTHORIZED);

  const enter = async (url: string, destination: Destination) => {
    const { room } = await enterRoom(barePlatform(url), destination, "AA");
    afterThisTest(() => room.connection.close());
    return room;
  };

  it("has a unit that systemd accepts", async () => {
    const { stderr } = await promisify(execFile)("systemd-analyze", ["verify", "docs/nsnipes.service"]);
    expect(stderr).not.to.include("nsnipes");
  });

  it("takes 420 people through nginx, past Debian's own limit", async () => {
    const server = await serve({ MAX_SPECTATORS: "1000" });
    const url = await behindNginx(server.port);
    const host = await enter(url, hosting({ capacity: 8 }));
    for (let batch = 0; batch < 21; batch++)
      await Promise.all(Array.from({ length: 20 }, () => enter(url, { to: "watch", id: host.roomId })));
    await until(() => host.state.spectators === 420);
    expect(server.output()).not.to.include("proxy");
  });

  it("plays through Caddy", async () => {
    const [server, port] = [await serve(), await reservePort()];
    const caddy = await startCaddy(port, server.port);
    afterThisTest(() => caddy.stop());
    const url = `https://127.0.0.1:${port}`;
    await until(() => fetch(url).catch(() => false));
    const room = await enter(url, QUICK);
    await until(() => readTick(room.state) > 0);
    expect(await (await fetch(url)).text()).to.include(`content="${url}/preview.png"`);
    expect(server.output()).not.to.include("proxy");
  });

  it("names WebSockets, to the player and in the log, when a proxy drops them", async () => {
    const server = await serve({ CLIENT_IP_HEADER: "" });
    const url = await behindNginx(server.port, (site) => site.replace(/.*(Upgrade|Connection) \$.*/g, ""));
    expect(await refusalOf(enter(url, QUICK))).to.include("blocking WebSockets");
    await until(() => server.output().includes("A WebSocket arrived as a plain request"));
    expect(server.output().match(/Set CLIENT_IP_HEADER/g)).to.have.length(1);
  });

  it("takes the login in a terminal's link past nginx, for requests and the socket", async () => {
    const users = join(temporaryFolder(), "users");
    writeFileSync(users, "jb:{PLAIN}p@ss word\n");
    const site = await behindNginx((await serve()).port, (site) =>
      site.replace("location / {", `$& auth_basic snipes; auth_basic_user_file ${users};`),
    );
    expect(await refusalOf(enter(site, QUICK))).to.include("asks for a login");

    const { server, headers } = readLink(new URL(site.replace("//", "//jb:p%40ss%20word@")));
    const person = new Person(server, { ...known(), platform: { headers } });
    person.press("q");
    expect(await person.sees("Lives")).to.include("Hives");
  });

  describeWithChromium("under a path", () => {
    const browser = chromiumForSuite("--ignore-certificate-errors");

    for (const strips of [false, true]) {
      it(`serves the page, a game, its invite and its replay, behind a proxy that ${strips ? "strips" : "keeps"} it`, async () => {
        const server = await serve({ BASE_PATH: "games/snipes/" });
        const site = await behindNginx(server.port, (site) =>
          site
            .replace("location / {", `location /games/snipes${strips ? "/" : ""} {`)
            .replace(/(proxy_pass .*);/, strips ? "$1/;" : "$&"),
        );
        const base = `${site}/games/snipes`;
        const tab = await Tab.open(browser(), base);
        await tab.type("m", "Enter", "Enter");
        const id = await tab.gameId();
        await tab.waitFor("/games/snipes");
        expect(tab.page.url()).to.equal(`${base}/join/${id}?renderer=dom`);
        const { server: address, path } = readLink(new URL(`${base}/join/${id}`));
        const guest = new Person(address, { ...known("JB"), path });
        await guest.sees("Rival");
        await tab.page.reload();
        await tab.waitFor("Lives");
        await tab.type("h", "e", "y");
        await tab.waitFor("V Replay");
        await tab.type("v");
        await tab.page.waitForURL(/snipes\/replay\//);
        await tab.page.reload();
        await tab.waitFor("Space");
        const manifest = await (await fetch(`${base}/manifest.json`)).json();
        expect(new URL(manifest.start_url, `${base}/manifest.json`).href).to.equal(`${base}/`);
        expect(tab.errors).to.eql([]);
        expect(tab.requests.filter((url) => !url.includes("/games/snipes"))).to.eql([]);
      });
    }
  });
});

describeWithChromium("another site", () => {
  const browser = chromiumForSuite();

  it("can frame the game, keys and all, and read the API, only if it is listed", async () => {
    const [listed, other] = [await reservePort(), await reservePort()];
    const server = await serve({ EMBED_ORIGINS: `blog.example, HTTP://127.0.0.1:${listed}/posts/` });
    const visit = async (port: number) => {
      const html = `<iframe src="${server.url}/watch?renderer=dom" width="640" height="400"></iframe>`;
      const blog = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html)).listen(
        port,
        "127.0.0.1",
      );
      afterThisTest(() => blog.close().closeAllConnections());
      await once(blog, "listening");
      const page = await browser().newPage();
      await page.goto(`http://127.0.0.1:${port}`);
      return {
        page,
        canRead: await page.evaluate((url) => fetch(`${url}/api/scores`).then(Boolean, () => false), server.url),
      };
    };

    const { page, canRead } = await visit(listed);
    const rows = page.frameLocator("iframe").locator(".xterm-rows");
    await rows.getByText("Demo").waitFor();
    await page.mouse.click(300, 200);
    await page.keyboard.press("Escape");
    await rows
      .getByText(/Quick\sPlay/)
      .first()
      .waitFor();
    await page.keyboard.press("s");
    await rows.getByText(/Hives\s5\/5/).waitFor();
    expect(canRead).to.equal(true);

    const refused = await visit(other);
    expect([refused.canRead, refused.page.frames()[1]!.url()]).to.eql([false, "chrome-error://chromewebdata/"]);
  });
});
