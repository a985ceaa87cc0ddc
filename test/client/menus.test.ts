import { expect } from "chai";
import { Colour } from "../../client/screen/palette.ts";
import { bgOf } from "../../client/screen/screen.ts";
import { known, Person } from "../support/headless.ts";
import { hosting, TestServer } from "../support/server.ts";

describe("the menus", () => {
  const server = TestServer.forEachTest();

  it("slide the banner in from the left over 2 seconds, while keys already work", async () => {
    let now = 0;
    const person = new Person(server.url, { platform: { now: () => now } });
    const rightEdgeAt = async (time: number) => {
      now = time;
      await person.text();
      return Math.max(...[...person.screen.cells].map((cell, at) => (bgOf(cell) === Colour.white ? at % 80 : -1)));
    };
    expect(await rightEdgeAt(0)).to.equal(-1);
    person.press("ArrowRight");
    await person.sees("Level 2");
    const edges = [await rightEdgeAt(500), await rightEdgeAt(1950), await rightEdgeAt(2000), await rightEdgeAt(9000)];
    expect(edges[0]).to.be.within(1, 60);
    expect(edges.slice(1)).to.deep.equal([77, 78, 78]);
  });

  const items = {
    s: "Hives 5/5",
    M: "Number of players",
    j: "game ID",
    I: "two letters",
    e: "C:\\>",
    X: "C:\\>",
    Escape: "C:\\>",
  };
  for (const [key, words] of Object.entries(items)) {
    it(`answer ${key} with "${words}"`, async () => {
      const person = new Person(server.url);
      person.press(key);
      await person.sees(words);
    });
  }

  it("follow Up, Down, keypad 8 and 2, Enter and the mouse", async () => {
    const person = new Person(server.url);
    person.down("2", { code: "Numpad2" });
    person.down("2", { code: "Numpad2" });
    person.down("2", { code: "Numpad2" });
    person.down("2", { code: "Numpad2" });
    person.down("8", { code: "Numpad8" });
    person.press("ArrowDown", "ArrowUp", "Enter");
    await person.click("Esc Back");
    await person.click("Initials");
    await person.sees("two letters");
  });

  it("come back from the DOS prompt", async () => {
    const person = new Person(server.url);
    person.press("e", ..."dir", "Enter");
    await person.sees("Bad command");
    person.press(..."nsnipes", "Enter");
    await person.sees("Start a New Game");
  });

  it("start a game at the chosen level", async () => {
    const person = new Person(server.url);
    person.press("ArrowLeft", "s");
    await person.sees(/Hives 14\/14 +Snipes 1676\/1676 +Lives 5 +Level 50/);
  });

  describe("for initials", () => {
    it("take two characters, upper-cased, on the second one, and remember them", async () => {
      const person = new Person(server.url);
      await person.sees(/Initials +AA/);
      person.press("i", "x", "Backspace", "-", "é", "j", "7");
      await person.sees(/Initials +J7/);
      await new Person(server.url, { saved: person.platform.loadSettings() as object }).sees(/Initials +J7/);
    });

    it("change nothing on Esc", async () => {
      const person = new Person(server.url);
      person.press("i", "x", "Escape");
      await person.sees(/Initials +AA/);
    });

    it("read saved ones as a person might have edited them, and keep what else was saved", async () => {
      await new Person(server.url, { saved: { initials: " jb" } }).sees(/Initials +JB/);
      const person = new Person(server.url, { saved: { initials: 5, fromLater: true } });
      person.press("i", "a", "b");
      expect(person.platform.loadSettings()).to.include({ initials: "AB", fromLater: true });
    });
  });

  describe("for hosting", () => {
    it("ask for the number of players, and wait for them", async () => {
      const host = new Person(server.url, known());
      host.press("m", "9");
      await host.sees("9 is not from 1 to 8.");
      host.down("3", { code: "Numpad3" });
      host.press("ArrowDown", "ArrowRight", "ArrowDown", "1", "2", "Enter");
      expect(await host.sees("1 of 3 players joined"))
        .to.contain("Co-op, from level 12")
        .and.to.match(/Starting in [01]:/);
      await server.open({ to: "join", id: await host.gameId() }, "JB");
      expect(await host.sees("JB joined!")).to.contain("2 of 3 players joined");
      host.press("m");
      await host.sees(/Starting in (1:[3-5]|2:00)/);
      host.press("Enter");
      await host.sees("Level 12");
    });
  });

  describe("for joining", () => {
    it("take an ID typed in any case, with spaces and dashes", async () => {
      const { id } = await server.open(hosting());
      const guest = new Person(server.url, known());
      guest.press("j", ...`${id.slice(0, 3)} - ${id.slice(3)}`.toLowerCase(), "Enter");
      await guest.sees(`Game ${id}`);
    });

    it("take a pasted link", async () => {
      const { id } = await server.open(hosting());
      const guest = new Person(server.url, known());
      guest.press("j");
      guest.app.paste(`${server.url}/join/${id}\n`);
      guest.press("Enter");
      await guest.sees(`Game ${id}`);
    });

    it("keep a wrong ID for mending", async () => {
      const guest = new Person(server.url, { path: "/join/222222", saved: { initials: "JB" } });
      expect(await guest.sees("There is no game with that ID.")).to.contain("222222");
    });

    it("offer to watch a game that is full", async () => {
      const { id } = await server.open(hosting({ capacity: 1 }), "JB");
      const guest = new Person(server.url, { path: `/join/${id}`, saved: { initials: "CC" } });
      await guest.sees("That game is full.");
      guest.press("w");
      await guest.sees("Watching JB");
    });
  });

  it("say when the window is too small", async () => {
    await new Person(server.url, { cols: 39, rows: 25 }).sees("too small");
  });
});
