// Firefox and WebKit, behind the few commands that both of their drivers have.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { temporaryFolder } from "./environment.ts";
import { until } from "./eventually.ts";
import { reservePort } from "./ports.ts";
import { describeNeeding, findProgram } from "./programs.ts";

export interface Driver {
  open(url: string): Promise<unknown>;
  evaluate<Value>(expression: string): Promise<Value>;
  click(x: number, y: number): Promise<unknown>;
  press(key: string): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

const SIZE = { width: 800, height: 600 };
const firefox = findProgram("firefox-esr") ?? findProgram("firefox");

async function launchFirefox(ratio: number): Promise<Driver> {
  const extraPrefsFirefox = { "layout.css.devPixelsPerPx": String(ratio) };
  const args = [`--width=${SIZE.width}`, `--height=${SIZE.height}`];
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefox,
    extraPrefsFirefox,
    args,
    defaultViewport: null,
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression) as Promise<any>,
    click: (x, y) => page.mouse.click(x, y),
    press: (key) => page.keyboard.press(key as "a"),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}

const webKitDriver = findProgram("WebKitWebDriver");
const miniBrowser = (existsSync("/usr/lib") ? readdirSync("/usr/lib") : [])
  .flatMap((folder) => ["4.1", "4.0"].map((version) => `/usr/lib/${folder}/webkit2gtk-${version}/MiniBrowser`))
  .find(existsSync);
const WEBDRIVER_KEYS: Record<string, string> = { Escape: "\uE00C" };

async function launchWebKit(ratio: number): Promise<Driver> {
  const port = await reservePort();
  const env = { ...process.env, GDK_SCALE: String(ratio), HOME: temporaryFolder(), NO_AT_BRIDGE: "1" };
  const display = `--server-args=-screen 0 ${SIZE.width * ratio}x${SIZE.height * ratio}x24`;
  const driver = spawn("xvfb-run", ["-a", display, webKitDriver!, `--port=${port}`], {
    env,
    stdio: "ignore",
    detached: true,
  });
  const stop = () => driver.exitCode === null && driver.signalCode === null && process.kill(-driver.pid!);
  process.once("exit", stop);
  const send = async (method: string, path: string, body?: object) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error} ${value.message}`);
    return value;
  };
  await until(() => send("GET", "/status").catch(() => false));
  const options = { binary: miniBrowser, args: ["--automation"] };
  const { sessionId } = await send("POST", "/session", {
    capabilities: { alwaysMatch: { "webkitgtk:browserOptions": options } },
  });
  const session = `/session/${sessionId}`;
  const act = (type: string, ...actions: object[]) =>
    send("POST", `${session}/actions`, { actions: [{ type, id: type, actions }] });
  return {
    open: (url) => send("POST", `${session}/url`, { url }),
    evaluate: (expression) => send("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    click: (x, y) =>
      act(
        "pointer",
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ),
    press: (key) => act("key", ...["keyDown", "keyUp"].map((type) => ({ type, value: WEBDRIVER_KEYS[key] ?? key }))),
    screenshot: async () => Buffer.from(await send("GET", `${session}/screenshot`), "base64"),
    async close() {
      await send("DELETE", session);
      stop();
      await once(driver, "exit");
    },
  };
}

export const OTHER_BROWSERS = {
  Firefox: { launch: launchFirefox, describe: describeNeeding(!!firefox, "Firefox: sudo apt-get install firefox-esr") },
  WebKit: {
    launch: launchWebKit,
    describe: describeNeeding(
      !!(webKitDriver && miniBrowser && findProgram("xvfb-run")),
      "WebKit: sudo apt-get install webkit2gtk-driver xvfb xauth",
    ),
  },
};
