import { expect } from "chai";
import type { Field } from "../../shared/games/snake/world.ts";
import { snakeAt } from "../../shared/games/snake/world.ts";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import { people } from "../../shared/match/match.ts";
import { chromiumForSuite, describeWithChromium } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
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

  it("turns once for a slanting swipe in Snake, with no rings over the field", async () => {
    const phone = await Phone.open(browser(), `${server.url}/play/snake`, 844, 340);
    await phone.tap("Keep AA");
    const [, id] = /Game (\w{6})/.exec(await phone.tab.waitFor("Swipe to turn"))!;
    expect(await phone.tab.page.locator(".stick:visible").count()).to.equal(0);
    const { match } = server.room(id!);
    const keys = () => snakeAt(match.world as Field, people(match)[0]!.id)!.keys;
    // It starts where the left ring's right half would be, and goes left.
    await phone.touch("touchStart", { x: 165, y: 230 });
    for (const step of [1, 2, 3, 4]) await phone.touch("touchMove", { x: 165 - 11 * step, y: 230 - 5.6 * step });
    await until(() => keys().move !== NONE);
    expect(keys()).to.eql({ move: Heading.left, fire: NONE });
  });

  it("gives a right thumb that is already down the Fire stick", async () => {
    const host = new Person(server.url, known());
    host.press("m", "3", "Enter");
    const id = await host.gameId();
    const phone = await Phone.open(browser(), `${server.url}/join/${id}`, 844, 340);
    await phone.tap("Keep AA");
    await phone.tab.waitFor("2 of 3");
    await phone.touch("touchStart", { x: 835, y: 100 });
    host.press("Enter");
    const player = (await server.calmFromStart(id)).players[1]!;
    await phone.tab.page.locator(".stick.fire").waitFor();
    await phone.touch("touchMove", { x: 790, y: 100 });
    await until(() => player.input.fire === Heading.left);
    expect(player.input.move).to.equal(NONE);
  });
});
