import { expect } from "chai";
import { Heading } from "../../shared/grid/heading.ts";
import { chromiumForSuite, describeWithChromium } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { PHONE_FLAG, Phone } from "../support/phone.ts";
import { TestServer } from "../support/server.ts";

describeWithChromium("the other games on a phone", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite(PHONE_FLAG);

  it("runs in Classic while the left thumb is dragged far and the right one is up", async () => {
    const phone = await Phone.open(browser(), `${server.url}/play/classic`, 390, 844);
    const [, id] = /Game (\w{6})/.exec(await phone.tab.waitFor("far to run"))!;
    const { width, height } = await phone.tab.page
      .locator(".xterm-screen")
      .evaluate((grid) => grid.getBoundingClientRect().toJSON());
    expect(height).to.be.closeTo(width, 1);

    const player = server.world(id!).players[0]!;
    const left = (dragged: number) => ({ x: 150 - dragged, y: 560 });
    await phone.touch("touchStart", left(0));
    await phone.touch("touchMove", left(50));
    await until(() => player.input.move === Heading.left);
    expect(player.input.run).not.to.equal(true);
    await phone.touch("touchMove", left(100));
    await until(() => player.input.run === true);
    await phone.touch("touchStart", left(100), { x: 300, y: 560 });
    await phone.touch("touchMove", left(100), { x: 300, y: 520 });
    await until(() => player.input.fire === Heading.up && !player.input.run);
  });

  it("names both sticks for turning in Snake", async () => {
    const phone = await Phone.open(browser(), `${server.url}/play/snake`, 844, 390);
    const { tab } = phone;
    await phone.tap("Keep AA");
    await tab.page.locator(".stick.fire").waitFor();
    expect(await tab.page.locator(".stick").allTextContents()).to.deep.equal(["Turn", "Turn"]);
  });
});
