import { expect } from "chai";
import { standingAt } from "../../shared/games/classic/player.ts";
import type { World } from "../../shared/games/classic/world.ts";
import { spawn } from "../../shared/games/maze/rewind.ts";
import { inRoom } from "../../shared/grid/maze.ts";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { Person } from "../support/headless.ts";
import { TestServer } from "../support/server.ts";

const SMALL = { size: { width: 640, height: 400 } };

describeWithChromium("Classic in Chromium", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();

  it("plays two players through a kill, a reload and a win to a rematch, with a spectator", async () => {
    const host = await Tab.open(browser(), server.url, SMALL);
    await host.type("i", "j", "b", "g", "c", "2", "b", "ArrowDown", "ArrowRight", "Enter");
    const id = /Game ID: (\w{6})/.exec(await host.waitFor("Classic B2, Versus"))![1]!;
    const guest = await Tab.open(browser(), `${server.url}/join/${id}`, SMALL);
    await guest.waitFor("Keep AA");
    await guest.type("Enter");
    await until(() => server.world(id));
    const world = server.world(id) as unknown as World;
    for (const hive of world.hives) hive.triesAt = Number.POSITIVE_INFINITY;
    world.snipes = [];
    world.shots = [];
    world.occupants.fill(0);
    await host.waitFor((text) => text.includes("Hives 3/3") && text.split("\n")[0]!.length === 40);
    expect(await host.rows()).to.have.length(25);

    for (const player of world.players) spawn(world, player, standingAt(inRoom(world.maze, 0, 1 + 4 * player.seat, 1)));
    await host.waitFor(/(ôô|OO) {2}AA/);
    await host.type("d");
    await host.waitFor("Score 100");
    await guest.page.reload();
    await guest.waitFor("Lives 4");
    await guest.type("v");
    await guest.waitFor("Snipes 0 alive");

    const spectator = new Person(server.url, { path: `/watch/${id}` });
    await spectator.sees("Skill B2");
    world.hives = [];
    for (const tab of [host, guest]) await tab.waitFor("JB wins!");
    await spectator.sees("JB wins!");
    await host.type("r");
    await guest.type("r");
    await guest.waitFor(/Lives 5[\s\S]*Hives 3\/3/);
    expect([...host.errors, ...guest.errors]).to.deep.equal([]);
  });
});
