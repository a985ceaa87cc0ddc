import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { eventuallyShows, type Wanted } from "./eventually.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const INSTALL = "needs Chromium: sudo apt-get install chromium, or set CHROMIUM to its path";

const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM || onPath.find((path) => existsSync(path));

/** A `describe` whose tests are pending without Chromium, except in CI, where that fails. */
export function describeWithChromium(title: string, tests: (this: Mocha.Suite) => void): void {
  if (executablePath) describe(title, tests);
  else if (process.env.CI !== "true") describe.skip(`${title} (${INSTALL})`, tests);
  else {
    it(title, () => {
      throw new Error(`This ${INSTALL}`);
    });
  }
}

export function launchChromium(...flags: string[]): Promise<Browser> {
  // The first flag gives WebGL to a machine with no graphics card.
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags] });
}

export interface TabOptions {
  /** In CSS pixels. `null` keeps the browser's own window, and with it a forced device scale factor. */
  size?: { width: number; height: number } | null;
  /** Only the DOM renderer's text can be read. */
  renderer?: "dom" | "webgl";
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

/** The game in a browser context of its own, as one person sees it. */
export class Tab {
  readonly page: Page;
  /** Uncaught exceptions and console errors. */
  readonly errors: string[] = [];
  /** Every address asked for, sockets included. */
  readonly requests: string[] = [];

  static async open(browser: Browser, address: string, options: TabOptions = {}): Promise<Tab> {
    const { size = { width: 1280, height: 720 }, renderer = "dom", prepare } = options;
    const tab = new Tab(await browser.newPage({ viewport: size }));
    const url = new URL(address);
    if (renderer === "dom") url.searchParams.set("renderer", "dom");
    await prepare?.(tab.page);
    await tab.page.goto(url.href);
    await tab.page.waitForSelector(".xterm-screen");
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
    const rows = await this.page.locator(".xterm-rows > div").allTextContents();
    return rows.map((row) => row.replaceAll("\u00a0", " "));
  }

  async text(): Promise<string> {
    return (await this.rows()).join("\n");
  }

  /** Returns the whole screen as it was when it matched. */
  waitFor(wanted: Wanted): Promise<string> {
    return eventuallyShows(() => this.text(), wanted);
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
