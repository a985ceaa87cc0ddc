import { expect } from "chai";
import jsQR from "jsqr";
import { WaitingRoom } from "../../client/scenes/room/waiting.ts";
import { Colour } from "../../client/screen/palette.ts";
import { bgOf, fgOf, glyphOf, Screen } from "../../client/screen/screen.ts";
import { Notices } from "../../client/view/notices.ts";
import { drawDialog } from "../../client/widgets/dialog.ts";
import { until } from "../support/eventually.ts";
import { known, Person, type Setup } from "../support/headless.ts";
import { barePlatform, hosting, TestServer } from "../support/server.ts";

/** What a camera would read: each cell is an upper half in its foreground, if it is a half block, over its background. */
function scan({ cells, cols }: Screen, text: string): string | undefined {
  const rows = text.split("\n");
  const [width, height] = [cols * 4, rows.length * 8];
  const pixels = new Uint8ClampedArray(width * height * 4).map((_, index) => {
    const [x, y] = [(index >> 2) % width, Math.floor((index >> 2) / width)];
    const cell = cells[(y >> 3) * cols + (x >> 2)]!;
    const isFg = rows[y >> 3]![x >> 2] === "▀" && y % 8 < 4;
    return (isFg ? fgOf(cell) : bgOf(cell)) === Colour.white ? 255 : 0;
  });
  return (jsQR as unknown as typeof jsQR.default)(pixels, width, height, { inversionAttempts: "dontInvert" })?.data;
}

describe("inviting", () => {
  const server = TestServer.forEachTest();

  async function waiting(setup: Setup = {}) {
    const host = new Person(server.url, { ...known(), ...setup });
    host.press("m", "4", "Enter");
    const id = await host.gameId();
    return { host, id, link: `${server.url}/join/${id}` };
  }

  it("shows the link, and copies it on C or a click", async () => {
    const copied: string[] = [];
    const { host, link } = await waiting({ platform: { copy: (text) => copied.push(text) > 0 } });
    host.press("c");
    await host.sees("Link copied");
    await host.click(link);
    expect(copied).to.deep.equal([link, link]);
  });

  it("does not claim a copy that failed", async () => {
    const { host } = await waiting({ platform: { copy: () => false } });
    host.press("c");
    expect(await host.text()).not.to.contain("Link copied");
  });

  for (const [cols, rows] of [
    [80, 25],
    [120, 40],
  ]) {
    it(`shows a QR code that scans as the link at ${cols} × ${rows}`, async () => {
      const { host, link } = await waiting({ cols, rows });
      expect(scan(host.screen, await host.text())).to.equal(link);
    });
  }

  it("shows the QR code of a platform's long address in a laptop's window", async () => {
    const inviteLink = "https://whispering-mountain-12345-0123456789ab.herokuapp.com/join/K7QM2X";
    const session = Object.assign(await server.open(hosting()), { inviteLink });
    const screen = new Screen(80, 22);
    screen.clear();
    drawDialog(screen, new WaitingRoom(barePlatform(server.url), session, new Notices()).dialog([]));
    const text = String.fromCharCode(...screen.cells.map(glyphOf)).replace(/.{80}(?!$)/g, "$&\n");
    expect(scan(screen, text)).to.equal(inviteLink);
    expect(text).to.match(/ https:\S+ +║$/m);
  });

  it("leaves out the QR code, and no key, in the smallest window", async () => {
    const { host } = await waiting({ cols: 40, rows: 20 });
    host.press("b");
    const text = await host.sees("b1");
    expect(text).not.to.contain("▀");
    for (const words of ["Game ID", "Copy link", "Start now", "Change game", "Host's menu", "Chat", "Esc Title"]) {
      expect(text).to.contain(words);
    }
  });

  it("asks only a first-time visitor for initials, where Enter keeps the default", async () => {
    const { id } = await server.open(hosting({ capacity: 8 }), "AA");
    const path = `/join/${id}`;
    const [keeps, types] = [new Person(server.url, { path }), new Person(server.url, { path })];
    await keeps.sees("Keep AA");
    keeps.press("Enter");
    await keeps.sees(/AA +A2/);
    types.press("j", "b");
    await types.sees(/AA +A2 +JB/);
    await new Person(server.url, { path, saved: { initials: "ZZ" } }).sees(/JB +ZZ/);
  });

  it("announces joins and the start in the tab's title, only while it is hidden", async () => {
    const titles: string[] = [];
    const { host, id } = await waiting({ platform: { showTitle: (title) => titles.push(title) } });
    await server.open({ to: "join", id }, "BB");
    await host.sees("BB joined!");
    host.app.setHidden(true);
    await server.open({ to: "join", id }, "CC");
    await until(() => titles.length > 0);
    await server.open({ to: "join", id }, "DD");
    await until(() => titles.length > 2);
    host.app.setHidden(false);
    const news = ["CC joined!", "DD joined!", "The game has started!"];
    expect(titles).to.deep.equal([...news.map((words) => `${words} - NSnipes`), "NSnipes"]);
  });

  it("lets the host add bots, list the game and remove a player", async () => {
    const { host, id } = await waiting();
    const guest = new Person(server.url, { path: `/join/${id}`, saved: { initials: "JB" } });
    expect(await guest.sees("2 of 4")).not.to.contain("Add a bot");
    host.press("s", "b", "l");
    await host.sees(/\(listed\)[\s\S]*Bot b1 joined!/);
    host.press("h");
    await host.sees(/Bots are hard[\s\S]*Unlist/);
    expect(server.room(id).match.settings.access).to.equal("listed");
    host.press("k");
    await host.click("2 JB");
    await guest.sees("The host removed you");
    guest.press("w");
    await host.sees("2 of 4 players joined, 1 watching");
  });
});
