import { expect } from "chai";
import { PRESETS } from "../../client/controls/keymap.ts";
import { readSettings } from "../../client/scenes/settings.ts";
import { type Appearance, PALETTES } from "../../client/screen/appearance.ts";
import { Colour } from "../../client/screen/palette.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { Person } from "../support/headless.ts";
import { TestServer } from "../support/server.ts";

describe("the options", () => {
  const server = TestServer.forEachTest();

  async function inputAfter(person: Person, key: string) {
    person.press("s");
    const player = server.world(await person.gameId()).players[0]!;
    person.down(key);
    await person.sees(() => player.input.tick > 0);
    return player.input;
  }

  it("have a laptop preset, where WASD moves and the arrows fire", async () => {
    const person = new Person(server.url);
    person.press("o", "ArrowRight", "Escape");
    await person.sees("WASD to move   Arrows to fire");
    expect((await inputAfter(person, "a")).move).to.equal(Heading.left);
  });

  it("rebind a key, catch a conflict, and show the keys in the help as they are bound", async () => {
    const person = new Person(server.url);
    person.press("o", "k", "Enter", "d");
    await person.sees("That key is for: Fire right");
    person.press("p");
    await person.sees("That key is for: Pause");
    person.press("u", ...Array(7).fill("ArrowUp"), "Enter", "y", "Escape");
    await person.sees("Your own");
    const again = new Person(server.url, { saved: person.platform.loadSettings() as object });
    expect((await inputAfter(again, "u")).move).to.equal(Heading.up);
    again.press("y");
    await again.sees("Radar");
    again.press("?");
    expect(await again.sees("Y radar")).to.match(/Pad7 +U +Pad9/);
  });

  it("reset the keys", () => {
    const person = new Person(server.url, { saved: { keymap: PRESETS.Laptop } });
    person.press("o", "k", "r");
    expect(person.app.settings.keymap).to.deep.equal(PRESETS.Standard);
  });

  it("tell the platform the appearance, and play at the chosen volume", () => {
    let appearance: Appearance | undefined;
    const volumes: number[] = [];
    const person = new Person(server.url, {
      platform: { applyAppearance: (chosen) => (appearance = chosen), beep: (_, volume) => volumes.push(volume) },
    });
    person.press(
      "o",
      "ArrowDown",
      "ArrowLeft",
      "ArrowDown",
      "ArrowLeft",
      "ArrowDown",
      "ArrowRight",
      "ArrowDown",
      "ArrowRight",
    );
    expect(appearance).to.include({ palette: "amber", textSize: "larger", hasScanlines: true });
    expect(volumes).to.deep.equal([0.5]);
  });

  it("are calm by default where the system asks for less motion: a paused game's screen never changes", async () => {
    let skipped = 0;
    const person = new Person(server.url, { platform: { prefersCalm: true, now: () => performance.now() + skipped } });
    const framesDiffer = async () => {
      const frames = new Set<string>();
      for (let frame = 0; frame < 12; frame++, skipped += 70) {
        await person.text();
        frames.add(person.screen.cells.slice(80).join());
      }
      return frames.size > 1;
    };
    expect(await framesDiffer()).to.equal(false);
    person.press("s");
    await person.sees("ÔÔ");
    const id = await person.gameId();
    await person.sees((text) => !/Level 1.*\n.*\n[\s\S]*Level 1/.test(text));
    person.press("r", "p");
    await person.sees(() => server.room(id).match.phase === "paused");
    await person.sees("Paused");
    person.app.updateSettings({ isCalm: false });
    expect(await framesDiffer()).to.equal(true);
    person.app.updateSettings({ isCalm: true });
    expect(await framesDiffer()).to.equal(false);
  });
});

describe("saved settings", () => {
  it("lose only the value that is wrong", () => {
    const saved = { initials: "jb", volume: 99, palette: " Amber", keymap: { move: [] }, isMuted: true };
    expect(readSettings(saved)).to.deep.include({
      initials: "JB",
      volume: 6,
      palette: "amber",
      keymap: PRESETS.Standard,
      isMuted: true,
    });
  });
});

describe("every palette", () => {
  const luminance = (hex: string) =>
    [0.2126, 0.7152, 0.0722].reduce(
      (sum, weight, i) => sum + weight * (Number.parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16) / 255) ** 2.2,
      0.05,
    );
  const { black, blue, white, yellow, grey, brightCyan, brightGreen } = Colour;
  for (const [name, colours] of Object.entries(PALETTES)) {
    it(`keeps text readable in ${name}`, () => {
      for (const [fg, bg] of [
        [white, blue],
        [yellow, blue],
        [grey, blue],
        [brightGreen, blue],
        [brightCyan, black],
      ]) {
        expect(luminance(colours[fg!]!) / luminance(colours[bg!]!)).to.be.above(3);
      }
    });
  }
});
