import { expect } from "chai";
import { TICK_RATE, type World } from "../../shared/games/snake/world.ts";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { Person } from "../support/headless.ts";
import { TestServer } from "../support/server.ts";

const SMALL = { size: { width: 640, height: 384 } };

describeWithChromium("Snake in Chromium", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();

  /** Draws a round's countdown out, so that no snake moves before the test is ready. */
  async function heldAtStart(id: string, round: number): Promise<World> {
    const { match } = server.room(id);
    await until(() => match.round === round);
    return Object.assign(match.world as World, { startsAt: 60 * TICK_RATE });
  }

  it("plays a duel to a rematch, with a spectator", async () => {
    const host = await Tab.open(browser(), server.url, SMALL);
    await host.type("i", "j", "b", "g", "s", "Enter");
    const id = /Game ID: (\w{6})/.exec(await host.waitFor("Waiting for an opponent"))![1]!;
    const guest = await Tab.open(browser(), `${server.url}/join/${id}`, SMALL);
    await guest.waitFor("Keep AA");
    await guest.type("Enter");
    await guest.waitFor("Enter Ready");
    const spectator = new Person(server.url, { path: `/watch/${id}` });
    await guest.type("Enter");
    await host.waitFor("Waiting for JB to be ready");
    const [duel] = await Promise.all([heldAtStart(id, 1), host.type("Enter")]);

    await host.waitFor(/Score 0[\s\S]*AA 0/);
    await host.type("w");
    await host.waitFor("▲▲");
    duel.startsAt = duel.tick;
    for (const tab of [host, guest]) await tab.waitFor("AA wins!");
    await spectator.sees("AA wins!");
    await Promise.all([heldAtStart(id, 2), host.type("r"), guest.type("r")]);
    await guest.waitFor((text) => !text.includes("wins") && text.includes("You"));
    expect(server.room(id).match.round).to.equal(2);
    expect([...host.errors, ...guest.errors]).to.deep.equal([]);
  });

  it("explains turning in its help, and neither firing nor a radar", async () => {
    const tab = await Tab.open(browser(), `${server.url}/play/snake`, SMALL);
    await tab.waitFor("Keep AA");
    await tab.type("Enter");
    await tab.waitFor(/b1 \d+/);
    await tab.type("?");
    const help = await tab.waitFor(/Turn +Turn/);
    expect(help).not.to.match(/fire|radar/i);
  });

  it("goes straight into the arena at /play/snake, and records the score on its own table", async () => {
    const tab = await Tab.open(browser(), `${server.url}/play/snake`, SMALL);
    await tab.waitFor("Keep AA");
    await tab.type("Enter");
    const id = /Game (\w{6})/.exec(await tab.waitFor(/b1 \d+/))![1]!;
    (server.room(id).match.world as World).snakes[0]!.fruit = 30;
    await tab.waitFor(/Score 3\d0/);
    await tab.type("Escape");
    await until(async () => (await (await fetch(`${server.url}/api/scores?game=snake`)).json()).scores.length > 0);
    await tab.type("h");
    expect(await tab.waitFor(/AA +3\d0/)).to.contain("High Scores: Snake");
  });
});
