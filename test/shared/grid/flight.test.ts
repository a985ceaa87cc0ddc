import { expect } from "chai";
import fc from "fast-check";
import { MAZE } from "../../../shared/games/snipes/rules/tuning.ts";
import { flyOneCell } from "../../../shared/grid/flight.ts";
import { HEADINGS } from "../../../shared/grid/heading.ts";
import { inRoom, isWall } from "../../../shared/grid/maze.ts";
import { buildMaze } from "../../../shared/grid/maze-builder.ts";
import { forAll } from "../../support/brawl.ts";
import { everywhere, expectPicture, picture, renderFlight } from "../../support/picture.ts";

const flies = (before: string, cells: number, path: string) =>
  everywhere(before, (world) => expect(renderFlight(world, cells)).to.equal(picture(path)));

const becomes = (before: string, after: string) =>
  everywhere(before, (world) => {
    flyOneCell(world.maze, world.bullets[0]!);
    expectPicture(world, after);
  });

describe("a flight", () => {
  it("reverses its vertical direction at a horizontal wall", () => {
    flies(
      `═══════
       .......
       .↗.....`,
      3,
      `═══════
       ..**...
       ....*..`,
    );
  });

  it("reverses its horizontal direction at a vertical wall", () => {
    flies(
      `↘..║
       ...║
       ...║
       ...║
       ...║`,
      4,
      `...║
       .*.║
       ..*║
       ..*║
       .*.║`,
    );
  });

  it("comes straight back from a wall met head on", () => {
    becomes(".→║", ".←║");
    becomes("═\n↑", "═\n↓");
  });

  it("reverses both ways in a corner", () => {
    becomes(
      `══█
       .↗║
       ..║`,
      `══█
       .↙║
       ..║`,
    );
  });

  it("reverses both ways on the point of a corner", () => {
    becomes(
      `.║.
       .█═
       ↗..`,
      `.║.
       .█═
       ↙..`,
    );
  });

  it("glances off the last cell of a wall", () => {
    becomes(
      `══..
       .↗..`,
      `══..
       ..↘.`,
    );
  });

  it("does not slip between two walls that touch at their corners", () => {
    becomes(
      `█.
       ↗█`,
      `█.
       ↙█`,
    );
  });

  it("never enters a wall of a real maze", () => {
    const maze = buildMaze(MAZE, 1983);
    const anyStart = fc.tuple(fc.nat(319), fc.nat(14), fc.nat(5), fc.constantFrom(...HEADINGS));
    forAll(anyStart, 300, ([room, x, y, heading]) => {
      const flight = { cell: inRoom(maze, room, x + 1, y + 1), heading };
      for (let cells = 0; cells < 200 && !isWall(maze, flight.cell); cells++) flyOneCell(maze, flight);
      expect(isWall(maze, flight.cell)).to.equal(false);
    });
  });
});
