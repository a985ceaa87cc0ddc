import { expect } from "chai";
import { PRESETS } from "../../client/controls/keymap.ts";
import { BRIEFING_MS } from "../../client/scenes/room/briefing.ts";
import { Person, type Setup } from "../support/headless.ts";
import { hosting, TestServer } from "../support/server.ts";

const lastRows = (text: string, count: number) => text.split("\n").slice(-count);

describe("a first game", () => {
  const server = TestServer.forEachTest();

  async function enter(game: string, setup: Setup = {}): Promise<Person> {
    const { id } = await server.open(
      hosting({ game, mode: game === "snake" ? "versus" : "coop", options: game === "snake" ? { arena: 1 } : {} }),
    );
    return new Person(server.url, { ...setup, path: `/join/${id}`, saved: { initials: "JB", ...setup.saved } });
  }

  for (const [game, aim, keys, drag, sticks] of [
    [
      "snipes",
      "Destroy every hive and every snipe.",
      "Arrows move, WASD fire.",
      "Drag to move or fire.",
      "right stick fire.",
    ],
    ["snake", "Eat fruit. Hit nothing else.", "Arrows or WASD turn.", "Swipe to turn.", "or right stick turn."],
    ["classic", "Destroy all hives, snipes, ghosts.", "Arrows move, WASD fire.", "far to run.", "right stick fire."],
  ] as const) {
    it(`of ${game} tells a guest the aim and the keys on the smallest screen, whatever they played before`, async () => {
      const person = await enter(game, { cols: 40, rows: 20, saved: { hasPlayed: true } });
      const [first, second] = lastRows(await person.sees(aim), 2);
      expect(first).to.contain(` ${aim} `);
      expect(second).to.contain(` ${keys} `);
      person.screen.device = "touch";
      await person.sees(drag);
      person.screen.device = "gamepad";
      await person.sees(sticks);
    });
  }

  it("has a title with its keys, and a margin over the banner, in a laptop's window", async () => {
    for (const rows of [20, 21, 22]) {
      const title = await new Person(server.url, { cols: 85, rows, saved: { isCalm: true } }).sees("Arrows to move");
      expect(title.split("\n").findIndex((row) => row.includes("▀"))).to.equal(1);
    }
  });

  it("says both on one row where that fits, and gives the row back", async () => {
    let skipped = 0;
    const person = new Person(server.url, { platform: { now: () => performance.now() + skipped } });
    person.press("s");
    const [row] = lastRows(await person.sees("Destroy every"), 1);
    expect(row).to.contain(" Destroy every hive and every snipe.  Arrows move, WASD fire. ");
    skipped = BRIEFING_MS;
    await person.sees((text) => !text.includes("Destroy every") && !text.includes("Reconnecting"));
  });

  it("of Snake says them over a wall, and never over a row that is in play", async () => {
    for (const [rows, wall] of [
      [24, 23],
      [23, 2],
    ] as const) {
      const text = await (await enter("snake", { rows })).sees("Eat fruit");
      expect(text.split("\n")[wall]).to.contain("Eat fruit");
    }
  });

  it("of Classic tells in Help how to run with no keyboard", async () => {
    const person = await enter("classic");
    await person.sees("Destroy all");
    person.press("?");
    person.screen.device = "touch";
    await person.sees("Drag it far to run, if not firing.");
    person.screen.device = "gamepad";
    await person.sees("Right shoulder: run.");
  });

  it("tells a player who is out of lives why they are watching, and no mere spectator", async () => {
    const person = await enter("snipes", { cols: 48, rows: 52 });
    const id = await person.gameId();
    Object.assign(server.calm(id).players[1]!, { lives: 0, onMaze: false });
    await person.sees(/Watching.*You are out/);
    expect(await new Person(server.url, { path: `/watch/${id}` }).sees("Watching")).not.to.contain("You are out");
  });

  it("keeps the keys in the status bar of a terminal, until the game is over", async () => {
    const person = new Person(server.url, { platform: { reportsReleases: false } });
    person.press("s");
    await person.sees("Arrows move, WASD fire, . or 5 stops, R radar");
    server.endGame(await person.gameId());
    expect(await person.sees("═ GAME OVER ═")).not.to.match(/Arrows|stops|Help/);
  });

  for (const reportsReleases of [true, false]) {
    it(`of Snake has four ways to turn and no way to stop, ${reportsReleases ? "with" : "without"} releases`, async () => {
      const person = await enter("snake", { platform: { reportsReleases } });
      await person.sees("Eat fruit");
      person.press("?");
      const help = await person.sees("═ Help ═");
      expect(help).to.match(/ ↑ +W .*\n.* ← ↓ → +A S D /);
      expect(help).not.to.match(/diagonal|Pad|stops|Q W E/);
    });
  }

  for (const [name, keymap] of Object.entries(PRESETS)) {
    it(`shows the letters in Help as they lie on the keyboard, S included (${name})`, async () => {
      const person = await enter("snipes", { saved: { keymap } });
      await person.sees("Destroy every");
      person.press("?");
      await person.sees(/Q W E.*\n.*A S D.*\n.*Z X C/);
    });
  }
});
