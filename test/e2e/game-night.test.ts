import { expect } from "chai";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { TestServer } from "../support/server.ts";

const SMALL = { size: { width: 800, height: 480 } };

const pathOf = (tab: Tab) => new URL(tab.page.url()).pathname;

describeWithChromium("getting in and watching, in Chromium", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();

  it("copies an invite link that a friend opens, follows it in the address bar, and survives reload and Back", async () => {
    const host = await Tab.open(browser(), server.url, {
      ...SMALL,
      // Plain HTTP on a LAN has no Clipboard API.
      prepare: (page) => page.addInitScript("delete Navigator.prototype.clipboard"),
    });
    await host.type("m", "3", "Enter", "Enter");
    const id = await host.gameId();
    await until(() => pathOf(host) === `/join/${id}`);
    await host.glimpse("Link copied", () => host.type("c"));

    const notepad = await browser().newPage();
    await notepad.setContent("<input>");
    await notepad.press("input", "ControlOrMeta+v");
    const link = await notepad.inputValue("input");
    expect(link).to.equal(`${server.url}/join/${id}`);

    const guest = await Tab.open(browser(), link, SMALL);
    await guest.waitFor("Type two letters");
    await host.glimpse("JB joined!", () => guest.type("j", "b"));
    await host.type("Enter");
    const world = await server.calmFromStart(id);
    await guest.waitFor("Lives 5");
    Object.assign(world.players[1]!, { lives: 2, score: 75 });
    await guest.page.reload();
    await guest.waitFor(/Lives 2 +Level 1 +Score 75/);

    await host.page.goBack();
    await host.waitFor("Start a New Game");
    expect(pathOf(host)).to.equal("/");
    await until(() => server.room(id).match.seats[0]!.presence === "left");
    expect([...host.errors, ...guest.errors]).to.deep.equal([]);
  });

  it("drops into Quick Play, which another finds in the list, watches and joins", async () => {
    const player = await Tab.open(browser(), server.url, SMALL);
    await player.type("i", "j", "b", "q");
    const id = await player.gameId();
    server.calm(id).players[0]!.score = 90_000;
    await player.waitFor(/b1♥\d.*b2♥\d|b2♥\d.*b1♥\d/);

    const spectator = await Tab.open(browser(), server.url, SMALL);
    await spectator.type("w");
    await spectator.click(id);
    await spectator.waitFor("Watching JB");
    await until(() => pathOf(spectator) === `/watch/${id}`);
    await player.waitFor(/1 watching|☺1/);
    await spectator.type("Tab");
    await spectator.waitFor("Watching b1");
    await spectator.type("j", "Enter");
    await player.waitFor("AA♥5");
    await until(() => pathOf(spectator) === `/join/${id}`);
    expect([...player.errors, ...spectator.errors]).to.deep.equal([]);
  });
});
