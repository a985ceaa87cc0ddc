import { expect } from "chai";
import fc from "fast-check";
import { CELL, fit, layOut } from "../../client/browser/fit.ts";
import { SMALLEST_SCREEN } from "../../client/screen/screen.ts";

describe("fitting the grid to a window", () => {
  const cases: [why: string, width: number, height: number, scale: number, cols: number, rows: number][] = [
    ["fills a DOS screen exactly", 640, 400, 1, 80, 25],
    ["doubles a DOS screen exactly", 1280, 800, 2, 80, 25],
    ["doubles on a 720p screen", 1280, 720, 2, 80, 22],
    ["doubles on a small laptop", 1366, 650, 2, 85, 20],
    ["doubles on a larger laptop", 1440, 790, 2, 90, 24],
    ["doubles with 20 squeezed rows in a low window", 1280, 560, 2, 80, 20],
    ["doubles in a window that is not full width", 1024, 700, 2, 64, 21],
    ["does not double a pixel too narrow", 895, 800, 1, 111, 50],
    ["does not double a pixel too low", 1280, 559, 1, 160, 34],
    ["triples only when 80 by 25 fits", 1920, 1199, 2, 120, 37],
    ["takes the largest scale", 3840, 2160, 5, 96, 27],
    ["grows the text rather than show over 200 columns", 1920, 700, 2, 120, 21],
    ["grows the text rather than show over 60 rows", 1170, 2532, 3, 48, 52],
    ["caps the columns when larger text would leave too few rows", 3000, 500, 1, 200, 31],
    ["caps the rows when larger text would leave too few columns", 500, 2000, 1, 62, 60],
    ["leaves a tiny window what it has", 240, 160, 1, 30, 10],
    ["keeps a grid in a window of no size", 0, 0, 1, 2, 1],
  ];
  for (const [why, width, height, scale, cols, rows] of cases) {
    it(why, () => expect(fit(width, height)).to.deep.equal({ scale, cols, rows }));
  }

  it("keeps the text readable on a phone, either way up", () => {
    expect(fit(1170, 2532, 3)).to.deep.equal({ scale: 3, cols: 48, rows: 52 });
    expect(fit(2532, 1170, 3)).to.deep.equal({ scale: 3, cols: 105, rows: 24 });
  });

  it("takes the text one step smaller or larger, where there is such a step", () => {
    expect(fit(1920, 1080, 1, "smaller").scale).to.equal(1);
    expect(fit(1920, 1080, 1, "larger").scale).to.equal(3);
    expect(fit(1440, 790, 1, "larger")).to.deep.equal({ scale: 3, cols: 60, rows: 20 });
    expect(fit(640, 400, 1, "smaller").scale).to.equal(1);
    expect(fit(640, 400, 1, "larger").scale).to.equal(1);
  });

  it("squeezes in the rows that a game wants, down to three quarters of their height", () => {
    const rowsAt = (height: number) => fit(1366, height, 1, "normal", { minRows: 24 }).rows;
    expect([1000, 650, 576, 560].map(rowsAt)).to.deep.equal([31, 24, 24, 23]);
    expect(fit(640, 320, 1, "normal", { minRows: 24 })).to.deep.equal({ scale: 1, cols: 80, rows: 20 });
  });

  it("keeps a fixed grid's rows readable in a small square window", () => {
    expect(layOut(320, 320, 1, "normal", { grid: { cols: 40, rows: 25 } })).to.include({ width: 320, height: 300 });
  });

  it("gives any window that can hold the smallest screen a playable grid inside it", () => {
    const widths = fc.integer({ min: SMALLEST_SCREEN.cols * CELL.width, max: 8000 });
    const heights = fc.integer({ min: SMALLEST_SCREEN.rows * CELL.height, max: 5000 });
    fc.assert(
      fc.property(widths, heights, (width, height) => {
        const { scale, cols, rows } = fit(width, height);
        expect(cols).to.be.within(SMALLEST_SCREEN.cols, 200);
        expect(rows).to.be.within(SMALLEST_SCREEN.rows, 60);
        expect(cols * CELL.width * scale).to.be.at.most(width);
        const isSqueezed = scale === 2 && rows === SMALLEST_SCREEN.rows;
        expect(rows * (isSqueezed ? 14 : CELL.height) * scale).to.be.at.most(height);
      }),
      { seed: 1983, numRuns: 2000 },
    );
  });
});
