import { expect } from "chai";
import { fit } from "../../client/browser/fit.ts";
import { eventually, eventuallyShows, SPARINGLY_MS, until, type Wanted } from "../support/eventually.ts";
import { type Driver, OTHER_BROWSERS } from "../support/other-browsers.ts";
import { expectCrisp, seamlessMaze } from "../support/pixels.ts";
import { TestServer } from "../support/server.ts";

/** Each item of the title, and what shows once it is clicked. */
const ITEMS = {
  "Start Multiplayer": "Number of players",
  "Join Multiplayer": "game ID",
  "Watch a Game": "Television",
  "High Scores": "This week",
  "More Games": "Deathmatch",
  Options: "Palette",
  Initials: "two letters",
  "Quick Play": "two letters",
  "Start a New Game": "Hives 5/5",
  "Daily Challenge": ", daily",
  Exit: "Thank you",
};

const textIn = (driver: Driver) =>
  driver.evaluate<string>(
    `Array.from(document.querySelectorAll(".xterm-rows > div"), (row) => row.textContent).join("\\n").replaceAll("\\u00a0", " ")`,
  );

/** The place is worked out from the window, and not from the page's own idea of where its screen is. */
async function click(driver: Driver, label: string, cssScale: number): Promise<void> {
  const rows = (await eventuallyShows(() => textIn(driver), label, SPARINGLY_MS)).split("\n");
  const row = rows.findIndex((text) => text.includes(label));
  await driver.click(8 * cssScale * (rows[row]!.indexOf(label) + 2), 16 * cssScale * (row + 0.5));
}

for (const [name, { launch, describe }] of Object.entries(OTHER_BROWSERS)) {
  for (const ratio of [1, 2]) {
    describe(`${name} at a pixel ratio of ${ratio}`, () => {
      const server = TestServer.forEachTest();
      let driver: Driver;
      before(async () => {
        driver = await launch(ratio);
      });
      after(() => driver?.close());

      it("answers a click on every item of the title, and plays in crisp pixels", async () => {
        const sees = (wanted: Wanted) => eventuallyShows(() => textIn(driver), wanted, SPARINGLY_MS);
        await driver.open(`${server.url}/unifont-license.txt`);
        // The title's demo would only take the processor from the other tests.
        await driver.evaluate(`localStorage.setItem("nsnipes", '{"isCalm":true}')`);
        await driver.open(`${server.url}/?renderer=dom`);
        expect(await driver.evaluate("devicePixelRatio")).to.equal(ratio);
        const [width, height] = await driver.evaluate<number[]>("[innerWidth, innerHeight]");
        const { scale } = fit(width! * ratio, height! * ratio, ratio);
        for (const [label, words] of Object.entries(ITEMS)) {
          await click(driver, label, scale / ratio);
          await sees(words);
          if (label !== "Exit") await driver.press("Escape");
        }

        await driver.open(server.url);
        await until(() => driver.evaluate(`!document.querySelector("#trouble")`));
        await driver.press("s");
        const path = await eventually(
          () => driver.evaluate<string>("location.pathname"),
          (path) => path !== "/",
          "a game",
        );
        const player = (await server.calmFromStart(path.slice("/join/".length))).players[0]!;
        // In Firefox this would open Quick Find, which takes the keys that follow.
        await driver.press("/");
        await until(async () => player.levelStats.shots > 0 || void (await driver.press("d")));
        expectCrisp(await seamlessMaze(() => driver.screenshot(), scale), scale, name === "WebKit" ? 0.002 : 0);
      });
    });
  }
}
