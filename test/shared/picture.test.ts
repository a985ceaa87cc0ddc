import { expect } from "chai";
import { xOf, yOf } from "../../shared/grid/grid.ts";
import { everywhere, expectPicture, worldFrom } from "../support/picture.ts";

describe("a pictured world", () => {
  const EVERYTHING = `
    ══════█.ÔÔ.ÔÔ.
    ║.╔╗..↗.◄►.◄►.
    ║.╚╝..←.00.77.
    ║→←@&↓..↖&@↘..
    QQQQQQ.%→←$°⇗.
    QQQQQQ.#↑¤↓[S]
    QQQQQQ[B][W]⇐.`;

  it("renders as it was drawn", () => {
    everywhere(EVERYTHING, (world) => expectPicture(world, EVERYTHING));
  });

  it("renders the zones' things, the other Queens and the offers as they were drawn", () => {
    const scene = `
      ▒░┊╎┃.▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒.
      ▒░┊╎┃.<TT>()«»┌┐<TT>..
      ▒░┊╎┃.........└┘......
      ▒░ÔÔHHHHHHMMMMMM{T}{G}
      ▒░◄►HHHHHHMMMMMM{P}{F}
      ▒░00HHHHHHMMMMMM{K}{L}`;
    everywhere(scene, (world) => expectPicture(world, scene));
  });

  it("is tried with its sprites cut by each seam", () => {
    const cuts = new Set<string>();
    everywhere(EVERYTHING, ({ maze, hives }) => {
      if (xOf(maze, hives[0]!.cell) === maze.width - 1) cuts.add("side");
      if (yOf(maze, hives[0]!.cell) === maze.height - 1) cuts.add("bottom");
    });
    expect(cuts).to.have.keys("side", "bottom");
  });

  it("refuses half a sprite", () => {
    expect(() => worldFrom(".╔╗.")).to.throw("column 1, row 0");
  });
});
