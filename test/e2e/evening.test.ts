import { expect } from "chai";
import type { World as SnakeWorld } from "../../shared/games/snake/world.ts";
import { ticksLeft } from "../../shared/games/snake/world.ts";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { until, type Wanted } from "../support/eventually.ts";
import { TestServer } from "../support/server.ts";

const SMALL = { size: { width: 640, height: 400 } };

describeWithChromium("an evening in Chromium", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();

  it("plays three games on one link, with a latecomer, Back and Forward, a television and one tally", async () => {
    const host = await Tab.open(browser(), server.url, SMALL);
    await host.type("m", "4", "Enter", "m", "o");
    const id = await host.gameId();
    const { match } = server.room(id);
    const television = await Tab.open(browser(), `${server.url}/watch/${id}`, SMALL);
    const guest = await Tab.open(browser(), server.url, SMALL);
    await guest.type("j", ...id, "Enter", "j", "b");
    await host.waitFor("2 of 4 players joined, 1 watching");
    const tabs = [host, guest, television];
    const allSee = (wanted: Wanted) => Promise.all(tabs.map((tab) => tab.waitFor(wanted)));

    // Snipes, which JB wins after going Back and Forward.
    await host.type("Enter");
    Object.assign((await server.calmFromStart(id)).players[1]!, { lives: 2, score: 750 });
    await guest.waitFor("Score 750");
    await guest.page.goBack();
    await guest.waitFor(/Continue/);
    await until(() => match.seats[1]!.presence === "left");
    await guest.page.goForward();
    await guest.waitFor(/Lives 2 +Level 1 +Score 750/);
    server.endGame(id);
    await allSee(/JB wins![\s\S]*Wins: JB 1 +║/);

    // Classic, which MO wins while KT waits through a reload.
    await host.type("n", "ArrowLeft", "Enter");
    await allSee("Next: Classic");
    for (const tab of [host, guest]) await tab.type("r");
    await host.waitFor("Skill");
    await host.type("p");
    const late = await Tab.open(browser(), `${server.url}/join/${id}`, SMALL);
    tabs.push(late);
    await late.waitFor("Type two letters");
    await late.type("k", "t");
    await host.waitFor(/Up next: KT|\+KT/);
    await late.page.reload();
    await late.waitFor(/You play in the next round|Up next {2}/);
    server.world(id).players[0]!.score = 9000;
    await host.type("h", "e", "y");
    await allSee(/MO wins![\s\S]*Wins: MO 1 +JB 1 +║/);

    // The arena, which KT wins on its clock.
    await host.type("n", "ArrowLeft", "Enter");
    await allSee("Next: Snake arena");
    await host.type("Enter");
    await allSee("Length");
    const arena = match.world as SnakeWorld;
    expect(arena.snakes).to.have.length(3);
    arena.snakes[2]!.fruit = 100;
    arena.tick += ticksLeft(arena);
    await allSee(/KT wins![\s\S]*Wins: MO 1 +JB 1 +KT 1 +║/);

    const paths = tabs.map(({ page }) => new URL(page.url()).pathname);
    expect(paths).to.deep.equal(["join", "join", "watch", "join"].map((to) => `/${to}/${id}`));
    expect(tabs.flatMap(({ errors }) => errors)).to.deep.equal([]);
  });
});
