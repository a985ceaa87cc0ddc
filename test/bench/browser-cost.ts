import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import type { RenderFrame } from "../../client/render/game-source.ts";
import { Display } from "../../client/screen/display.ts";
import { Demo } from "../../client/view/demo.ts";
import { GameView } from "../../client/view/game-view.ts";
import { snipes } from "../../shared/games/snipes/game.ts";
import { NONE } from "../../shared/grid/heading.ts";
import { launchChromium, Tab } from "../support/browser.ts";
import { Relay } from "../support/relay.ts";
import { USUAL } from "./feel.ts";
import { MeasuredServer } from "./measured-server.ts";
import { percentile, type Report } from "./report.ts";
import { holdSteady } from "./staging.ts";

const ALL_OF_LEVEL_50 = { snipes: 1652 };

// Scripts for the page are text, since the loader adds helpers of its own to functions.

/** Resolves with the time from the next key event until the screen's rows differ in these glyphs. */
const timeToChange = (glyphs: string) => `window.timing = new Promise((resolve) => {
  const rows = document.querySelector(".xterm-rows");
  const read = () => rows.textContent.replace(/[^${glyphs}]/g, " ");
  addEventListener("keydown", ({ timeStamp }) => {
    const before = read();
    const observer = new MutationObserver(() => {
      const now = performance.now();
      if (read() === before) return;
      observer.disconnect();
      resolve(now - timeStamp);
    });
    observer.observe(rows, { subtree: true, childList: true });
    setTimeout(() => resolve(1000), 1000);
  }, { once: true, capture: true });
}); 0`;

/** Adds up the time of every animation-frame callback, ours and xterm.js's, for each frame. */
const TIME_FRAMES = `window.frameCosts = new Map();
const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) => request((frame) => {
  const start = performance.now();
  callback(frame);
  frameCosts.set(frame, (frameCosts.get(frame) ?? 0) + performance.now() - start);
});`;

async function keyToScreen(report: Report, browser: Browser, server: MeasuredServer): Promise<void> {
  const relay = await Relay.to(server.url, USUAL);
  const tab = await Tab.open(browser, relay.url, { frameMs: 0, size: { width: 1920, height: 1080 } });
  await server.order("stage", { snipes: 0 });
  await tab.type("s");
  await tab.waitFor("Hives");
  await sleep(3500);
  // A level starts with some out, and a dead player has no key to time.
  await server.order("clearSnipes");
  await tab.type("ArrowRight");
  const sample = async (key: string, glyphs: string): Promise<number> => {
    // At no fixed point of the frame or the tick.
    await sleep(300 + Math.random() * 40);
    await tab.page.evaluate(timeToChange(glyphs));
    await tab.type(key);
    return tab.page.evaluate("timing");
  };
  const times = { step: [] as number[], shot: [] as number[] };
  for (let i = 0; i < 40; i++) times.step.push(await sample(i % 2 === 0 ? "ArrowLeft" : "ArrowRight", "═║"));
  for (let i = 0; i < 40; i++) {
    times.shot.push(await sample("a", "*"));
    await sleep(200);
    await server.order("clearBullets");
  }

  for (const [what, samples] of Object.entries(times)) {
    report.figure(`${what}Median`, `Key down to a ${what} on screen, median`, percentile(samples, 0.5), "ms", {
      atMost: 16,
    });
    report.figure(`${what}P95`, `Key down to a ${what} on screen, p95`, percentile(samples, 0.95), "ms", {
      atMost: 33,
    });
  }
  await tab.type("Escape");
  await tab.close();
  relay.close();
}

async function firstLoad(report: Report, browser: Browser, server: MeasuredServer): Promise<void> {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  const addresses: string[] = [];
  let bytes = 0;
  page.on("request", (request) => addresses.push(request.url()));
  devtools.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  await devtools.send("Network.enable");
  // The later scripts are held back, which shows that the menu does without them.
  let letThrough!: () => void;
  const held = new Promise<void>((resolve) => (letThrough = resolve));
  await page.route(/\/(routes|addon-webgl)-/, (route) => held.then(() => route.continue()));
  await page.goto(server.url, { waitUntil: "domcontentloaded" });
  await page.getByRole("button", { name: "Quick Play" }).waitFor({ state: "attached" });
  await sleep(500);
  report.figure("load", "Bytes before the menu is usable", bytes / 1000, "kB", { atMost: 170 });
  letThrough();
  await page.waitForLoadState("networkidle");
  await page.close();
  report.figure("loadAll", "With what is fetched after it shows", bytes / 1000, "kB");
  // Browsers ask for brotli only over HTTPS and from localhost.
  const gzipped = await Promise.all(
    addresses.map((address) => fetch(address, { headers: { "Accept-Encoding": "gzip" } })),
  );
  const gzippedBytes = gzipped.reduce((sum, { headers }) => sum + Number(headers.get("Content-Length")), 0);
  report.figure("loadGzip", "All of it over plain HTTP, where it is gzipped", gzippedBytes / 1000, "kB");

  const relay = await Relay.to(server.url, { roundTripMs: 150 });
  const tab = await Tab.open(browser, relay.url, {
    frameMs: 0,
    async prepare(page) {
      const devtools = await page.context().newCDPSession(page);
      const throughput = 10e6 / 8;
      await devtools.send("Network.emulateNetworkConditions", {
        offline: false,
        latency: 0,
        downloadThroughput: throughput,
        uploadThroughput: throughput,
      });
    },
  });
  const shownAt = async (words: string) =>
    (
      await tab.page.waitForFunction((words) => document.body.textContent.includes(words) && performance.now(), words)
    ).jsonValue() as Promise<number>;
  report.figure("menuReady", "Menu usable at 10 Mbit/s", await shownAt("Quick"), "ms", { atMost: 1000 });
  await sleep(2500);
  const pressedAt: number = await tab.page.evaluate("performance.now()");
  await tab.type("s");
  report.figure(
    "roundTrips",
    "Pressing S to being in the maze",
    ((await shownAt("Hives")) - pressedAt) / 150,
    "trips",
    { atMost: 5 },
  );
  await tab.type("Escape");
  await tab.close();
  relay.close();
}

/** The client's whole work for a frame: reading a patch, predicting, drawing and the diff. */
function drawingCost(): number[] {
  const world = snipes.rules.create({ mode: "coop", level: 50 }, [0], 1);
  const state = Object.assign(new snipes.wire.State(), { mode: world.mode });
  const mind = snipes.bot.create("hard", 1);
  const seats = new Demo().seats.slice(0, 1);
  let frame: RenderFrame | undefined;
  const gameView = new GameView({ gameName: "snipes", game: snipes, seats, frame: () => frame });
  let snapshot = world as ReturnType<typeof snipes.wire.read>;
  const display = new Display(
    200,
    60,
    (_ansi, done) => done(),
    (screen) => {
      snapshot = snipes.wire.read(state, world.tick, snapshot);
      const { predicted } = snipes.predict(
        snapshot,
        { seat: 0, acknowledged: world.players[0]!.input, pending: [] },
        snapshot.tick + 5,
      );
      frame = {
        snapshot,
        predicted,
        interpolatedTick: snapshot.tick,
        predictedTick: predicted.tick,
        seat: 0,
        now: snapshot.tick * 40,
        events: [],
      };
      gameView.update(frame.now, NONE);
      gameView.draw(screen, { labels: [{ text: "Game" }], corner: [], actions: [] });
    },
  );
  return Array.from({ length: 2000 }, () => {
    holdSteady(world, ALL_OF_LEVEL_50);
    snipes.rules.applyInput(world, 0, { ...snipes.bot.think(world, 0, mind), tick: world.tick + 1, lagTicks: 0 });
    snipes.rules.step(world);
    snipes.wire.publish(world, state);
    const start = performance.now();
    display.paint();
    return performance.now() - start;
  }).slice(200);
}

async function framesInChromium(
  browser: Browser,
  server: MeasuredServer,
  size: { width: number; height: number },
  slowdown = 1,
) {
  const tab = await Tab.open(browser, server.url, {
    frameMs: 0,
    size,
    renderer: "webgl",
    prepare: (page) => page.addInitScript(`localStorage.nsnipes = '{"textSize":"smaller"}'; ${TIME_FRAMES}`),
  });
  await (await tab.page.context().newCDPSession(tab.page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await server.order("stage", ALL_OF_LEVEL_50);
  await tab.type("ArrowLeft", "s");
  await tab.page.keyboard.down("e");
  for (let turn = 0; turn < 40; turn++) {
    if (turn === 12) await tab.page.evaluate("frameCosts.clear()");
    await tab.page.keyboard.press(turn % 2 === 0 ? "ArrowLeft" : "ArrowRight", { delay: 350 });
  }
  const costs: number[] = await tab.page.evaluate("[...frameCosts.values()]");
  await tab.close();
  return costs;
}

export async function browserCost(report: Report): Promise<void> {
  report.heading("Browser: Chromium, 150 ms round trip");
  const browser = await launchChromium();
  await MeasuredServer.with("ours", async (server) => {
    report.progress("keys");
    await keyToScreen(report, browser, server);
    report.progress("loading");
    await firstLoad(report, browser, server);
    report.progress("drawing");
    report.figure(
      "drawP95",
      "A scrolling 200 × 60 frame at level 50, our script, p95",
      percentile(drawingCost(), 0.95),
      "ms",
      { atMost: 2 },
    );
    report.figure(
      "frameP95",
      "The same in Chromium, with xterm.js's, p95",
      percentile(await framesInChromium(browser, server, { width: 1600, height: 960 }), 0.95),
      "ms",
      { atMost: 4 },
    );
    const onPhone = await framesInChromium(browser, server, { width: 844, height: 390 }, 4);
    report.figure(
      "phoneFrameP95",
      "The same at a phone's size, with the CPU slowed 4×, p95",
      percentile(onPhone, 0.95),
      "ms",
      { atMost: 16.7 },
    );
  }).finally(() => browser.close());
}
