import { expect } from "chai";
import { BLASTS } from "../../client/games/snipes/effects.ts";
import { snipesClient } from "../../client/games/snipes/game.ts";
import { THINGS } from "../../client/games/snipes/legend.ts";
import { offerSprite } from "../../client/games/snipes/sprites.ts";
import { ZONE_STYLES } from "../../client/games/snipes/zones.ts";
import { helpPages } from "../../client/scenes/room/help.ts";
import { readSettings } from "../../client/scenes/settings.ts";
import { Colour } from "../../client/screen/palette.ts";
import { fgOf, Screen } from "../../client/screen/screen.ts";
import { wrapped } from "../../client/screen/text.ts";
import { asciiOf } from "../../client/terminal/plain-cells.ts";
import { underStatusBar } from "../../client/view/status-bar.ts";
import { drawDialog } from "../../client/widgets/dialog.ts";
import { createWorld } from "../../shared/games/snipes/create.ts";
import { bulletAfter } from "../../shared/games/snipes/rules/bullet.ts";
import { addHive } from "../../shared/games/snipes/rules/hive.ts";
import { addProp } from "../../shared/games/snipes/rules/props.ts";
import { QUEENS } from "../../shared/games/snipes/rules/queens.ts";
import { canMakeOut } from "../../shared/games/snipes/rules/sight.ts";
import { BARREL, DARKNESS, GATE, SPREADING, TICK_RATE } from "../../shared/games/snipes/rules/tuning.ts";
import { UPGRADES, Upgrade } from "../../shared/games/snipes/rules/upgrades.ts";
import { EventKind, Gun, type Hive, PropKind, QueenKind, SnipeKind } from "../../shared/games/snipes/rules/world.ts";
import { sightColsAt, ZONES } from "../../shared/games/snipes/rules/zones.ts";
import { type Cell, shifted } from "../../shared/grid/grid.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { drawn, rowsOf, sceneryOf } from "../support/drawing.ts";
import { cellIn, NEVER, spawnSnipe, worldFrom } from "../support/picture.ts";
import { hold, play } from "../support/play.ts";

const rows = (picture: string) => picture.trim().split(/\n\s*/);
const event = (kind: number, cell: Cell, detail = 0) => ({ kind, cell, seat: 1, detail });
const count = (text: string, glyphs: RegExp) => text.match(glyphs)?.length ?? 0;

function calmScreen(): Screen {
  const screen = new Screen(60, 20);
  screen.isCalm = true;
  return screen;
}

const alone = () =>
  worldFrom(
    `
  ÔÔ
  ◄►
  00`,
    { isVast: true },
  );

describe("a bullet's look", () => {
  function fired(ticks: number) {
    const world = worldFrom(`
      ÔÔ............║
      ◄►............║
      00............║`);
    hold(world, { fire: Heading.right });
    play(world);
    hold(world, {});
    play(world, ticks);
    return world;
  }

  it("has a trail that fades", () => {
    const world = fired(2);
    const { picture, tileAt } = drawn(world);
    expect(picture(cellIn(world, 0, 1), 15, 1)).to.deep.equal(["◄►.....··•*...║"]);
    expect([7, 8, 9].map((col) => fgOf(tileAt(cellIn(world, col, 1))))).to.deep.equal([
      Colour.darkGrey,
      Colour.red,
      Colour.brightRed,
    ]);
  });

  it("lights the wall where it bounces, except in calm mode", () => {
    const [before, after] = [fired(2), fired(4)];
    const fgs = [drawn(before), drawn(after), drawn(after, { screen: calmScreen() })].map(({ fgAt }) => fgAt("║"));
    expect(fgs).to.deep.equal([Colour.brightBlue, Colour.white, Colour.brightBlue]);
  });
});

describe("the ground round a hive", () => {
  function ground(fields: Partial<Hive>) {
    const world = alone();
    addHive(world, { cell: cellIn(world, 12, 0), ...fields });
    return drawn(world).picture(cellIn(world, 7, -2), 12, 6);
  }

  it("shrinks by the share of hits, as the hive crumbles", () => {
    expect(ground({})).to.deep.equal(
      rows(`
      ...░░░░░░...
      .░░░▒▒▒▒░░░.
      ░░░▒▒╔╗▒▒░░░
      ░░░▒▒╚╝▒▒░░░
      .░░░▒▒▒▒░░░.
      ...░░░░░░...`),
    );
    expect(ground({ hits: 2 })).to.deep.equal(
      rows(`
      ............
      ............
      ...░░┌·░░...
      ...░░·┘░░...
      ............
      ............`),
    );
    expect(ground({ hits: 16, toughness: 24 })).to.deep.equal(ground({ hits: 2 }));
  });

  it("spreads while a hive grows", () => {
    const [young, old] = [SPREADING.growTicks, 1].map((left) =>
      ground({ toughness: 1, growsAt: alone().tick + left }).join("\n"),
    );
    expect(young).to.match(/╭╮.*\n.*╰╯/);
    expect(count(old!, /[░▒]/g)).to.be.above(count(young!, /[░▒]/g) + 30);
  });
});

describe("an explosion", () => {
  it("is a star for a snipe", () => {
    const world = alone();
    const events = [event(EventKind.snipeShot, cellIn(world, 10, 1))];
    expect(drawn(world, { events }).picture(cellIn(world, 8, 0), 5, 3)).to.deep.equal([".\\│/.", "─▒█▒─", "./│\\."]);
  });

  it("leaves a scorch mark until the level ends", () => {
    const world = alone();
    const field = snipesClient.renderer.createField();
    drawn(world, { field, events: [event(EventKind.hiveDestroyed, cellIn(world, 12, 0))] });
    const later = drawn(world, { field, now: 60_000 });
    expect(later.picture(cellIn(world, 9, 0), 8, 2)).to.deep.equal(["░░░▒▒░░░", "░░░▒▒░░░"]);
    expect(fgOf(later.tileAt(cellIn(world, 12, 0)))).to.equal(Colour.darkGrey);
    expect(drawn({ ...world, maze: { ...world.maze } }, { field }).picture(cellIn(world, 9, 0), 8, 1)).to.deep.equal([
      "........",
    ]);
  });

  it("never hides a snipe, and holds still in calm mode", () => {
    const world = alone();
    const cell = cellIn(world, 12, 0);
    spawnSnipe(world, SnipeKind.a, cell, Heading.right);
    for (const [kind, { ms }] of Object.entries(BLASTS)) {
      const events = [event(Number(kind), cell, 1)];
      const times = [0, ms / 3, ms - 1];
      for (const now of times) expect(drawn(world, { now, events }).text).to.contain("@→");
      expect(new Set(times.map((now) => drawn(world, { now, events, screen: calmScreen() }).text)).size).to.equal(1);
    }
  });

  it("is one flash for a whole chain of barrels", () => {
    const world = alone();
    const fuseMs = (1000 * BARREL.fuseTicks) / TICK_RATE;
    const chain = [-21, -14, -7, 0, 7, 14, 21].map((col, index) => ({
      ...event(EventKind.barrelExploded, cellIn(world, col, 4)),
      at: index * fuseMs,
    }));
    const hotCells = Array.from({ length: 75 }, (_, frame) => {
      const now = 20 * frame;
      const { screen } = drawn(world, { now, events: chain.filter(({ at }) => at <= now) });
      return screen.cells.filter((cell) => fgOf(cell) === Colour.yellow || fgOf(cell) === Colour.white).length;
    });
    const half = Math.max(...hotCells) / 2;
    expect(hotCells.filter((cells, frame) => cells < half && (hotCells[frame - 1] ?? 0) >= half)).to.have.length(1);
  });
});

describe("the zones' look", () => {
  it("differs in walls and colour, and no floor is brighter than dark grey", () => {
    const styles = Object.values(ZONE_STYLES);
    expect(new Set(styles.map(({ fg }) => fg)).size).to.equal(ZONES.length);
    expect(new Set(styles.map(({ joints, accents }) => joints + accents)).size).to.equal(ZONES.length);
    for (let level = 1; level <= ZONES.length; level++) {
      const world = createWorld({ mode: "coop", level }, [0], 1);
      const { tiles } = sceneryOf(world);
      const floor = tiles.filter((tile, cell) => tile !== 0 && !world.maze.walls[cell]);
      expect(tiles.every((tile, cell) => tile !== 0 || !world.maze.walls[cell])).to.equal(true);
      expect([...new Set(floor.map(fgOf))]).to.satisfy((fgs: Colour[]) =>
        fgs.every((fg) => fg === Colour.blue || fg === Colour.darkGrey),
      );
      expect(floor.length / tiles.length).to.be.within(0.005, 0.15);
    }
  });

  it("has barrels, cracked walls and teleporters, each explained once", () => {
    const world = alone();
    addProp(world, { kind: PropKind.barrel, cell: cellIn(world, 4, 0) });
    addProp(world, { kind: PropKind.wallAcross, cell: cellIn(world, 4, 2) });
    addProp(world, { kind: PropKind.wallAcross, cell: cellIn(world, 4, 3), hits: 1 });
    world.teleporters = [cellIn(world, 10, 0)];
    expect(drawn(world).picture(cellIn(world, 4, 0), 15, 4)).to.deep.equal(
      rows(`
      ≡≡..░░«T1»░░...
      .....░░░░░░....
      ▚▚▚▚▚▚▚▚▚▚▚▚▚▚▚
      ▚▗▚▗▚▗▚▗▚▗▚▗▚▗▚`),
    );
    const field = snipesClient.renderer.createField();
    const tips = [0, 1, 2, 3].map(
      (turn) =>
        /[A-Z][a-z ]+(?=:)/.exec(drawn({ ...world, tick: world.tick + turn }, { field, now: 5000 * turn }).text)?.[0],
    );
    expect(tips).to.deep.equal(["Barrel", "Cracked wall", "Teleporter", undefined]);
  });

  it("keeps a tip readable while points rise through it", () => {
    const world = alone();
    addProp(world, { kind: PropKind.barrel, cell: cellIn(world, 4, 0) });
    const centre = world.players[0]!.body.cell;
    const kill = (dy: number) => ({
      kind: EventKind.snipeShot,
      cell: shifted(world.maze, centre, 0, dy),
      seat: 0,
      detail: 0,
    });
    const { text } = drawn(world, { centre, events: [kill(-7), kill(-3)] });
    expect(text).to.contain("Barrel: its blast spares you").and.contain("+25");
  });

  it("has gates that warn and then crackle, and are heard doing so", () => {
    const world = alone();
    const gate = { cell: cellIn(world, 4, 0), size: { cols: 4, rows: 1 }, phase: 0, ...GATE };
    world.gates = [gate];
    const frameAt = (tick: number) => ({
      snapshot: world,
      predicted: { ...world, tick },
      interpolatedTick: tick,
      predictedTick: tick,
      now: 0,
      events: [],
    });
    const ticks = Array.from({ length: GATE.periodTicks }, (_, tick) => GATE.periodTicks + tick);
    const looks = ticks.map((tick) => drawn({ ...world, tick }).picture(gate.cell, 4, 1)[0]);
    expect([...new Set(looks)]).to.deep.equal(["╌╌╌╌", "····", "/\\/\\"]);
    const heard = ticks.filter(
      (tick) =>
        snipesClient.sounds(frameAt(tick - 1), frameAt(tick), [], { centre: gate.cell, followed: 0 }).length > 0,
    );
    expect(heard).to.deep.equal(ticks.filter((_, index) => index > 0 && looks[index] !== looks[index - 1]));
  });
});

describe("darkness", () => {
  function crypt() {
    const world = worldFrom(
      `
      .....║..................║
      .....║..................║
      ÔÔ...║...@→.............║
      ◄►...║..................║
      00...║..................║
      .....║..................║
      .....║..................║`,
      { isVast: true },
    );
    Object.assign(world, { zone: "catacombs", sightCols: sightColsAt(4) });
    return world;
  }

  it("shows a snipe behind a near wall as eyes, and nothing further off", () => {
    const world = crypt();
    spawnSnipe(world, SnipeKind.a, cellIn(world, DARKNESS.senseCols + 1, 3), Heading.right);
    const { picture } = drawn(world, { screen: new Screen(120, 20) });
    expect(picture(cellIn(world, 6, 2), 8, 1)).to.deep.equal(["...oo..."]);
    expect(picture(cellIn(world, DARKNESS.senseCols, 3), 4, 1)).to.deep.equal(["...."]);
  });

  it("is lit by a shot, and remembers the walls in blue", () => {
    const world = crypt();
    const field = snipesClient.renderer.createField();
    const lit = (origin: Cell) => ({
      ...world,
      bullets: [
        bulletAfter(
          world.maze,
          { slot: 0, owner: 0, gun: Gun.plain, trajectory: { origin, heading: Heading.up, start: world.tick } },
          0,
        ),
      ],
    });
    const farWall = cellIn(world, 24, 3);
    expect(drawn(lit(cellIn(world, 12, 4)), { field }).text).to.contain("@→");
    expect(fgOf(drawn(lit(cellIn(world, 21, 4)), { field }).tileAt(farWall))).to.equal(Colour.grey);
    expect(fgOf(drawn(world, { field }).tileAt(farWall))).to.equal(Colour.blue);
  });

  it("shows every snipe that the rules say can be made out", () => {
    const world = createWorld({ mode: "coop", level: 4 }, [0], 3);
    let checked = 0;
    for (let turn = 0; turn < 20; turn++) {
      play(world, 10);
      const centre = shifted(world.maze, world.players[0]!.body.cell, 0, 1);
      const { tileAt } = drawn({ ...world, tick: 100 }, { screen: new Screen(120, 60) });
      for (const { cell } of filled(world.snipes).filter(({ cell }) => canMakeOut(world, centre, cell))) {
        expect(fgOf(tileAt(cell))).to.be.above(Colour.darkGrey);
        checked++;
      }
    }
    expect(checked).to.be.above(10);
  });
});

describe("a Queen's look", () => {
  function queen(fields: Partial<Hive>) {
    const world = alone();
    addHive(world, { cell: cellIn(world, 12, 0), isQueen: true, toughness: 40, heading: Heading.left, ...fields });
    const look = drawn(world);
    return { ...look, around: look.picture(cellIn(world, 8, -1), 11, 5) };
  }

  it("shows the lanes of her attack before it comes", () => {
    expect(queen({ queenKind: QueenKind.huntress, strikesAt: alone().tick + 5 }).around).to.deep.equal([
      "...........",
      "····\\╔▲▲╗/.",
      "····═╣ÒÓ╠═.",
      "····/╚▼▼╝\\.",
      "...........",
    ]);
  });

  it("shows her shield, and her health under her name", () => {
    const { around, rows: lines } = queen({ queenKind: QueenKind.mirror, hits: 20, shieldUntil: NEVER });
    expect(around).to.deep.equal(
      rows(`
      ...╭──────╮
      ...(▗▀▲▲▀▖)
      ...(▌.ØØ.▐)
      ...(▝▄▄▄▄▘)
      ...╰──────╯`),
    );
    expect(lines[0]).to.contain(`Mirror Queen (${"█".repeat(10)}${"░".repeat(10)})`);
  });

  it("comes with a hint on first meeting", () => {
    for (const queenKind of Object.values(QueenKind))
      expect(queen({ queenKind }).text).to.contain(QUEENS[queenKind].hint);
  });
});

describe("upgrade offers", () => {
  function offered(...places: [dx: number, dy: number, upgrade: number, seat?: number][]) {
    const world = alone();
    world.clearedAt = world.tick;
    world.offers = places.map(([dx, dy, upgrade, seat = 0]) => ({ seat, cell: cellIn(world, dx, dy), upgrade }));
    return drawn(world, { screen: new Screen(60, 18) }).text;
  }

  it("are named and explained, and only one's own are shown", () => {
    const text = offered(
      [-14, 1, Upgrade.twin],
      [14, 1, Upgrade.sprint],
      [0, 6, Upgrade.bank],
      [10, 5, Upgrade.ram, 1],
    );
    for (const { id, name, ranks } of [UPGRADES[Upgrade.twin]!, UPGRADES[Upgrade.sprint]!, UPGRADES[Upgrade.bank]!]) {
      expect(text).to.contain(offerSprite(id).glyphs).and.to.contain(name).and.to.contain(ranks[0]);
    }
    expect(text).to.contain("cleared!").and.not.to.contain("Ram");
  });

  it("explain the nearer of two that are too close for both", () => {
    const text = offered([20, 1, Upgrade.twin], [8, 1, Upgrade.sprint]);
    expect(text).to.contain("Twin").and.to.contain(UPGRADES[Upgrade.sprint]!.ranks[0]).and.not.to.contain("each shot");
  });

  it("show over the caption", () => {
    expect(offered([0, -7, Upgrade.twin])).to.contain("{=}");
  });
});

describe("the help for Snipes", () => {
  const { legend, chapters } = snipesClient.info;
  const entries = [...legend, ...Object.values(chapters!).flat()];

  it("gives each thing a look of its own in ASCII", () => {
    const things = [...legend, ...Object.values(THINGS), ...UPGRADES.map(({ id }) => offerSprite(id))];
    const looks = things.map(({ glyphs }) =>
      String.fromCharCode(...[...glyphs].map((glyph) => asciiOf(glyph.charCodeAt(0)))),
    );
    expect(new Set(looks).size).to.equal(things.length);
  });

  for (const [cols, height] of [
    [40, 20],
    [76, 20],
    [80, 25],
  ] as const) {
    it(`fits every entry on its pages at ${cols} by ${height}`, () => {
      const keymap = readSettings({}).keymap;
      const pages = helpPages(snipesClient, keymap, { reportsReleases: true }, { cols, device: "keyboard" }).map(
        (lines) => {
          const screen = new Screen(cols, height);
          drawDialog(
            screen,
            { title: "Help", lines, actions: [{ key: "Tab", label: "More", run() {} }] },
            underStatusBar(screen, snipesClient.hud),
          );
          return rowsOf(screen).slice(2).join("\n");
        },
      );
      for (const page of pages) expect(page).to.match(/═ Help ═[\s\S]*More[\s\S]*╚═{9}/);
      for (const { meaning } of entries) for (const part of wrapped(meaning, 31)) expect(pages.join()).to.contain(part);
    });
  }
});
