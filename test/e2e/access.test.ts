import { expect } from "chai";
import { PALETTES } from "../../client/screen/appearance.ts";
import { Colour } from "../../client/screen/palette.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { TestServer } from "../support/server.ts";

const size = { width: 800, height: 480 };
const [A, Y, START, DOWN] = [0, 3, 9, 13];

const pad = (down: number[], axes = [0, 0, 0, 0]) => ({
  axes,
  buttons: Array.from({ length: 17 }, (_, index) => ({ pressed: down.includes(index) })),
});

/** The page reads one state of a simulated gamepad in each frame, so no button is held long enough to repeat. The last stays. */
function workGamepad({ page }: Tab, ...states: ReturnType<typeof pad>[]): Promise<unknown> {
  return page.evaluate(`new Promise((read) => {
    const states = ${JSON.stringify(states)};
    navigator.getGamepads = () => [null, states.length > 1 ? states.shift() : (read(), states[0])];
    dispatchEvent(new Event("gamepadconnected"));
  })`);
}

describeWithChromium("other ways to play in Chromium", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();
  let tab: Tab;
  beforeEach(async () => {
    tab = await Tab.open(browser(), server.url, { size });
    await tab.waitFor("Start a New Game");
  });
  afterEach(() => {
    expect(tab.errors).to.deep.equal([]);
  });

  it("starts, plays, pauses and leaves with a gamepad", async () => {
    const press = (button: number) => workGamepad(tab, pad([button]), pad([]));
    const focusOn = (label: string) => tab.page.locator(`.xterm-bg-${Colour.magenta}`, { hasText: label }).waitFor();
    await press(A);
    const player = server.calm(await tab.gameId()).players[0]!;
    await workGamepad(tab, pad([], [-1, 0.1, 0.7, 0.7]));
    await until(() => player.input.move === Heading.left && player.input.fire === Heading.downRight);
    await workGamepad(tab, pad([DOWN, Y]));
    await until(() => player.input.move === Heading.down && player.input.fire === Heading.up);
    expect(await tab.page.locator(".stick:visible").count()).to.equal(0);

    await press(START);
    await tab.waitFor("Paused");
    for (const label of ["Resume", "Help", "Radar", "Mute", "Copy link"]) {
      await focusOn(label);
      await press(DOWN);
    }
    await focusOn("Leave the game");
    await press(A);
    await tab.waitFor("Start a New Game");
  });

  it("works the menus and reads the results through the accessibility tree", async () => {
    const { page } = tab;
    const button = (name: string) => page.getByRole("button", { name, exact: true });
    await button("Options").dispatchEvent("click");
    await page.getByRole("heading", { name: "Options" }).waitFor();
    await button("Volume: 6. Next").press("Enter");
    await button("Volume: 7. Next").and(page.locator(":focus")).waitFor();
    await button("Back").press("Space");
    await button("Start a New Game").press("Enter");

    const id = await tab.gameId();
    server.calm(id).players[0]!.score = 4321;
    await page.getByRole("heading", { name: "Playing" }).waitFor();
    const changes = await page.locator(".accessibility-tree").evaluate(async (tree) => {
      let count = 0;
      const everything = { subtree: true, childList: true, characterData: true, attributes: true };
      new MutationObserver(() => count++).observe(tree, everything);
      for (let frame = 0; frame < 40; frame++) await new Promise(requestAnimationFrame);
      return count;
    });
    expect(changes).to.equal(0);

    server.endGame(id);
    await page
      .getByRole("status")
      .getByText(/GAME OVER\s+Score 4321/)
      .waitFor();
    expect(await page.getByRole("main").last().ariaSnapshot()).to.match(/paragraph: Score 4321[\s\S]*button "Title"/);
  });

  it("shows the palette, scanlines and text size that are chosen, after a reload too", async () => {
    await tab.page.setViewportSize({ width: 1280, height: 720 });
    await tab.type("o", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight");
    const hex = PALETTES.amber[Colour.blue]!;
    const amber = `rgb(${[1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)).join(", ")})`;
    const expectLook = async () => {
      await tab.waitFor((text) => text.indexOf("\n") === 53);
      await tab.page.locator("main.scanlines").waitFor();
      // In one step, since the demo's rows are replaced at every frame.
      const background = (selector: string) =>
        getComputedStyle(document.querySelector(selector) ?? document.body).backgroundColor;
      await until(async () => (await tab.page.evaluate(background, `.xterm-bg-${Colour.blue}`)) === amber);
    };
    await expectLook();
    await tab.page.reload();
    await expectLook();
  });
});
