import { expect } from "chai";
import fc from "fast-check";
import { CELL, fit } from "../../client/browser/fit.ts";
import { SMALLEST_SCREEN } from "../../client/screen/screen.ts";

describe("fitting the grid to a window", () => {
  const cases: [why: string, width: number, height: number, scale: number, cols: number, rows: number][] = [
    ["fills a DOS screen exactly", 640, 400, 1, 80, 25],
    ["doubles as soon as 80 by 25 fits", 1280, 800, 2, 80, 25],
    ["does not double a pixel too narrow", 1279, 800, 1, 159, 50],
    ["does not double a pixel too low", 1280, 799, 1, 160, 49],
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
    expect(fit(640, 400, 1, "smaller").scale).to.equal(1);
    expect(fit(640, 400, 1, "larger").scale).to.equal(1);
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
        expect(rows * CELL.height * scale).to.be.at.most(height);
      }),
      { seed: 1983, numRuns: 2000 },
    );
  });
});
