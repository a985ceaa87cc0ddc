import { expect } from "chai";
import { hiveRows } from "../../client/games/snipes/sprites.ts";
import { drawWipe } from "../../client/render/wipe.ts";
import { Colour } from "../../client/screen/palette.ts";
import { Screen } from "../../client/screen/screen.ts";
import { createWorld } from "../../shared/games/snipes/create.ts";
import { EventKind, Prize, type World } from "../../shared/games/snipes/rules/world.ts";
import { cellAt } from "../../shared/grid/grid.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { drawn, rowsOf } from "../support/drawing.ts";
import { cellIn, worldFrom } from "../support/picture.ts";
import { hold, play } from "../support/play.ts";

const scene = () =>
  worldFrom(`
    ÔÔ..╔╗..@↑..@↗..@→..@↘..ÔÔ
    ◄►..╚╝..................◄►
    00..→...&↓..↙&..←&..↖&..11`);

const wide = (world: World, now = 0) => drawn(world, { now });

describe("drawing Snipes", () => {
  it("blinks the player every half second, above the initials", () => {
    const playerAt = (now: number) =>
      drawn(scene(), { now, screen: new Screen(40, 20) })
        .rows.slice(9, 12)
        .map((row) => row.slice(19, 21));
    expect(playerAt(499)).to.deep.equal(["ÔÔ", "◄►", "AA"]);
    expect(playerAt(500)).to.deep.equal(["OO", "◂▸", "AA"]);
    expect(playerAt(1000)).to.deep.equal(["ÔÔ", "◄►", "AA"]);
  });

  it("makes you white and the others yellow", () => {
    expect(["AA", "JB"].map(wide(scene()).fgAt)).to.deep.equal([Colour.white, Colour.yellow]);
  });

  it("gives each snipe its arrow, type A in magenta and type B in green", () => {
    const { text, fgAt } = wide(scene());
    expect(text)
      .to.match(/@↑..@↗..@→..@↘/)
      .and.to.match(/@↓..↙@..←@..↖@/);
    expect(["@↑", "@↓"].map(fgAt)).to.deep.equal([Colour.brightMagenta, Colour.brightGreen]);
  });

  it("flashes a bullet between bright red and red every 250 ms", () => {
    const world = scene();
    world.bullets[0]!.trajectory.start = world.tick;
    const fgs = [0, 249, 250, 500].map((now) => wide(world, now).fgAt("*"));
    expect(fgs).to.deep.equal([Colour.brightRed, Colour.brightRed, Colour.red, Colour.brightRed]);
  });

  it("flashes a hive every 75 ms, a third faster for each hit, and never under 10 ms", () => {
    const firstChange = (hits: number) => {
      const world = scene();
      for (const hive of world.hives) hive.hits = hits;
      const fgAt = (now: number) => wide(world, now).fgAt(hiveRows(world.hives[0]!)[0]!);
      expect(fgAt(0)).to.equal(Colour.brightCyan);
      let now = 0;
      while (fgAt(now) !== Colour.brightGreen) now++;
      return now;
    };
    expect([0, 1, 2, 9].map(firstChange)).to.deep.equal([75, 50, 34, 10]);
  });

  it("joins every wall to its neighbours, across the seam too", () => {
    const world = { ...createWorld({ mode: "coop", level: 1 }, [0], 7), tick: 100, hives: [], snipes: [], players: [] };
    const { rows, fgAt } = drawn(world, { centre: cellAt(world.maze, 0, 0), screen: new Screen(200, 60) });
    const isWall = (glyph?: string) => glyph !== undefined && !" ·".includes(glyph);
    for (const [y, row] of rows.entries()) {
      for (const [x, glyph] of [...row].entries()) {
        expect(isWall(glyph)).to.equal(world.maze.walls[cellAt(world.maze, x - 99, y - 30)] === 1);
        if (!isWall(glyph)) continue;
        if (isWall(row[x + 1])) expect("═╔╚╠╦╩╬").to.contain(glyph);
        if (isWall(row[x - 1])) expect("═╗╝╣╦╩╬").to.contain(glyph);
        if (isWall(rows[y + 1]?.[x])) expect("║╔╗╠╣╦╬").to.contain(glyph);
        if (isWall(rows[y - 1]?.[x])) expect("║╚╝╠╣╩╬").to.contain(glyph);
      }
    }
    expect(fgAt("═")).to.equal(Colour.brightBlue);
  });

  it("wipes with a rectangle of stars that grows from the centre", () => {
    const wiped = (progress: number) => {
      const screen = new Screen(14, 7);
      for (let row = 0; row < 7; row++) screen.text(0, row, ".".repeat(14), Colour.grey);
      drawWipe(screen, screen.area, progress);
      return rowsOf(screen);
    };
    expect(wiped(0)).to.deep.equal([
      "              ",
      "  **********  ",
      "  *........*  ",
      "  *........*  ",
      "  *........*  ",
      "  **********  ",
      "              ",
    ]);
    expect(wiped(0.5)[0]).to.equal("*".repeat(14));
    expect(wiped(1).join("")).to.equal(".".repeat(98));
  });

  it("never lets a control code into a cell", () => {
    const screen = new Screen(6, 1);
    screen.text(0, 0, "\x1b[\x07\x9b\u0301A", Colour.white);
    expect(rowsOf(screen)).to.deep.equal(["?[???A"]);
  });
});

describe("a floating word", () => {
  it("stays whole over a later explosion and a bullet", () => {
    const world = worldFrom(`
      ÔÔ.......→...
      ◄►...........
      00...........`);
    const cell = cellIn(world, 9, 2);
    const events = [
      { kind: EventKind.pickedUp, cell, seat: 0, detail: Prize.rapid, at: 0 },
      { kind: EventKind.snipeBurst, cell: cellIn(world, 7, 0), seat: 0, detail: 0, at: 0 },
    ];
    expect(drawn(world, { events }).text).to.contain("Rapid!");
  });
});

describe("the bullet that shot a player", () => {
  it("leaves its path on show for half a second", () => {
    const world = worldFrom(`
      ÔÔ..........ÔÔ
      ◄►..........◄►
      00..........11`);
    hold(world, { fire: Heading.right });
    const events = play(world, 4).map((event) => ({ ...event, at: 0 }));
    const tracers = events.filter(({ kind }) => kind === EventKind.tracer);
    expect(drawn(world, { now: 499, events: tracers }).rows[10]).to.contain("◄►***********");
    expect(drawn(world, { now: 500, events: tracers }).rows[10]).not.to.contain("**");
  });
});
