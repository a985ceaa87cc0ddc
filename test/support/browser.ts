import { type Browser, chromium, type Page } from "playwright-core";
import { eventually, eventuallyShows, GAME_ID, SPARINGLY_MS, type Wanted } from "./eventually.ts";
import { describeNeeding, findProgram } from "./programs.ts";
import { afterThisTest } from "./tidy.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const executablePath = process.env.CHROMIUM || NAMES.map((name) => findProgram(name)).find(Boolean);

export const describeWithChromium = describeNeeding(
  executablePath !== undefined,
  "Chromium: sudo apt-get install chromium, or set CHROMIUM to its path",
);

const UNWANTED_FEATURES = [
  // Each window would start renderers that nobody sees, at more cost than loading the game.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
  // This list replaces Playwright's. These, from that one, keep Chromium off the network and its pages predictable.
  "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,PaintHolding",
];

export function launchChromium(...flags: string[]): Promise<Browser> {
  // The first flag gives WebGL to a machine with no graphics card.
  const usual = ["--enable-unsafe-swiftshader", "--disable-quic", `--disable-features=${UNWANTED_FEATURES.join()}`];
  return chromium.launch({ executablePath, args: [...usual, ...flags] });
}

/** Starts one for the enclosing suite. Its tabs close after each test. */
export function chromiumForSuite(...flags: string[]): () => Browser {
  let browser: Browser;
  before(async () => {
    // A test's page is gone before optimised code would pay for itself.
    browser = await launchChromium("--js-flags=--no-turbofan --no-maglev", ...flags);
  });
  beforeEach(() => afterThisTest(() => Promise.all(browser.contexts().map((context) => context.close()))));
  after(() => browser?.close());
  return () => browser;
}

export interface TabOptions {
  /** In CSS pixels. `null` keeps the browser's own window, and with it a forced device scale factor. */
  size?: { width: number; height: number } | null;
  /** Emulated, as DevTools does it. */
  deviceScaleFactor?: number;
  /** Only the DOM renderer's text can be read. */
  renderer?: "dom" | "webgl";
  /** Frames are costly with no graphics card, so a test gets few. With 0, the browser keeps its own pace. */
  frameMs?: number;
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

const framesEvery = (ms: number): string => `
  requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), ${ms} - (performance.now() % ${ms}));
  cancelAnimationFrame = clearTimeout;`;

/** The game in a browser context of its own, as one person sees it. */
export class Tab {
  readonly page: Page;
  /** Uncaught exceptions and console errors. */
  readonly errors: string[] = [];
  /** Every address asked for, sockets included. */
  readonly requests: string[] = [];

  static async open(browser: Browser, address: string, options: TabOptions = {}): Promise<Tab> {
    const {
      size = { width: 1280, height: 720 },
      renderer = "dom",
      deviceScaleFactor,
      frameMs = 100,
      prepare,
    } = options;
    const tab = new Tab(await browser.newPage({ viewport: size, deviceScaleFactor }));
    const url = new URL(address);
    if (renderer === "dom") url.searchParams.set("renderer", "dom");
    if (frameMs > 0) await tab.page.addInitScript(framesEvery(frameMs));
    await prepare?.(tab.page);
    await tab.page.goto(url.href);
    await eventually(
      () => tab.page.evaluate(() => document.querySelector(".xterm-screen") !== null),
      Boolean,
      "a screen",
    );
    return tab;
  }

  private constructor(page: Page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("websocket", (socket) => this.requests.push(socket.url()));
  }

  async rows(): Promise<string[]> {
    const rows = await this.page.evaluate(() =>
      Array.from(document.querySelectorAll(".xterm-rows > div"), (row) => row.textContent),
    );
    return rows.map((row) => row.replaceAll("\u00a0", " "));
  }

  async text(): Promise<string> {
    return (await this.rows()).join("\n");
  }

  /** Returns the whole screen as it was when it matched. */
  waitFor(wanted: Wanted): Promise<string> {
    return eventuallyShows(() => this.text(), wanted, SPARINGLY_MS);
  }

  /** For a notice that soon goes: the page itself looks out for it, from before its cause. */
  async glimpse(notice: string, cause: () => Promise<unknown>): Promise<void> {
    const seen = await this.page.evaluateHandle((notice) => {
      const seen = { notice: false };
      const rows = document.querySelector(".xterm-rows")!;
      new MutationObserver(() => {
        seen.notice ||= rows.textContent.replaceAll("\u00a0", " ").includes(notice);
      }).observe(rows, { subtree: true, childList: true });
      return seen;
    }, notice);
    await cause();
    await eventually(
      () => seen.jsonValue(),
      (seen) => seen.notice,
      notice,
      SPARINGLY_MS,
    );
  }

  /** Of the game that it waits for or plays. */
  async gameId(): Promise<string> {
    return GAME_ID.exec(await this.waitFor(GAME_ID))![1]!;
  }

  async type(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Moves the mouse to the first character of `label`. */
  async pointAt(label: string): Promise<void> {
    const rows = (await this.waitFor(label)).split("\n");
    const row = rows.findIndex((text) => text.includes(label));
    const { width, height } = (await this.page.locator(".xterm-screen").boundingBox())!;
    const col = rows[row]!.indexOf(label);
    await this.page.mouse.move(((col + 0.5) * width) / rows[row]!.length, ((row + 0.5) * height) / rows.length);
  }

  async click(label: string): Promise<void> {
    await this.pointAt(label);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  close(): Promise<void> {
    return this.page.close();
  }
}
