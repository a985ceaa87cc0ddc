import { expect } from "chai";
import { Colour } from "../../client/screen/palette.ts";
import { PLAYER } from "../../shared/games/snipes/rules/tuning.ts";
import { chromiumForSuite, describeWithChromium, Tab, type TabOptions } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { columnOf, digitOf, expectCrisp, OFF_PALETTE, seamlessMaze } from "../support/pixels.ts";
import { TestServer } from "../support/server.ts";

const RENDERERS = ["webgl", "dom"] as const;

describeWithChromium("the pixels", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();
  let tab: Tab;
  afterEach(() => {
    expect(tab.errors).to.deep.equal([]);
  });

  /** Starts a game, and waits until it shows the status bar and walls that join across and down. */
  async function mazePixels(options: TabOptions, scale: number, inBrowser = browser): Promise<string[]> {
    tab = await Tab.open(inBrowser(), server.url, { ...options, frameMs: 200 });
    await tab.type("s");
    await tab.page.waitForURL(/join/);
    const world = server.world(new URL(tab.page.url()).pathname.slice("/join/".length));
    await until(() => world.tick > PLAYER.wipeTicks);
    return seamlessMaze(() => tab.page.screenshot(), scale);
  }

  for (const renderer of RENDERERS) {
    it(`runs the status bar to the edge of a window that ends mid-cell (${renderer})`, async () => {
      const pixels = await mazePixels({ renderer, size: { width: 1291, height: 810 } }, 2);
      expect(columnOf(pixels, -1)).to.equal(digitOf(Colour.blue).repeat(64).padEnd(810, digitOf(Colour.black)));
    });
  }

  for (const [width, height, rowHeight] of [
    [1366, 650, 32],
    [1366, 600, 30],
  ] as const) {
    it(`draws large, seamless walls in CGA colours alone at ${width} by ${height}`, async () => {
      const pixels = await mazePixels({ renderer: "webgl", size: { width, height } }, 2);
      expect(pixels.filter((row) => row.includes(OFF_PALETTE)).length, "blurred rows").to.equal(0);
      const edge = digitOf(Colour.blue)
        .repeat(2 * rowHeight)
        .padEnd(height, digitOf(Colour.black));
      expect(columnOf(pixels, -1)).to.equal(edge);
    });
  }

  for (const [ratio, scale] of [
    [1, 1],
    [1.25, 1],
    [1.5, 2],
    [2, 2],
    [2.625, 3],
    [3, 3],
  ] as const) {
    describe(`at a pixel ratio of ${ratio}`, () => {
      const scaled = chromiumForSuite(`--force-device-scale-factor=${ratio}`, "--window-size=700,580");

      for (const renderer of RENDERERS) {
        it(`draws seamless walls in CGA colours alone (${renderer})`, async () => {
          const pixels = await mazePixels({ renderer, size: null }, scale, scaled);
          expectCrisp(pixels, scale);
          expect((await tab.page.locator("canvas").count()) > 0).to.equal(renderer === "webgl");
        });
      }
    });
  }

  for (const deviceScaleFactor of [2, 2.625]) {
    it(`shows the whole screen under device emulation, at a ratio of ${deviceScaleFactor}`, async () => {
      const scale = Math.ceil(deviceScaleFactor);
      expectCrisp(
        await mazePixels({ renderer: "webgl", size: { width: 640, height: 400 }, deviceScaleFactor }, scale),
        scale,
      );
    });
  }

  it("falls back to the DOM renderer when the WebGL context is lost", async () => {
    await mazePixels({ renderer: "webgl" }, 2);
    expect(await tab.rows()).to.deep.equal([]);
    await tab.page.locator("canvas").evaluateAll((canvases: HTMLCanvasElement[]) => {
      for (const canvas of canvases) canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    });
    const rows = (await tab.waitFor("Hives 5/5")).split("\n");
    expect([rows[0]!.length, rows.length]).to.deep.equal([80, 22]);
  });
});
