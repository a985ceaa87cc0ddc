import { expect } from "chai";
import { spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { TestServer } from "../support/server.ts";

const SMALL = { size: { width: 800, height: 480 } };

describeWithChromium("a game in Chromium, on the production bundle", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();

  it("is hosted, joined, played, watched, ranked and played again", async () => {
    const host = await Tab.open(browser(), server.url, SMALL);
    await host.type("i", "j", "b", "m", "2", "Enter");
    await host.waitFor("1 of 2 players joined");
    const id = await host.gameId();

    const guest = await Tab.open(browser(), server.url, SMALL);
    await guest.type("j", ...id.toLowerCase(), "Enter", "Enter");
    const world = await server.calmFromStart(id);
    await guest.waitFor("JB♥5");
    const spectator = await Tab.open(browser(), `${server.url}/watch/${id}`, SMALL);
    await spectator.waitFor("Watching JB");

    const player = world.players[0]!;
    const home = player.body.cell;
    for (const [key, heading] of [
      ["ArrowLeft", Heading.left],
      ["ArrowRight", Heading.right],
    ] as const) {
      const start = player.body.cell;
      await host.page.keyboard.down(key);
      await until(() => player.input.move === heading && (key === "ArrowLeft" || player.body.cell !== start));
      await host.page.keyboard.up(key);
      await until(() => player.input.move === NONE);
    }
    // A slow machine walks further, and a shot from beside a wall would never show.
    spawnAt(world, player, home);
    await spectator.waitFor((text) => !text.includes("*"));
    await host.page.keyboard.down("e");
    for (const tab of [host, spectator]) await tab.waitFor("*");
    await host.page.keyboard.up("e");

    player.score += 5000;
    server.endGame(id);
    for (const tab of [host, guest, spectator]) await tab.waitFor(/Results[\s\S]*1\. JB[\s\S]*2\. AA/);
    await host.type("r");
    await guest.click("R Rematch");
    await server.calmFromStart(id, 2);
    for (const tab of [host, guest, spectator]) {
      expect(await tab.waitFor(/Lives 5 +Level 1 +Score 0/)).to.contain(`Game ${id}`);
      expect(tab.errors).to.deep.equal([]);
    }
  });
});
