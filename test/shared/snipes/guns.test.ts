import { expect } from "chai";
import { GUNS } from "../../../shared/games/snipes/rules/guns.ts";
import { PICKUP } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, Gun, type World } from "../../../shared/games/snipes/rules/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { everywhere, expectPicture, NEVER, positionOf, worldFrom } from "../../support/picture.ts";
import { hold, play, playUntil } from "../../support/play.ts";

/** One shot to the right, at snipes that stand still. */
function shoot(world: World, gun?: Gun) {
  if (gun !== undefined) Object.assign(world.players[0]!, { gun, gunUntil: NEVER });
  for (const snipe of filled(world.snipes)) snipe.stepsAt = NEVER;
  hold(world, { fire: Heading.right });
  const events = play(world);
  hold(world, {});
  return events;
}

const gunsInFlight = (world: World) => [...new Set(filled(world.bullets).map(({ gun }) => gun))];

describe("a gun", () => {
  for (const [prize, name] of [
    ["[W]", "spread"],
    ["[P]", "piercing"],
    ["[H]", "heavy"],
  ] as const) {
    it(`is the ${name} one from its prize until that runs out`, () => {
      for (const [ticks, gun] of [
        [PICKUP.gunTicks - 1, Gun[name]],
        [PICKUP.gunTicks, Gun.plain],
      ] as const) {
        everywhere(`ÔÔ...\n◄►${prize}\n00...`, (world) => {
          hold(world, { move: Heading.right });
          play(world);
          hold(world, {});
          play(world, ticks - 1);
          shoot(world);
          expect(gunsInFlight(world)).to.eql([gun]);
        });
      }
    });
  }

  it("gives way to the next one picked up", () => {
    const world = worldFrom("ÔÔ......\n◄►[W][H]\n00......");
    hold(world, { move: Heading.right });
    play(world, 4);
    shoot(world);
    expect(gunsInFlight(world)).to.eql([Gun.heavy]);
  });

  it("that spreads fires three at once", () => {
    everywhere(
      `......
       ......
       ......
       ......
       ÔÔ....
       ◄►....
       00....
       ......
       ......
       ......
       ......`,
      (world) => {
        shoot(world, Gun.spread);
        expectPicture(
          world,
          `.....↗
           ......
           ......
           ......
           ÔÔ....
           ◄►...→
           00....
           ......
           ......
           ......
           .....↘`,
        );
      },
    );
  });

  it("that pierces goes on through snipes, stops at a hive, and counts as one hit", () => {
    everywhere(
      `ÔÔ.........
       ◄►@↑&↑.╔╗@↑
       00.....╚╝..`,
      (world) => {
        shoot(world, Gun.piercing);
        playUntil(world, () => filled(world.bullets).length === 0);
        expectPicture(
          world,
          `ÔÔ.........
           ◄►.....╔╗@↑
           00.....╚╝..`,
        );
        expect(world.hives[0]!.hits).to.equal(1);
        expect(world.players[0]).to.deep.include({ kills: 2, levelStats: { shots: 1, hits: 1, killsBefore: 0 } });
      },
    );
  });

  it("that is heavy is slow, and destroys a hive in one hit", () => {
    const { cellsPerTick } = GUNS[Gun.heavy];
    expect(cellsPerTick).to.be.below(GUNS[Gun.plain].cellsPerTick);
    everywhere(
      `ÔÔ.......
       ◄►.....╔╗
       00.....╚╝`,
      (world) => {
        shoot(world, Gun.heavy);
        expect(positionOf(world, world.bullets[0]!.cell)).to.eql([1 + cellsPerTick, 1]);
        expect(play(world, 6).map((event) => event.kind)).to.eql([EventKind.hiveDestroyed]);
        expect(filled(world.bullets)).to.eql([]);
      },
    );
  });
});
