import { expect } from "chai";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import { chromiumForSuite, describeWithChromium } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
import { PHONE_FLAG, Phone } from "../support/phone.ts";
import { TestServer } from "../support/server.ts";

describeWithChromium("a phone", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite(PHONE_FLAG);

  for (const [width, height] of [
    [390, 844],
    [844, 390],
  ] as const) {
    it(`enters initials and an ID, plays with two thumbs and leaves, at ${width} by ${height}`, async () => {
      const host = new Person(server.url, known());
      host.press("m", "Enter");
      const id = await host.gameId();
      const phone = await Phone.open(browser(), server.url, width, height);
      const { tab } = phone;
      await phone.tap("Initials");
      await tab.waitFor("Keep AA");
      await phone.tap(" Z ", " 7 ", "Join Multiplayer");
      await tab.waitFor("game ID");
      await phone.tap(" X ", " ← ", ...[...id].map((character) => ` ${character} `), " Join ");
      const player = (await server.calmFromStart(id)).players[1]!;
      await host.sees("Z7♥5");

      await tab.page.locator(".stick.fire").waitFor();
      const [left, right] = [0.3, 0.7].map((share) => ({ x: width * share, y: height * 0.4 }));
      await phone.touch("touchStart", left!, right!);
      await phone.touch("touchMove", { ...left!, x: left!.x - 40 }, { x: right!.x + 30, y: right!.y - 30 });
      await until(() => player.input.move === Heading.left && player.input.fire === Heading.upRight);
      await phone.touch("touchEnd");
      await until(() => player.input.move === NONE && player.input.fire === NONE);

      await phone.tap("Menu", "Radar");
      await tab.waitFor("═ Radar ═");
      await phone.tap("Menu", "Help");
      await tab.waitFor("Left thumb");
      await phone.tap("Back");
      await tab.waitFor((text) => !text.includes("Left thumb"));
      await phone.tap("Menu", "Leave the game");
      await tab.waitFor("Start a New Game");
      await tab.page.locator(".stick.fire").waitFor({ state: "hidden" });

      const page = await tab.page.evaluate(() => [
        scrollX,
        scrollY,
        visualViewport?.scale,
        document.activeElement?.tagName,
      ]);
      expect(page).to.deep.equal([0, 0, 1, "BODY"]);
      expect(tab.errors).to.deep.equal([]);
    });
  }

  it("roams as a spectator by dragging, and can be added to the home screen", async () => {
    const phone = await Phone.open(browser(), `${server.url}/watch`, 390, 844);
    await phone.tab.waitFor("Watching b");
    await phone.touch("touchStart", { x: 200, y: 400 });
    await phone.touch("touchMove", { x: 260, y: 400 });
    await phone.tab.waitFor((text) => /Watching(?! b)/.test(text) && !text.includes("Watching b"));

    const devTools = await phone.tab.page.context().newCDPSession(phone.tab.page);
    const { errors, data } = await devTools.send("Page.getAppManifest");
    expect(errors).to.deep.equal([]);
    const manifest: { display: string; icons: { src: string }[] } = JSON.parse(data!);
    expect(manifest.display).to.equal("fullscreen");
    for (const { src } of manifest.icons) {
      expect((await fetch(new URL(src, server.url))).headers.get("content-type")).to.equal("image/png");
    }
  });
});
