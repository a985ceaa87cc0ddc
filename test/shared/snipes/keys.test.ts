import { expect } from "chai";
import fc from "fast-check";
import { bodyAt } from "../../../shared/games/maze/rewind.ts";
import { spawnAt } from "../../../shared/games/snipes/rules/player.ts";
import { PICKUP } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Bullet, Gun } from "../../../shared/games/snipes/rules/world.ts";
import { colsTo, rowsTo } from "../../../shared/grid/grid.ts";
import { HEADINGS, Heading, NONE } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { forAll } from "../../support/brawl.ts";
import { cellIn, everywhere, expectPicture, NEVER, positionOf, worldFrom } from "../../support/picture.ts";
import { hold, play } from "../../support/play.ts";

const ALONE = `
  ÔÔ
  ◄►
  00`;

const anyDirection = fc.constantFrom(...HEADINGS, NONE);

describe("late keys", () => {
  it("leave a player where keys on time would have, up to 8 ticks late", () => {
    const COURTYARD = `
      █═══════...═█
      ║...........║
      ║...ÔÔ...╔╗..
      ....◄►...╚╝..
      ....00.......
      ............║
      █══....═════█`;
    const anyChange = fc.record({ move: anyDirection, after: fc.integer({ min: 1, max: 6 }), late: fc.nat(8) });
    forAll(fc.array(anyChange, { minLength: 1, maxLength: 12 }), 150, (changes) => {
      const bodyAfter = (isLate: boolean) => {
        const world = worldFrom(COURTYARD, { at: [-5, -3] });
        let tick = world.tick;
        for (const { move, after, late } of changes) {
          tick += after;
          play(world, Math.max(0, tick - 1 + (isLate ? late : 0) - world.tick));
          hold(world, { move, tick });
        }
        play(world, tick + 8 - world.tick);
        return world.players[0]!.body;
      };
      expect(bodyAfter(true)).to.eql(bodyAfter(false));
    });
  });

  it("fire the shot that keys on time would have", () => {
    const bulletsAfter = (late: number) => {
      const world = worldFrom(ALONE, { at: [-1, -1] });
      const tick = world.tick + 1;
      play(world, late);
      hold(world, { move: Heading.downLeft, fire: Heading.upRight, tick });
      play(world, 12 - late);
      return world.bullets;
    };
    expect(bulletsAfter(0)).to.have.length(3);
    for (let late = 1; late <= 8; late++) expect(bulletsAfter(late), `${late} late`).to.eql(bulletsAfter(0));
  });

  it("count from the next tick when they are later than that", () => {
    const world = worldFrom(ALONE);
    const tick = world.tick + 1;
    play(world, 9);
    hold(world, { move: Heading.right, tick });
    play(world);
    expect(positionOf(world, world.players[0]!.body.cell)).to.eql([1, 0]);
  });

  it("do not reach back to before an arrival", () => {
    const world = worldFrom(ALONE);
    spawnAt(world, world.players[0]!, cellIn(world, 10, 0));
    play(world, 2);
    hold(world, { move: Heading.right, tick: world.tick - 6 });
    expect(positionOf(world, world.players[0]!.body.cell)).to.eql([12, 0]);
  });

  it("do not put a player back where another now stands", () => {
    everywhere(
      `ÔÔÔÔ....
       ◄►◄►....
       1100....`,
      (world) => {
        const tick = world.tick + 1;
        for (const seat of [0, 1]) hold(world, { move: Heading.right }, seat);
        play(world, 3);
        hold(world, { tick: tick + 1 });
        expectPicture(
          world,
          `...ÔÔÔÔ.
           ...◄►◄►.
           ...1100.`,
        );
      },
    );
  });

  it("are ignored from a seat that is not playing", () => {
    const world = worldFrom(ALONE);
    const before = structuredClone(world);
    hold(world, { move: Heading.up, fire: Heading.up, tick: world.tick }, 5);
    expect(world).to.eql(before);
  });
});

describe("no sequence of inputs", () => {
  const anyInput = fc.record({
    // Mostly one way, since keys that cancel out would hide a gain.
    move: fc.oneof(fc.constant(Heading.downRight), anyDirection),
    fire: anyDirection,
    lagTicks: fc.nat(8),
    ahead: fc.oneof(
      { weight: 9, arbitrary: fc.integer({ min: -10, max: 3 }) },
      fc.integer({ min: -100, max: 2 ** 31 }),
    ),
  });
  const anyFlood = fc.array(fc.array(anyInput, { maxLength: 6 }), { minLength: 20, maxLength: 40 });

  it("gains speed", () => {
    forAll(anyFlood, 150, (flood) => {
      const world = worldFrom(ALONE);
      const player = world.players[0]!;
      const first = world.tick;
      spawnAt(world, player, player.body.cell);
      const path = [player.body.cell];
      for (const inputs of flood) {
        for (const { ahead, ...keys } of inputs) hold(world, { ...keys, tick: world.tick + ahead });
        play(world);
        // Late keys may rewrite the recent past, but what they leave must still be a walk.
        for (let tick = Math.max(first + 1, world.tick - 8); tick <= world.tick; tick++) {
          path[tick - first] = bodyAt(world, player, tick).cell;
        }
      }
      const reach = (measure: typeof colsTo, ticks: number) =>
        Math.max(...path.slice(ticks).map((cell, from) => Math.abs(measure(world.maze, path[from]!, cell))));
      expect(reach(colsTo, 1)).to.be.at.most(1);
      expect(reach(rowsTo, 1)).to.be.at.most(1);
      expect(reach(rowsTo, 2)).to.be.at.most(1);
    });
  });

  for (const [name, gun] of Object.entries(Gun)) {
    for (const isRapid of [false, true]) {
      it(`gains shots from the ${name} gun${isRapid ? " with rapid fire" : ""}`, () => {
        let maxShots = 0;
        forAll(anyFlood, gun === Gun.plain && !isRapid ? 150 : 25, (flood) => {
          const world = worldFrom(ALONE);
          // Both run out in mid-flood, where a late key could reach back for them.
          const until = world.tick + 15;
          Object.assign(world.players[0]!, { gun, gunUntil: until, rapidUntil: isRapid ? until : 0 });
          const bullets = new Set<Bullet>();
          for (const inputs of flood) {
            for (const { ahead, ...keys } of inputs) hold(world, { ...keys, tick: world.tick + ahead });
            play(world);
            for (const bullet of filled(world.bullets)) bullets.add(bullet);
          }
          const starts = [...bullets].map(({ trajectory }) => trajectory.start).sort((a, b) => a - b);
          const shots = [...new Set(starts)];
          for (const [index, start] of shots.entries()) {
            const reload = isRapid && start < until ? PICKUP.rapidReloadTicks : 5;
            expect(start).to.be.at.most(world.tick);
            expect(shots[index + 1] ?? NEVER).to.be.at.least(start + reload);
            expect(starts.filter((it) => it === start)).to.have.length(gun === Gun.spread && start < until ? 3 : 1);
          }
          maxShots = Math.max(maxShots, shots.length);
        });
        expect(maxShots).to.be.above(3);
      });
    }
  }
});
