import { expect } from "chai";
import { CGA, Colour } from "../../client/screen/palette.ts";
import { PLAYER } from "../../shared/games/snipes/rules/tuning.ts";
import { chromiumForSuite, describeWithChromium, Tab, type TabOptions } from "../support/browser.ts";
import { eventually, until } from "../support/eventually.ts";
import { TestServer } from "../support/server.ts";

const RENDERERS = ["webgl", "dom"] as const;
const OFF_PALETTE = "?";
/** A still picture needs no more, and each is costly with no graphics card. */
const FEW_FRAMES = `requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 200);
  cancelAnimationFrame = clearTimeout;`;
const fg = (colour: Colour) => colour.toString(16);

/** A screenshot as rows of device pixels: one hex digit for each CGA colour. */
async function pixelsOf({ page }: Tab): Promise<string[]> {
  const png = (await page.screenshot()).toString("base64");
  return page.evaluate(
    async ({ png, palette, offPalette }) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
      context.drawImage(image, 0, 0);
      const rgba = new DataView(context.getImageData(0, 0, image.width, image.height).data.buffer);
      const digits = new Map(palette.map((hex, i) => [Number.parseInt(hex.slice(1), 16), i.toString(16)]));
      const fgs = new Uint8Array(image.width * image.height);
      for (let at = 0; at < fgs.length; at++)
        fgs[at] = (digits.get(rgba.getUint32(at * 4) >>> 8) ?? offPalette).charCodeAt(0);
      return new TextDecoder().decode(fgs).match(new RegExp(`.{${image.width}}`, "g"))!;
    },
    { png, palette: CGA, offPalette: OFF_PALETTE },
  );
}

const columnOf = (rows: string[], x: number) => rows.map((row) => row.at(x)).join("");

/** Whether a line of wall runs unbroken for that many pixels. Only walls are bright blue, and a seam would cut it. */
const isWall = (line: string, length: number) => line.includes(fg(Colour.brightBlue).repeat(length));

describeWithChromium("the pixels", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();
  let tab: Tab;
  afterEach(() => {
    expect(tab.errors).to.deep.equal([]);
  });

  /** Starts a game, and waits until it shows the status bar and walls that join across and down. */
  async function mazePixels(options: TabOptions, scale: number, inBrowser = browser): Promise<string[]> {
    tab = await Tab.open(inBrowser(), server.url, { ...options, prepare: (page) => page.addInitScript(FEW_FRAMES) });
    await tab.type("s");
    await tab.page.waitForURL(/join/);
    const world = server.world(new URL(tab.page.url()).pathname.slice("/join/".length));
    await until(() => world.tick > PLAYER.wipeTicks);
    let pixels: string[] = [];
    const readPixels = async () => {
      pixels = await pixelsOf(tab);
      return {
        statusBar: pixels[0]!.startsWith(fg(Colour.blue)),
        across: pixels.some((row) => isWall(row, 4 * 8 * scale)),
        down: [...pixels[0]!].some((_, x) => isWall(columnOf(pixels, x), 3 * 16 * scale)),
      };
    };
    await eventually(readPixels, (seen) => seen.statusBar && seen.across && seen.down, "a seamless maze");
    return pixels;
  }

  for (const renderer of RENDERERS) {
    it(`runs the status bar to the edge of a window that ends mid-cell (${renderer})`, async () => {
      const pixels = await mazePixels({ renderer, size: { width: 1291, height: 810 } }, 2);
      expect(columnOf(pixels, -1)).to.equal(fg(Colour.blue).repeat(64).padEnd(810, fg(Colour.black)));
    });
  }

  for (const [width, height, rowHeight] of [
    [1366, 650, 32],
    [1366, 600, 30],
  ] as const) {
    it(`draws large, seamless walls in CGA colours alone at ${width} by ${height}`, async () => {
      const pixels = await mazePixels({ renderer: "webgl", size: { width, height } }, 2);
      expect(pixels.filter((row) => row.includes(OFF_PALETTE)).length, "blurred rows").to.equal(0);
      const edge = fg(Colour.blue)
        .repeat(2 * rowHeight)
        .padEnd(height, fg(Colour.black));
      expect(columnOf(pixels, -1)).to.equal(edge);
    });
  }

  for (const [ratio, scale] of [
    [1, 1],
    [1.25, 1],
    [1.5, 1],
    [2, 2],
    [3, 3],
  ] as const) {
    describe(`at a pixel ratio of ${ratio}`, () => {
      const scaled = chromiumForSuite(`--force-device-scale-factor=${ratio}`, "--window-size=700,580");

      for (const renderer of RENDERERS) {
        it(`draws seamless walls in CGA colours alone (${renderer})`, async () => {
          const pixels = await mazePixels({ renderer, size: null }, scale, scaled);
          expect(pixels.filter((row) => row.includes(OFF_PALETTE)).length, "blurred rows").to.equal(0);
          expect(pixels.findIndex((row) => !row.startsWith(fg(Colour.blue)))).to.equal(2 * 16 * scale);
          expect((await tab.page.locator("canvas").count()) > 0).to.equal(renderer === "webgl");
        });
      }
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
