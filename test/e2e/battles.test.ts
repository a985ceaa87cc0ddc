import { expect } from "chai";
import { padsOf } from "../../shared/games/snipes/modes/deathmatch.ts";
import { queenOfSide } from "../../shared/games/snipes/modes/hive-war.ts";
import { spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { HIVE_WAR } from "../../shared/games/snipes/rules/tuning.ts";
import { inRoom, roomOf } from "../../shared/grid/maze.ts";
import { chromiumForSuite, describeWithChromium, Tab } from "../support/browser.ts";
import { until } from "../support/eventually.ts";
import { Person } from "../support/headless.ts";
import { hold } from "../support/play.ts";
import { TestServer } from "../support/server.ts";

const SMALL = { size: { width: 640, height: 384 } };

describeWithChromium("battles in Chromium", () => {
  const server = TestServer.forEachTest();
  const browser = chromiumForSuite();

  it("goes into a Deathmatch at /play/deathmatch, where a key shoots a rival", async () => {
    const tab = await Tab.open(browser(), `${server.url}/play/deathmatch`, SMALL);
    await tab.waitFor("Keep AA");
    await tab.type("j", "b");
    const id = /Game (\w{6})/.exec(await tab.waitFor(/\d:\d\d +Score/))![1]!;
    const world = server.world(id);
    // The bots stand still, and one of them in the line of fire.
    for (const seat of server.room(id).match.seats) if (seat.bot) seat.presence = "away";
    const room = roomOf(world.maze, padsOf(world.maze)[0]!.cell);
    for (const player of world.players) hold(world, {}, player.seat);
    for (const seat of [0, 1]) spawnAt(world, world.players[seat]!, inRoom(world.maze, room, 2 + 8 * seat, 1));
    Object.assign(world.players[0]!, { shieldUntil: 2 ** 30 });
    for (const hive of world.hives) hive.releasesAt = 2 ** 30;
    await tab.page.keyboard.down("d");
    await until(() => world.players[0]!.victims[1]! > 0);
    await tab.waitFor(/JB +\d:\d\d +Score -?\d/);
    expect(tab.errors).to.eql([]);
  });

  it("hosts a Hive War, in which friends choose one side and beat the bots before a spectator", async () => {
    const host = await Tab.open(browser(), server.url, SMALL);
    await host.type("i", "j", "b", "m", "ArrowDown", "ArrowLeft");
    await host.waitFor("Hive War");
    await host.type("Enter");
    const id = await host.gameId();
    const guest = new Person(server.url, { path: `/join/${id}`, saved: { initials: "KL" } });
    await host.waitFor(/Diamonds +JB.*\n.*Clubs +KL/);
    await host.type("Tab");
    await guest.sees(/Clubs +KL +JB[\s\S]*Bots will even the sides/);
    await host.type("Enter");
    await host.waitFor(/♣ Clubs +[45]:\d\d +Hives/);
    const spectator = new Person(server.url, { path: `/watch/${id}` });
    const world = server.world(id);
    queenOfSide(world, 0)!.hits = HIVE_WAR.queenHits - 1;
    await spectator.sees(/♣ Clubs lead[\s\S]*L Action/);
    world.tick = HIVE_WAR.ticks;
    await host.waitFor(/Clubs win![\s\S]*Wins: +(JB 1 +KL|KL 1 +JB) 1/);
    await spectator.sees("Clubs win!");
    expect(host.errors).to.eql([]);
  });
});
