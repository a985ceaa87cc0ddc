import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "chai";
import { DoubleTapGuard } from "../../client/controls/double-tap-guard.ts";
import { inStandardLayout } from "../../client/controls/gamepad.ts";
import { Session } from "../../client/net/session.ts";
import { Screen } from "../../client/screen/screen.ts";
import { result } from "../fixtures/results.ts";
import { until, type Wanted } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
import { barePlatform, QUICK, refusalOf, TestServer } from "../support/server.ts";
import { afterThisTest } from "../support/tidy.ts";

describe("on a phone", () => {
  const server = TestServer.forEachTest();

  /** Two rows are 32 pixels. */
  async function expectRoomForFingers(person: Person, wanted: Wanted): Promise<void> {
    const text = await person.sees(wanted);
    const { buttons, rows } = person.screen;
    for (const { area, label } of buttons) {
      expect(area.row, `${label} is on screen:\n${text}`).to.be.within(0, rows - 1);
      const touching = buttons.find(
        (other) => Math.abs(other.area.row - area.row) === 1 && other.area.rows === 1 && area.rows === 1,
      );
      expect(touching?.label, `under or over ${label}:\n${text}`).to.equal(undefined);
    }
    expect(text).not.to.match(/Press|\bEsc\b|Enter|Tab /);
  }

  for (const [cols, rows] of [
    [83, 20],
    [105, 21],
    [48, 41],
    [40, 28],
  ] as const) {
    it(`every button has a blank row round it, at ${cols} by ${rows}`, async () => {
      const phone = new Person(server.url, {
        saved: { initials: "AA", lastGame: { id: "K7QM2X", until: 9e15 } },
        cols,
        rows,
      });
      phone.screen.device = "touch";
      for (let rank = 0; rank < 12; rank++)
        await server.scores.record(result("AA", 100 + rank, { endedAt: Date.now() }));
      await expectRoomForFingers(phone, "Exit");
      const menus = {
        j: "game ID",
        w: "Television",
        h: "111",
        g: "Snake",
        o: "Palette",
        i: "two letters",
        gc: "Skill",
        gs: "Rules",
        m: "Mode",
      };
      for (const [keys, words] of Object.entries(menus)) {
        phone.app.showTitle();
        phone.press(...keys);
        await expectRoomForFingers(phone, words);
      }
      phone.press("3", "Enter");
      await expectRoomForFingers(phone, "Start now");
      const id = await phone.gameId();
      for (const [key, words] of [
        ["h", "Lock the room"],
        ["n", "Seats"],
      ]) {
        phone.press(key!);
        await expectRoomForFingers(phone, words === "Lock the room" ? "═ Host ═" : "Next game");
        phone.press("Escape");
      }
      phone.press("b", "Enter");
      await until(() => phone.app.stickVerbs);
      phone.press("ContextMenu");
      await expectRoomForFingers(phone, "Resume");
      phone.press("ContextMenu");
      server.endGame(id);
      await expectRoomForFingers(phone, "Rematch");
    });
  }

  it("no button moves when Rematch is pressed, or the score is saved", async () => {
    const phone = new Person(server.url, { ...known(), cols: 83, rows: 20 });
    phone.screen.device = "touch";
    phone.press("m", "Enter");
    const id = await phone.gameId();
    await server.open({ to: "join", id });
    await server.calmFromStart(id);
    server.endGame(id);
    await phone.sees("Rematch");
    const places = () => phone.screen.buttons.map(({ area }) => area);
    const before = places();
    await phone.click("Rematch");
    await phone.sees("Waiting for the others");
    expect(places()).to.eql(before);
  });

  it("the second half of a double tap presses the same button or none", () => {
    const pressed: string[] = [];
    const button = (label: string, col: number) => ({
      label,
      area: { col, row: 0, cols: 5, rows: 1 },
      press: () => void pressed.push(label),
    });
    const guard = new DoubleTapGuard();
    const screen = new Screen(40, 20);
    for (const [label, col, timeStamp] of [
      ["Next", 0, 0],
      ["Next", 0, 150],
      ["Title", 1, 300],
      ["Title", 1, 900],
    ] as const)
      guard.press(button(label, col), screen, { clientX: 9, clientY: 9, timeStamp });
    expect(pressed).to.eql(["Next", "Next", "Title"]);
  });

  it("an ID can be pasted", async () => {
    const phone = new Person(server.url, { platform: { askForPaste: () => "https://snipes.example/join/k7qm2x" } });
    phone.screen.device = "touch";
    phone.press("j");
    await phone.click("Paste");
    await phone.sees("K7QM2X");
  });
});

describe("the keys", () => {
  const server = TestServer.forEachTest();

  it("that were rebound outlast a look at the presets, also by the keypad", async () => {
    const person = new Person(server.url);
    person.press("o", "k", "Enter", "u", "Escape", "ArrowLeft");
    await person.sees("Laptop");
    person.down("6", { code: "Numpad6" });
    await person.sees("Your own");
    expect(person.app.settings.keymap.move[0]![0]).to.equal("KeyU");
    person.down("2", { code: "Numpad2" });
    await person.sees("6 of 10");
  });

  it("leave Help alone when / is bound, and work in Cyrillic", async () => {
    const person = new Person(server.url);
    person.press("o", "k", "Enter");
    person.down("/", { code: "Slash" });
    person.press("Escape", "Escape");
    person.down("ы", { code: "KeyS" });
    await person.sees("Hives");
    person.down("?", { code: "Slash" });
    await person.sees("═ Help");
  });

  it("of a script whose places are unknown get a hint", async () => {
    const person = new Person(server.url);
    person.press("λ");
    await person.sees("Switch to a Latin keyboard layout");
  });

  it("of an idle pad that the browser does not know do nothing", () => {
    const pad = (...axes: number[]) => inStandardLayout({ id: "unknown", mapping: "", axes, buttons: [] }).axes;
    expect(pad(0, 0, -1, 0, 0, -1, 0, 0)).to.eql([0, 0, 0, 0]);
    expect(pad(0, -1, 1, 0.9, 0.1, 0, 0, 0)).to.eql([0, -1, 0.9, 0.1]);
  });
});

describe("the screen", () => {
  const server = TestServer.forEachTest();

  it("puts Classic's radar beside its maze", async () => {
    const person = new Person(server.url, { path: "/play/classic", saved: { showsRadar: true } });
    const rows = (await person.sees("Radar")).split("\n");
    expect(person.app.screenRequest.grid).to.eql({ cols: 62, rows: 25 });
    expect(rows.find((row) => row.includes("Radar"))!.search(/╔═+ Radar/)).to.equal((80 - 62) / 2 + 40);
  });

  it("says when a text size changes nothing, and offers no sound where there is none", async () => {
    const person = new Person(server.url, {
      saved: { textSize: "larger" },
      platform: { changesText: () => false, beep: undefined },
    });
    person.press("o", "ArrowDown", "ArrowDown");
    expect(await person.sees("This window allows no larger text.")).not.to.include("Volume");
  });

  it("offers to open a server on this machine to the network", async () => {
    const person = new Person(server.url, {
      ...known(),
      platform: { openToNetwork: async () => "http://192.0.2.7:2567" },
    });
    person.press("m", "Enter");
    expect(await person.sees("Only this machine can open it.")).not.to.match(/▀{3} {3}.*Game ID/);
    person.press("w");
    expect(await person.sees("http://192.0.2.7:2567/join/")).not.to.include("Only this machine");
  });

  it("blames what answers in place of the server", async () => {
    const answers: [RequestListener, string][] = [
      [(_, response) => response.writeHead(401).end("<html>"), "asks for a login."],
      [(_, response) => response.writeHead(502).end("<html>"), "answers, but NSnipes behind it does not (502)."],
      [(_, response) => response.end("<html>"), "is not NSnipes (200)."],
    ];
    for (const [answer, sentence] of answers) {
      const site = createServer(answer).listen(0, "127.0.0.1");
      afterThisTest(() => site.close().closeAllConnections());
      await once(site, "listening");
      const platform = barePlatform(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
      expect(await refusalOf(Session.open(platform, QUICK, "AA"))).to.include(sentence);
    }
  });
});
