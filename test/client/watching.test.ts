import { expect } from "chai";
import { addSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { SnipeKind } from "../../shared/games/snipes/rules/world.ts";
import { Clock } from "../support/clock.ts";
import { until } from "../support/eventually.ts";
import { Person } from "../support/headless.ts";
import { hosting, QUICK, TestServer } from "../support/server.ts";

describe("watching", () => {
  const server = TestServer.forEachTest();

  /** AA and JB play a listed game with one seat free, and JB leads. */
  async function game() {
    const host = await server.open(hosting({ capacity: 3 }), "AA");
    const guest = await server.open({ to: "join", id: host.id }, "JB");
    host.send("list", true);
    host.send("start");
    await until(() => host.state.phase === "playing");
    const world = server.calm(host.id);
    world.players[1]!.score = 750;
    await until(() => host.game.standings(host.frame()!.snapshot)[1]!.score === 750);
    const rematch = async () => {
      await until(() => host.state.phase === "results");
      for (const session of [host, guest]) session.send("ready");
    };
    return { id: host.id, host, guest, world, rematch };
  }

  it("lists the public games live on W, and opens the chosen one", async () => {
    const clock = new Clock();
    const person = new Person(server.url, { platform: { now: clock.now } });
    person.press("w");
    await person.sees("No public game is on.");
    const { id } = await game();
    await server.open({ to: "watch", id });
    clock.skip(2000);
    await person.sees(new RegExp(`${id} +AA JB +1 +750 +1`));
    person.press("ArrowDown", "Enter");
    await person.sees(`Watching JB  Game ${id}`);
  });

  it("takes the ID of an unlisted game, whose player sees how many watch", async () => {
    const [player, person] = [new Person(server.url), new Person(server.url)];
    player.press("s");
    person.press("w", ...(await player.gameId()), "Enter");
    expect((await person.sees("Watching AA")).split("\n")[1]).to.contain("Watching");
    await player.sees(/1 watching|☺1/);
  });

  it("cycles with Tab, follows the leader, roams with the arrows and shows the whole maze", async () => {
    const { id, world } = await game();
    const clock = new Clock();
    const person = new Person(server.url, { path: `/watch/${id}`, platform: { now: clock.now } });
    await person.sees(/►JB +♥5 +750[\s\S]* AA +♥5 +0/);
    for (const name of ["AA", "JB", "AA"]) {
      person.press("Tab");
      expect(await person.text()).to.contain(`Watching ${name}`);
    }
    person.press("l");
    expect(await person.text()).to.contain("Watching JB");
    world.players[0]!.score = 1000;
    await person.sees(/AA +♥5 +1000/);
    clock.skip(1500);
    const bearing = (text: string) => /Hive . \d+/.exec(text)![0];
    const before = bearing(await person.sees("Watching AA"));

    person.down("ArrowRight");
    await person.sees((text) => text.includes("Watching the maze") && bearing(text) !== before);
    person.up("ArrowRight");
    person.press("o");
    const overview = await person.sees("O Close up");
    expect(overview.split("\n").slice(2).join("")).to.match(/AA|JB/).and.to.contain("■");
  });

  it("has a feed of kills", async () => {
    const { id, world } = await game();
    const person = new Person(server.url, { path: `/watch/${id}` });
    await person.sees("Watching JB");
    // Past the shield.
    world.tick += 100;
    addSnipe(world, { kind: SnipeKind.a, cell: world.players[0]!.body.cell, heading: 0, stepsAt: world.tick + 5 });
    await person.sees("A snipe got AA");
  });

  it("gives a player who is out of lives the same view and keys", async () => {
    const { id } = await server.open(hosting());
    const person = new Person(server.url, { path: `/join/${id}`, saved: { initials: "JB" } });
    await person.sees("Lives 5");
    Object.assign(server.calm(id).players[1]!, { lives: 0, onMaze: false });
    await person.sees(/Watching AA[\s\S]*►AA[\s\S]*Tab Next/);
    person.press("o");
    expect(await person.text()).to.contain("O Close up");
  });

  it("takes a free seat on J, and the address follows", async () => {
    const { id } = await game();
    let address = "";
    const showAddress = (path: string) => (address = path);
    const person = new Person(server.url, {
      path: `/watch/${id}`,
      saved: { initials: "SS" },
      platform: { showAddress },
    });
    await person.sees("J Join in");
    person.press("j");
    await person.sees((text) => !text.includes("Watching") && text.includes("AA♥5"));
    expect(address).to.equal(`/join/${id}`);
  });

  it("is television at /watch: the demo, a public game, its rematch, and the demo again", async () => {
    const clock = new Clock();
    const television = new Person(server.url, { path: "/watch", platform: { now: clock.now } });
    await server.open(hosting({ capacity: 1 }));
    await television.sees(/Watching b\d +Demo/);
    const { id, host, guest, rematch } = await game();
    clock.skip(2000);
    await television.sees(`Watching JB  Game ${id}`);
    server.endGame(id);
    await rematch();
    await television.sees(new RegExp(`Lives 5 +Level 1 +Score 0[\\s\\S]*Game ${id}`));
    server.endGame(id);
    await television.sees("Results");
    for (const session of [host, guest]) session.leave();
    await television.sees("Demo");
  });

  it("marks bots on the scoreboard", async () => {
    const { id } = await server.open(QUICK);
    await new Person(server.url, { path: `/watch/${id}` }).sees(/b1 bot/);
  });

  it("plays the demo behind a readable menu, and on television, with no server", async () => {
    const relay = await server.relay();
    relay.isDown = true;
    const clock = new Clock();
    clock.stop();
    const person = new Person(relay.url, { platform: { now: clock.now } });
    await person.text();
    clock.skip(3000);
    const frames = new Set<string>();
    for (let i = 0; i < 20; i++) {
      clock.skip(200);
      frames.add(await person.text());
    }
    expect(frames.size).to.be.above(1);
    for (const frame of frames) expect(frame).to.match(/Start a New Game[\s\S]*Quick Play[\s\S]*Watch a Game/);
    person.press("w");
    await person.sees("Cannot reach the server");
    person.press("Enter");
    await person.sees(/Watching b\d +Demo/);
  });
});
