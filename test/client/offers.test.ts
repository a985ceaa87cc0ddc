import { expect } from "chai";
import { HeldKeys } from "../../client/controls/held-keys.ts";
import { PRESETS } from "../../client/controls/keymap.ts";
import { CLIENT_GAMES } from "../../client/games/index.ts";
import { IDLE } from "../../shared/protocol/input.ts";
import { known, Person, type Setup } from "../support/headless.ts";
import { hosting, QUICK, TestServer } from "../support/server.ts";

describe("what a screen offers", () => {
  const server = TestServer.forEachTest();

  function onPhone(setup: Setup): Person {
    const person = new Person(server.url, setup);
    person.screen.device = "touch";
    return person;
  }

  async function openMenu(person: Person): Promise<string> {
    await person.click("Menu");
    return person.sees("Leave the game");
  }

  it("is no seat to a removed player, even after a reload, though others and other games have one", async () => {
    const host = await server.open(hosting({ capacity: 4 }));
    const guest = new Person(server.url, { path: `/join/${host.id}`, saved: { initials: "JB" } });
    await guest.sees("2 of 4");
    host.send("remove", 1);
    await guest.sees("The host removed you");
    guest.press("w");
    expect(await guest.sees("1 watching")).not.to.contain("Join in");
    const reloaded = new Person(server.url, { path: `/watch/${host.id}`, platform: guest.platform });
    expect(await reloaded.sees("2 watching")).not.to.contain("Join in");

    await new Person(server.url, { path: `/watch/${host.id}` }).sees("J Join in");
    guest.app.open(`/watch/${(await server.open(QUICK)).id}`);
    await guest.sees("J Join in");
  });

  it("is no bot for a duel that is full", async () => {
    const person = new Person(server.url, known());
    person.press("g", "s", "Enter");
    await person.sees("Add a bot");
    person.press("b");
    expect(await person.sees("2 of 2")).not.to.match(/Add a bot|Bots are/);
  });

  it("is no radar in Snake, whose scores stand clear of the Menu button", async () => {
    const person = onPhone({ ...known(), path: "/play/snake", cols: 105, rows: 24 });
    expect(await person.sees("Menu")).to.match(/Menu ║\n.*╝\n.*═ Score ═+╗\n/);
    expect(await openMenu(person)).not.to.contain("Radar");
  });

  it("names what a switch in the menu will do next, under Classic's whole status bar", async () => {
    const person = onPhone({ path: "/play/classic" });
    expect((await person.sees("Menu")).split("\n")[2]).to.match(/^ +Game \w{6} +$/);
    await openMenu(person);
    await person.click("Mute");
    expect(await openMenu(person)).to.contain("Unmute");
    await person.click("Widen");
    expect(await openMenu(person)).to.contain("Narrow");
  });

  it("is a keypad for Classic's skill, to someone with no keyboard", async () => {
    const person = onPhone({ cols: 40, rows: 28 });
    person.press("g", "c");
    await person.click(" M ");
    await person.text();
    person.screen.buttons.find(({ label }) => label === "5")!.press();
    expect(await person.sees("Electric walls")).to.match(/═ Classic ═[\s\S]*M5[\s\S]*Back[\s\S]*╚═{30}/);
  });

  it("is running by a stick only where the game has it", () => {
    const runs = Object.entries(CLIENT_GAMES).map(([game, { controls }]) => {
      const keys = new HeldKeys({ reportsReleases: true, now: () => 0 }, PRESETS.Standard, controls);
      keys.sticks = { ...IDLE, run: true };
      return [game, keys.controls.run === true];
    });
    expect(Object.fromEntries(runs)).to.deep.equal({ snipes: false, snake: false, classic: true });
  });

  it("is Classic's own screen to someone who joins it from television", async () => {
    const host = await server.open(hosting({ game: "classic", capacity: 3 }));
    host.send("list", true);
    host.send("start");
    const person = new Person(server.url, { ...known("JB"), path: "/watch" });
    await person.sees("J Join next round");
    person.press("j");
    await person.sees(/You play in the next round|Up next/);
    expect(person.app.screenRequest.grid).to.equal(undefined);
    server.endGame(host.id);
    await person.sees("═ Results ═");
    host.send("ready");
    await person.sees(/^ {21}JB {2}Skill A1/);
  });

  it("describes each of the other games at once", async () => {
    const person = new Person(server.url, { cols: 40, rows: 20 });
    person.press("g");
    await person.sees(/Snake.*\n.*do not crash\.[\s\S]*Classic.*\n.*from A1 to Z9\./);
  });

  it("names the other games in the list to watch, with no heading cut short", async () => {
    await server.open({ to: "quick", game: "snake" });
    const person = new Person(server.url, { cols: 40, rows: 20 });
    person.press("w");
    await person.sees(/║ Game +Players +Level +Score +☺ ║\n║ \w{6} AA.* Snake +\d+ +0 ║/);
  });

  it("labels a small snake without hiding it, and counts down over the field", async () => {
    const now = performance.now();
    const person = new Person(server.url, { ...known(), cols: 80, rows: 20, platform: { now: () => now } });
    person.press("g", "s", "Enter");
    await person.sees("Add a bot");
    person.press("b", "Enter");
    const rows = (await person.sees("You")).split("\n");
    // The field starts at row 5 and column 8, and the snake lies on its row 7.
    expect(rows[8]!.slice(11, 16)).to.equal(" ▀▀▀ ");
    expect(rows[7]).to.contain("You");
    expect(rows[6]!.search(/\d/)).to.equal(28);
  });
});
