import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { chromiumForSuite, describeWithChromium, Tab, type TabOptions } from "../support/browser.ts";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { eventually, until } from "../support/eventually.ts";

const MENU = "Start a New Game";

async function expectGrid(tab: Tab, cols: number, rows: number): Promise<void> {
  const size = async () => tab.rows().then((lines) => `${lines[0]?.length}x${lines.length}`);
  await eventually(size, (seen) => seen === `${cols}x${rows}`, `${cols}x${rows} cells`);
}

describeWithChromium("the page", () => {
  let server: BuiltServer;
  const browser = chromiumForSuite();
  const tabs: Tab[] = [];

  async function open(options?: TabOptions, inBrowser = browser): Promise<Tab> {
    const tab = await Tab.open(inBrowser(), server.url, options);
    tabs.push(tab);
    return tab;
  }

  before(async () => {
    server = await startBuiltServer();
  });

  afterEach(() => {
    expect(tabs.splice(0).flatMap((tab) => tab.errors)).to.deep.equal([]);
  });

  after(() => server?.stop());

  it("fits the grid to the window, again at each resize, with no scrollbar", async () => {
    const tab = await open();
    await expectGrid(tab, 80, 22);
    for (const [width, height, cols, rows] of [
      [1920, 1080, 120, 33],
      [1366, 600, 85, 20],
      [1440, 790, 90, 24],
      [640, 400, 80, 25],
      [3000, 500, 200, 31],
      [1285, 805, 80, 25],
    ] as const) {
      await tab.page.setViewportSize({ width, height });
      await expectGrid(tab, cols, rows);
      await tab.waitFor(MENU);
      const page = await tab.page.locator("html").evaluate((html) => [html.scrollWidth, html.scrollHeight]);
      expect(page).to.deep.equal([width, height]);
    }
  });

  it("squeezes in the rows of Snake's field on a laptop, for as long as it shows", async () => {
    const tab = await open({ size: { width: 1366, height: 650 } });
    await tab.type("g", "s", "a", "Enter");
    await expectGrid(tab, 85, 24);
    await tab.waitFor(/►►|◄◄|▲▲|▼▼/);
    expect((await tab.page.locator(".xterm-screen").boundingBox())!.height).to.be.closeTo(650, 0.5);
    await tab.type("Escape");
    await expectGrid(tab, 85, 20);
  });

  it("refits when the pixel ratio changes", async () => {
    const tab = await open({ size: { width: 800, height: 600 } });
    await expectGrid(tab, 100, 37);
    const devTools = await tab.page.context().newCDPSession(tab.page);
    const zoomed = { width: 640, height: 480, deviceScaleFactor: 1.5, mobile: false };
    await devTools.send("Emulation.setDeviceMetricsOverride", zoomed);
    await expectGrid(tab, 60, 22);
  });

  it("says when the window is too small, until it grows", async () => {
    const tab = await open({ size: { width: 280, height: 200 } });
    await tab.waitFor("too small");
    await tab.page.setViewportSize({ width: 800, height: 600 });
    expect(await tab.waitFor(MENU)).not.to.include("too small");
  });

  describe("with no WebGL", () => {
    const plain = chromiumForSuite("--disable-3d-apis");

    it("falls back to the DOM renderer", async () => {
      await (await open({ renderer: "webgl" }, plain)).waitFor(MENU);
    });
  });

  it("has a glyph 8 pixels wide, with no smoothing, for every character in the source", async () => {
    const source = ["client", "shared"]
      .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
      .filter((path) => path.endsWith(".ts") && !path.startsWith(join("client", "terminal")))
      .map((path) => readFileSync(path, "utf8"));
    const glyphs = [...new Set(source.join("").replace(/\p{Cc}/gu, ""))];
    const tab = await open();
    const misfits = await tab.page.evaluate((glyphs) => {
      const context = new OffscreenCanvas(16, 16).getContext("2d")!;
      context.font = "16px Unifont";
      return glyphs.filter((glyph) => {
        context.clearRect(0, 0, 16, 16);
        context.fillText(glyph, 0, 14);
        // A glyph borrowed from another font has soft edges.
        const soft = context.getImageData(0, 0, 16, 16).data.some((value) => value !== 0 && value !== 255);
        return soft || context.measureText(glyph).width !== 8;
      });
    }, glyphs);
    expect(misfits).to.deep.equal([]);
  });

  it("answers a click on a menu item, which shows a pointer", async () => {
    const tab = await open();
    await tab.pointAt(MENU);
    expect(await tab.page.evaluate(() => getComputedStyle(document.body).cursor)).to.equal("pointer");
    await tab.click(MENU);
    await tab.waitFor("Hives 5/5");
  });

  for (const [trouble, script] of Object.entries({
    corrupt: `localStorage.nsnipes = "{"; sessionStorage["nsnipes-token"] = "?";`,
    blocked: `for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });`,
  })) {
    it(`plays with ${trouble} storage`, async () => {
      const tab = await open({ prepare: (page: Page) => page.addInitScript(script) });
      await tab.page.keyboard.press("s");
      await tab.waitFor("Hives 5/5");
    });
  }

  it("shows the title before the rest has come, and keeps what is typed meanwhile", async () => {
    let letThrough!: () => void;
    const held = new Promise<void>((resolve) => (letThrough = resolve));
    const prepare = (page: Page) => page.route("**/routes-*.js", (route) => held.then(() => route.continue()));
    const tab = await Tab.open(browser(), server.url, { size: { width: 1000, height: 600 }, prepare });
    await tab.waitFor("Start a New Game");
    await tab.type("m", "Enter", "Enter");
    await tab.waitFor("Loading...");
    letThrough();
    await tab.waitFor(/▀.*Game ID/);
  });

  it("offers a reload if the rest is gone, as after a deploy", async () => {
    const tab = await Tab.open(browser(), server.url, {
      prepare: (page) => page.route("**/routes-*.js", (route) => route.abort(), { times: 1 }),
    });
    await tab.type("s");
    await tab.waitFor("Part of the game did not load.");
    await tab.type("r");
    await until(() =>
      tab.page
        .locator("#trouble")
        .count()
        .then(
          (count) => count === 0 && tab.requests.filter((url) => url.includes("routes-")).length > 1,
          () => false,
        ),
    );
    tab.errors.length = 0;
  });

  it("has a title and an icon, and asks nothing of another host", async () => {
    const tab = await open();
    await tab.page.keyboard.press("s");
    await tab.waitFor("Hives 5/5");
    expect(await tab.page.title()).to.equal("NSnipes");
    const icon = await fetch(server.url + (await tab.page.locator("link[rel=icon]").getAttribute("href")));
    expect(icon.headers.get("content-type")).to.include("image/svg+xml");
    expect([...new Set(tab.requests.map((url) => new URL(url).host))]).to.deep.equal([new URL(server.url).host]);
  });
});
