import { expect } from "chai";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { TestServer } from "../support/server.ts";

describeWithChromium("a browser that refuses things", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();

  it("plays without its font, storage, sound or history", async () => {
    const tab = await Tab.open(browser(), server.url, {
      async prepare(page) {
        await page.route("**/*.woff2", (route) => route.abort());
        await page.addInitScript(`
          const refuse = () => { throw new DOMException("Refused", "SecurityError"); };
          for (const name of ["localStorage", "sessionStorage", "indexedDB", "AudioContext"]) Object.defineProperty(window, name, { get: refuse });
          history.pushState = history.replaceState = refuse;`);
      },
    });
    await tab.click("Start a New Game");
    await tab.waitFor("Hives 5/5");
    expect(await tab.page.locator(".xterm-screen").boundingBox())
      .to.include({ x: 0, y: 0 })
      .and.have.property("width")
      .closeTo(1280, 1);
    expect(tab.errors.filter((error) => !error.includes("ERR_FAILED"))).to.eql([]);
  });

  it("says so when the script cannot load", async () => {
    const page = await browser().newPage();
    await page.route("**/main-*.js", (route) => route.abort());
    await page.goto(server.url);
    expect(await page.locator("body").innerText()).to.include("its script is blocked");
  });

  it("names the keys of an AZERTY keyboard, and keeps the screen awake only for a game", async () => {
    const tab = await Tab.open(browser(), server.url, {
      prepare: (page) =>
        page.addInitScript(
          `window.locks = 0; navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });`,
        ),
    });
    await tab.page.evaluate(`dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW", key: "z" }))`);
    await tab.waitFor("ZQSD to fire");
    expect(await tab.page.evaluate("locks")).to.equal(0);
    await tab.type("s");
    await until(() => tab.page.evaluate("locks === 1"));
    await tab.type("Escape");
    await until(() => tab.page.evaluate("locks === 0"));
  });
});
