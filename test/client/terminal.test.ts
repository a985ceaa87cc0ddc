import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { expect } from "chai";
import jsQR from "jsqr";
import { GUN_SPRITES, PRIZE_SPRITES, SNIPE_SPRITES } from "../../client/games/snipes/sprites.ts";
import { readSettings } from "../../client/scenes/settings.ts";
import { ansiDiff } from "../../client/screen/ansi.ts";
import { Screen } from "../../client/screen/screen.ts";
import { readLink, urlOf } from "../../client/terminal/arguments.ts";
import { colourCodes, NO_COLOURS } from "../../client/terminal/colour-codes.ts";
import { InputParser, type TerminalEvent } from "../../client/terminal/input-parser.ts";
import { asciiOf, removeColour } from "../../client/terminal/plain-cells.ts";
import { SettingsFile } from "../../client/terminal/settings-file.ts";
import { deviceSecret } from "../../client/terminal/user-files.ts";
import { qrCode } from "../../client/widgets/qr-code.ts";
import { temporaryFolder } from "../support/environment.ts";

describe("a terminal's input", () => {
  const press = (code: string, key = code, repeat = false): TerminalEvent => ({
    type: "press",
    key: { code, key, repeat },
  });
  const SEQUENCES: [string, ...TerminalEvent[]][] = [
    ["W", press("KeyW", "W")],
    ["é", press("é")],
    ["7", press("Numpad7", "7")],
    ["Ц", press("KeyW", "Ц")],
    ["\x1b[G", press("Numpad5", "5")],
    ["\x1bOx", press("Numpad8", "8")],
    ["\x1bOM", press("NumpadEnter", "Enter")],
    [".", press("Period", ".")],
    ["\r", press("Enter")],
    ["\x7f", press("Backspace")],
    ["\x03", { type: "control", code: "KeyC" }],
    ["\x1c", { type: "control", code: "Backslash" }],
    ["\x1b[A", press("ArrowUp")],
    ["\x1bOD", press("ArrowLeft")],
    ["\x1b[1;2C", press("ArrowRight")],
    ["\x1b[H", press("Numpad7", "Home")],
    ["\x1b[4~", press("Numpad1", "End")],
    ["\x1b[5~", press("Numpad9", "PageUp")],
    ["\x1b[6~", press("Numpad3", "PageDown")],
    ["\x1b[E", press("Numpad5", "5")],
    ["\x1b\x1b[B", press("Escape"), press("ArrowDown")],
    ["\x1bx"],
    ["\x1b[15~"],
    ["\x1b[[A"],
    ["\x1b[I"],
    ["\x1b[O", { type: "blur" }],
    ["\x1b[200~K7Q\x1b[Ae\x1b[201~", { type: "paste", text: "K7Q\x1b[Ae" }],
    ["\x1b[200~cut\x03", { type: "paste", text: "cut" }, { type: "control", code: "KeyC" }],
    ["\x1b[?62;22c", { type: "attributes" }],
    ["\x1b[?31u", { type: "keyboard", reportsReleases: true }],
    ["\x1b[?1u", { type: "keyboard", reportsReleases: false }],
    ["\x1b[27u", press("Escape")],
    ["\x1b[119;;119u", press("KeyW", "w")],
    ["\x1b[119;129:2;119u", press("KeyW", "w", true)],
    ["\x1b[119;5:3u", { type: "release", code: "KeyW" }],
    ["\x1b[1;1:3A", { type: "release", code: "ArrowUp" }],
    ["\x1b[47:63;2;63u", press("Slash", "?")],
    ["\x1b[97::113;;97u", press("KeyQ", "a")],
    ["\x1b[57408;129;57u", press("Numpad9", "9")],
    ["\x1b[57419u", press("Numpad8", "ArrowUp")],
    ["\x1b[122::119;5u", { type: "control", code: "KeyZ" }],
    ["\x1b[1089::99;5u", { type: "control", code: "KeyC" }],
    ["\x1b[57441;2u"],
    ["\x1b[99999999u"],
  ];

  function parse(...pieces: Buffer[]): TerminalEvent[] {
    const [parser, decoder] = [new InputParser(), new TextDecoder()];
    return pieces.flatMap((piece) => parser.feed(decoder.decode(piece, { stream: true })));
  }

  it("is read the same whole, split at every byte, and a byte at a time", () => {
    const together: (typeof SEQUENCES)[0] = [
      SEQUENCES.map(([text]) => text).join(""),
      ...SEQUENCES.flatMap(([, ...events]) => events),
    ];
    for (const [text, ...events] of [...SEQUENCES, together]) {
      const bytes = Buffer.from(text);
      for (let at = 0; at < bytes.length; at++) {
        expect(parse(bytes.subarray(0, at), bytes.subarray(at)), JSON.stringify(text)).to.deep.equal(events);
      }
      expect(parse(...[...bytes].map((byte) => Buffer.of(byte)))).to.deep.equal(events);
    }
  });

  it("has a lone Esc only after a silence, which a longer sequence outlasts", () => {
    const parser = new InputParser();
    expect(parser.feed("\x1b")).to.deep.equal([]);
    expect(parser.flush()).to.deep.equal([press("Escape")]);
    expect([...parser.feed("\x1b["), ...parser.flush(), ...parser.feed("A")]).to.deep.equal([press("ArrowUp")]);
  });
});

describe("a terminal's picture", () => {
  const ascii = (glyph: string) => String.fromCharCode(asciiOf(glyph.charCodeAt(0)));

  it("has an ASCII form for every glyph in the source", () => {
    const source = readdirSync("client", { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts") && !name.startsWith("browser") && !name.endsWith("key-names.ts"))
      .map((name) => readFileSync(join("client", name), "utf8"));
    const glyphs = new Set(source.join("").replace(/\p{ASCII}/gu, ""));
    expect([...glyphs].filter((glyph) => !/[!->@-~]/.test(ascii(glyph)))).to.deep.equal([]);
  });

  it("keeps different things different in ASCII", () => {
    const sprites = [SNIPE_SPRITES, GUN_SPRITES, PRIZE_SPRITES].flatMap((sprites) => Object.values(sprites));
    const glyphs = new Set([...sprites.map(({ glyph }) => glyph), ..."═║|─·■Ô☺☼ô░▒▀▄↑↓←→"]);
    expect(new Set([...glyphs].map(ascii)).size).to.equal(glyphs.size);
  });

  it("has a QR code that scans without colour", async () => {
    const link = "https://snipes.example/join/K7QM2X";
    const picture = qrCode(link)!;
    const screen = new Screen(picture.cols, picture.rows);
    picture.draw(screen, screen.area);
    removeColour(screen);
    const terminal = new xterm.Terminal({ cols: screen.cols, rows: screen.rows, allowProposedApi: true });
    await new Promise<void>((done) => terminal.write(ansiDiff(undefined, screen.cells, screen.cols, NO_COLOURS), done));

    const [width, height] = [screen.cols * 4, screen.rows * 8];
    const pixels = Uint8ClampedArray.from({ length: width * height * 4 }, (_, byte) => {
      const [x, y] = [(byte >> 2) % width, Math.floor((byte >> 2) / width)];
      const cell = terminal.buffer.active.getLine(y >> 3)!.getCell(x >> 2)!;
      return (cell.getChars() === (y & 4 ? "▄" : "▀")) !== Boolean(cell.isInverse()) ? 255 : 0;
    });
    expect(jsQR(pixels, width, height)?.data).to.equal(link);
  });

  it("has the other palettes in true colour, or else the nearest of 256", () => {
    expect(colourCodes("amber", true).fgs[15]).to.equal("38;2;255;184;32");
    expect(colourCodes("amber", false).bgs[15]).to.equal("48;5;214");
  });
});

describe("the nsnipes command's address", () => {
  it("may leave out its scheme", () => {
    expect(urlOf("snipes.example/join/K7QM2X").href).to.equal("https://snipes.example/join/K7QM2X");
    expect(urlOf("localhost:2567").href).to.equal("http://localhost:2567/");
    expect(urlOf("http://snipes.example").href).to.equal("http://snipes.example/");
    expect(() => urlOf("ftp://snipes.example")).to.throw("is not an address");
  });

  it("keeps its login, and the path that the game is under", () => {
    const headers = { Authorization: `Basic ${btoa("jb:p@ss")}` };
    expect(readLink(urlOf("https://jb:p%40ss@example.com/games/snipes/join/K7QM2X"))).to.eql({
      server: "https://example.com/games/snipes",
      headers,
      path: "/join/K7QM2X",
    });
    expect(readLink(urlOf("example.com/play/snipes/"))).to.eql({
      server: "https://example.com/play/snipes",
      headers: {},
      path: "/",
    });
    expect(readLink(urlOf("example.com/play/classic?skill=M5")).path).to.equal("/play/classic?skill=M5");
  });
});

describe("the settings file", () => {
  function fileWith(text: string): string {
    const path = join(temporaryFolder(), "nsnipes.json");
    writeFileSync(path, text);
    return path;
  }

  it("loads as a person saved it", () => {
    const file = new SettingsFile(fileWith('\ufeff{\r\n  "initials": "jb"\r\n}\r\n'));
    expect(readSettings(file.load()).initials).to.equal("JB");
    expect([...file.problems]).to.deep.equal([]);
  });

  it("names a value that it cannot use, and keeps it when saving another", () => {
    const path = fileWith('{ "palette": "ambre" }');
    const file = new SettingsFile(path);
    file.save({ ...readSettings(file.load()), initials: "JB" });
    expect([...file.problems].join()).to.contain('"palette" cannot be "ambre"');
    expect(JSON.parse(readFileSync(path, "utf8"))).to.deep.equal({ palette: "ambre", initials: "JB" });
  });

  it("takes what is unambiguous, and keeps comments and spellings when it saves", () => {
    const path = fileWith(
      '{\n  // Mine\n  "Initials": 42,\n  "palette": "Color blind",\n  "volume": "4",\n  "is-muted": "yes",\n}',
    );
    const file = new SettingsFile(path);
    const settings = readSettings(file.load());
    expect(settings).to.include({ initials: "42", palette: "colour-blind", volume: 4, isMuted: true });
    file.save({ ...settings, initials: "JB" });
    expect(readFileSync(path, "utf8")).to.include('// Mine\n  "Initials": "JB",').and.include('"volume": "4"');
    expect([...file.problems]).to.eql([]);
  });

  it("names the line and the cause of anything else", () => {
    const { problems } = new SettingsFile(fileWith('{\n"pallete": "amber",\n"volume": 11\n}'));
    expect([...problems].join("\n")).to.match(
      /line 2: "pallete" is not a setting.*Did you mean "palette"\?\n.*line 3.*from 0 to 10/,
    );
    expect(() => new SettingsFile(fileWith('{\n"volume": 1\n"palette": "amber"}'))).to.throw("line 3: comma expected");
  });

  it("is named when broken, and never overwritten", () => {
    for (const broken of ['{ "initials": "JB" "volume": 3 }', "[]"]) {
      const path = fileWith("");
      const file = new SettingsFile(path);
      writeFileSync(path, broken);
      file.save({ initials: "ZZ" });
      expect([...file.problems].join()).to.contain(path);
      expect(() => new SettingsFile(path)).to.throw(path);
      expect(readFileSync(path, "utf8")).to.equal(broken);
    }
  });

  it("does not hold the device's secret, which lasts all the same", () => {
    const folder = join(temporaryFolder(), "new");
    expect(deviceSecret(folder)).to.equal(deviceSecret(folder));
  });
});
