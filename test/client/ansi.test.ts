import xterm, { type Terminal } from "@xterm/headless";
import { expect } from "chai";
import fc from "fast-check";
import { noise } from "../../client/games/snipes/shapes.ts";
import { ansiDiff } from "../../client/screen/ansi.ts";
import { Display } from "../../client/screen/display.ts";
import { Colour } from "../../client/screen/palette.ts";
import { Screen } from "../../client/screen/screen.ts";

function readBack(terminal: Terminal): Screen {
  const screen = new Screen(terminal.cols, terminal.rows);
  for (let row = 0; row < screen.rows; row++) {
    for (let col = 0; col < screen.cols; col++) {
      const cell = terminal.buffer.active.getLine(row)!.getCell(col)!;
      screen.put(col, row, cell.getCode(), cell.getFgColor() as Colour, cell.getBgColor() as Colour);
    }
  }
  return screen;
}

describe("the ANSI diff", () => {
  const fromBlank = (draw: (screen: Screen) => void) => {
    const screen = new Screen(10, 3);
    draw(screen);
    return ansiDiff(new Screen(10, 3).cells, screen.cells, 10).replaceAll("\x1b", "^");
  };

  it("is empty when nothing changed", () => {
    expect(fromBlank(() => {})).to.equal("");
  });

  it("moves once and sets colours once for a run", () => {
    expect(fromBlank((screen) => screen.text(2, 1, "a b", Colour.white, Colour.blue))).to.equal("^[2;3H^[97;44ma b");
  });

  it("skips unchanged cells, and sets only the colour that differs", () => {
    const ansi = fromBlank((screen) => {
      screen.text(0, 0, "a", Colour.red);
      screen.text(5, 0, "b", Colour.green);
    });
    expect(ansi).to.equal("^[1H^[31;40ma^[4C^[32mb");
  });

  it("scrolls a picture under a status bar exactly, for a fraction of the bytes", async () => {
    const glyphAt = (x: number, y: number) => (noise(1000 * y + x) < 0.3 ? "@═║"[(x * x + y * y) % 3]! : " ");
    const frameAt = (x: number, y: number) => {
      const screen = new Screen(60, 20);
      for (let row = 0; row < 20; row++)
        for (let col = 0; col < 60; col++) screen.text(col, row, glyphAt(x + col, y + row), Colour.green);
      screen.text(0, 0, "Score".padEnd(60), Colour.white, Colour.blue);
      screen.text(20, 9, " A box ", Colour.white, Colour.blue);
      return screen.cells;
    };
    for (const dy of [-1, 0, 1]) {
      for (const dx of [-2, -1, 0, 1, 2]) {
        const terminal = new xterm.Terminal({ cols: 60, rows: 20, allowProposedApi: true, scrollback: 0 });
        const [first, second] = [frameAt(5, 5), frameAt(5 + dx, 5 + dy)];
        const [whole, diff] = [ansiDiff(undefined, first, 60), ansiDiff(first, second, 60)];
        await new Promise<void>((done) => terminal.write(whole + diff, done));
        expect(readBack(terminal).cells).to.deep.equal(second);
        expect(diff.length).to.be.below(whole.length / 2);
        terminal.dispose();
      }
    }
  });

  it("leaves a terminal showing each frame exactly, at any size, and never scrolls it", async () => {
    const colour = fc.constantFrom(...Object.values(Colour));
    const text = fc.string({ unit: fc.constantFrom(..." a@═║█↗Ô\n\x1b"), maxLength: 12 });
    const frame = fc.array(fc.tuple(fc.nat(11), fc.nat(4), text, colour, colour), { maxLength: 12 });
    const session = fc.record({
      cols: fc.integer({ min: 2, max: 12 }),
      rows: fc.integer({ min: 1, max: 5 }),
      frames: fc.array(frame, { minLength: 1, maxLength: 5 }),
    });

    await fc.assert(
      fc.asyncProperty(fc.array(session, { minLength: 1, maxLength: 3 }), async (sessions) => {
        const terminal = new xterm.Terminal({ allowProposedApi: true, scrollback: 0 });
        const write = (ansi: string) => new Promise<void>((done) => terminal.write(ansi, done));
        let scrolls = 0;
        terminal.onScroll(() => scrolls++);
        for (const { cols, rows, frames } of sessions) {
          terminal.resize(cols, rows);
          terminal.reset();
          scrolls = 0;
          let shown: Uint32Array | undefined;
          for (const texts of frames) {
            const screen = new Screen(cols, rows);
            for (const text of texts) screen.text(...text);
            await write(ansiDiff(shown, screen.cells, cols));
            shown = screen.cells;
            expect(readBack(terminal).cells).to.deep.equal(shown);
            expect(scrolls).to.equal(0);
          }
        }
        terminal.dispose();
      }),
      { seed: 1983, numRuns: 150 },
    );
  });
});

describe("the display", () => {
  let word: string;
  let writes: string[];
  let finishWrite: () => void;
  let display: Display;

  beforeEach(() => {
    word = "one";
    writes = [];
    const write = (ansi: string, done: () => void) => {
      writes.push(ansi);
      finishWrite = done;
    };
    display = new Display(8, 2, write, (screen) => screen.text(0, 0, word, Colour.white));
    display.paint();
  });

  it("writes nothing for a frame that did not change", () => {
    finishWrite();
    display.paint();
    expect(writes).to.have.length(1);
  });

  it("keeps one write in flight, then skips to the newest frame", () => {
    for (word of ["two", "six"]) display.paint();
    expect(writes).to.have.length(1);
    finishWrite();
    expect(writes).to.have.length(2);
    expect(writes[1]).to.include("six");
  });

  it("paints every cell after a resize, even one that comes during a write", () => {
    display.resize(5, 3);
    finishWrite();
    expect(display.screen).to.include({ cols: 5, rows: 3 });
    expect(writes[1]).to.equal(ansiDiff(undefined, display.screen.cells, 5));
  });
});
