import { expect } from "chai";
import type { Browser } from "playwright-core";
import { describeWithChromium, launchChromium, Tab } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { TestServer } from "../support/server.ts";

const SMALL = { size: { width: 800, height: 480 } };

describeWithChromium("a game in Chromium, on the production bundle", () => {
  const server = TestServer.forEachTest();
  let browser: Browser;
  beforeEach(async () => {
    browser = await launchChromium();
  });
  afterEach(() => browser.close());

  it("is hosted, joined, played, watched, ranked and played again", async () => {
    const host = await Tab.open(browser, server.url, SMALL);
    await host.type("i", "j", "b", "m", "2", "Enter");
    const [, id] = /Game ID: (\w{6})/.exec(await host.waitFor("1 of 2 players joined")) as unknown as [string, string];

    const guest = await Tab.open(browser, server.url, SMALL);
    await guest.type("j", ...id.toLowerCase(), "Enter");
    await guest.waitFor("JB♥5");
    const spectator = await Tab.open(browser, `${server.url}/watch/${id}`, SMALL);
    await spectator.waitFor("Watching JB");

    const world = server.world(id);
    const player = world.players[0]!;
    for (const key of ["ArrowLeft", "ArrowRight"]) {
      const start = player.body.cell;
      await host.page.keyboard.down(key);
      await until(() => player.body.cell !== start || (key === "ArrowLeft" && player.input.move === 6));
      await host.page.keyboard.up(key);
    }
    await spectator.waitFor((text) => !text.includes("*"));
    await host.page.keyboard.down("e");
    for (const tab of [host, spectator]) await tab.waitFor("*");
    await host.page.keyboard.up("e");

    player.score += 5000;
    server.endGame(id);
    for (const tab of [host, guest, spectator]) await tab.waitFor(/Results[\s\S]*1\. JB[\s\S]*2\. AA/);
    await host.type("r");
    await guest.click("R Rematch");
    for (const tab of [host, guest, spectator]) {
      expect(await tab.waitFor(/Lives 5 +Level 1 +Score 0/)).to.contain(`Game ${id}`);
      expect(tab.errors).to.deep.equal([]);
    }
  });
});
