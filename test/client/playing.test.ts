import { expect } from "chai";
import { Colour } from "../../client/screen/palette.ts";
import { bgOf, fgOf } from "../../client/screen/screen.ts";
import { addSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { shifted } from "../../shared/grid/grid.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { until } from "../support/eventually.ts";
import { Person, type Setup } from "../support/headless.ts";
import { hosting, TestServer } from "../support/server.ts";

describe("playing", () => {
  const server = TestServer.forEachTest();

  async function solo(setup: Setup = {}) {
    const person = new Person(server.url, setup);
    person.press("s");
    const id = await person.gameId();
    const world = server.world(id);
    return { person, id, world, player: world.players[0]! };
  }

  it("opens with a wipe, and then the player stands in the centre under the status bar", async () => {
    const { person } = await solo();
    const rows = (await person.sees((text) => !text.includes("*"))).split("\n");
    expect(rows[0]).to.match(/^ Hives 5\/5 {2}Snipes 100\/100 {2}Lives 5 {2}Level 1 {2}Score 0 /);
    expect(rows[1])
      .to.match(/Hive [↑↗→↘↓↙←↖]/)
      .and.to.contain("Arrows move");
    expect(rows[14]!.slice(39, 41)).to.equal("AA");
    expect([...person.screen.cells.slice(0, 160)].map(bgOf)).to.deep.equal(new Array(160).fill(Colour.blue));
    expect(fgOf(person.screen.cells[1]!)).to.equal(Colour.white);
  });

  it("shortens the status bar in a narrow window", async () => {
    const { person } = await solo({ cols: 40, rows: 20, saved: { hasPlayed: true } });
    expect((await person.text()).split("\n")[0]).to.match(/Hives 5\/5 +Snipes 100\/100 +♥5 +L1 +0/);
  });

  it("takes a step for the shortest tap", async () => {
    const { person, world, player } = await solo();
    world.maze.walls.fill(0);
    const start = player.body.cell;
    person.down("End", { code: "Numpad1" });
    person.up("End", "Numpad1");
    await until(() => player.body.cell === shifted(world.maze, start, -1, 1));
  });

  it("keeps a held key held for longer than the server waits", async () => {
    const { person, world, player } = await solo();
    person.down("d");
    await person.sees(() => player.input.tick > 30);
    expect(player.input.fire).to.equal(Heading.right);
    expect(world.bullets.length).to.be.above(0);
  });

  it("tells the lives left after a death", async () => {
    const { person, world, player } = await solo();
    player.since = -100;
    addSnipe(world, { kind: 0, cell: player.body.cell, heading: Heading.up, stepsAt: world.tick + 5 });
    expect(await person.sees("4 Lives Left")).to.contain("Lives 4");
  });

  it("pauses on P and for help", async () => {
    const { person, id } = await solo();
    const phaseIs = (phase: string) => until(() => server.room(id).match.phase === phase);
    person.press("?");
    await person.sees("Q W E");
    await phaseIs("paused");
    person.press(" ", "p");
    await person.sees("Paused");
    person.press("P");
    await phaseIs("playing");
  });

  it("returns to the title on Esc, which ends the room", async () => {
    const { person, id } = await solo();
    person.press("Escape");
    await person.sees("Start a New Game");
    await until(() => !server.room(id));
  });

  it("holds GAME OVER against keys from the fight, until any fresh key", async () => {
    let skipped = 0;
    let frozenAt: number | undefined;
    const { person, id } = await solo({ platform: { now: () => frozenAt ?? performance.now() + skipped } });
    person.down("e");
    frozenAt = performance.now();
    await person.text();
    server.endGame(id);
    await person.sees("Lives 0");
    for (let mashes = 0; mashes < 20; mashes++) {
      frozenAt += 200;
      person.press("s", "x");
    }
    await person.sees("Any key");
    frozenAt += 600;
    person.down("e", { repeat: true });
    await person.sees("GAME OVER");
    [skipped, frozenAt] = [5000, undefined];
    person.press("s");
    person.down("e", { repeat: true });
    await person.sees("Start a New Game");
  });

  it("ranks the players by score in the results, and plays a rematch", async () => {
    const rival = await server.open(hosting(), "JB");
    const person = new Person(server.url, { path: `/join/${rival.id}`, saved: { initials: "CC" } });
    await person.sees("JB♥5");
    Object.assign(server.world(rival.id).players[1]!, { score: 1025, kills: 21, hives: 1 });
    server.endGame(rival.id);
    await person.sees(/Score +Kills +Hives[\s\S]*1\. CC +1025 +21 +1[\s\S]*2\. JB +0/);
    person.press("r");
    await person.sees("Waiting for the others");
    rival.send("ready");
    expect(await person.sees("Lives 5"))
      .to.contain(`Game ${rival.id}`)
      .and.to.contain("Score 0");
  });

  it("watches the others once out of lives", async () => {
    const rival = await server.open(hosting(), "JB");
    const person = new Person(server.url, { path: `/join/${rival.id}`, saved: { initials: "CC" } });
    await person.sees("JB♥5");
    Object.assign(server.world(rival.id).players[1]!, { lives: 0, onMaze: false });
    await person.sees("Watching JB");
  });
});
