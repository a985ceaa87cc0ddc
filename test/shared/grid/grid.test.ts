import { expect } from "chai";
import fc from "fast-check";
import { cellAt, distance, mark, markUnder, overlaps, stepped } from "../../../shared/grid/grid.ts";
import { bearing, directionOf, dxOf, dyOf, HEADINGS, Heading, NONE, reversed } from "../../../shared/grid/heading.ts";
import { forAll } from "../../support/brawl.ts";

const grid = { width: 12, height: 9 };
const anyCell = fc.nat(grid.width * grid.height - 1);
const anySize = fc.record({ cols: fc.integer({ min: 1, max: 3 }), rows: fc.integer({ min: 1, max: 3 }) });

describe("the grid", () => {
  it("wraps in both directions", () => {
    expect(stepped(grid, cellAt(grid, 0, 0), Heading.upLeft)).to.equal(cellAt(grid, 11, 8));
    expect(stepped(grid, cellAt(grid, 11, 8), Heading.downRight)).to.equal(0);
    expect(stepped(grid, 5, Heading.upLeft, 36)).to.equal(5);
  });

  it("measures Manhattan distance the short way round", () => {
    expect(distance(grid, cellAt(grid, 2, 2), cellAt(grid, 5, 4))).to.equal(5);
    expect(distance(grid, cellAt(grid, 1, 0), cellAt(grid, 11, 8))).to.equal(3);
  });

  it("says that two sprites overlap just when they share a cell", () => {
    forAll(fc.tuple(anyCell, anySize, anyCell, anySize), 1000, ([a, sizeOfA, b, sizeOfB]) => {
      const layer = new Uint8Array(grid.width * grid.height);
      mark(grid, layer, a, sizeOfA, 1);
      expect(overlaps(grid, a, sizeOfA, b, sizeOfB)).to.equal(markUnder(grid, layer, b, sizeOfB) === 1);
    });
  });
});

describe("a heading", () => {
  it("is found again from its offset", () => {
    for (const heading of HEADINGS) {
      expect(directionOf(dxOf(heading) * 7, dyOf(heading) * 2)).to.equal(heading);
      expect(directionOf(-dxOf(heading), -dyOf(heading))).to.equal(reversed(heading));
      expect(bearing(dxOf(heading), dyOf(heading))).to.equal(heading);
    }
    expect(directionOf(0, 0)).to.equal(NONE);
  });

  it("is the closest in angle to a bearing", () => {
    expect(bearing(10, -1)).to.equal(Heading.right);
    expect(bearing(-10, 8)).to.equal(Heading.downLeft);
  });
});
