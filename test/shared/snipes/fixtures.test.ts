import { expect } from "chai";
import { GATE } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import {
  cellIn,
  everywhere,
  expectPicture,
  NEVER,
  positionOf,
  render,
  spawnSnipe,
  worldFrom,
} from "../../support/picture.ts";
import { destroyEnemies, freeze, hold, kindsOf, play, playUntil, SECOND } from "../../support/play.ts";

describe("a gate", () => {
  it("warns for 1.2 seconds and is live for one, every 6", () => {
    const world = worldFrom("╎\n╎\n╎");
    const ticksAs = (glyph: string) => playUntil(world, () => !render(world).includes(glyph));
    expect([..."╎┃┊╎"].map(ticksAs)).to.eql([30, 25, 95, 30]);
  });

  it("lets a player through while it warns, and takes a life while it is live", () => {
    for (const [glyph, lives] of [
      ["┊", 5],
      ["╎", 5],
      ["┃", 4],
    ] as const) {
      everywhere("ÔÔ.|..\n◄►.|..\n00.|..".replaceAll("|", glyph), (world) => {
        hold(world, { move: Heading.right });
        expect(kindsOf(play(world, 6))).to.eql(lives === 5 ? [] : [EventKind.playerShocked]);
        expect(world.players[0]!.lives).to.equal(lives);
      });
    }
  });

  it("spares a shield, and is off once the level is cleared", () => {
    for (const spare of ["shield", "cleared"]) {
      const world = worldFrom("ÔÔ.┃\n◄►.┃\n00.┃");
      if (spare === "shield") world.players[0]!.shieldUntil = NEVER;
      else destroyEnemies(world);
      hold(world, { move: Heading.right });
      expect(kindsOf(play(world, 6))).to.not.include(EventKind.playerShocked);
      expect(render(world).includes("┃")).to.equal(spare === "shield");
    }
  });

  it("kills a snipe that is in it as it goes live, for no points", () => {
    everywhere(".╎...\n.╎.@↑\n.╎...", (world) => {
      spawnSnipe(world, SnipeKind.a, cellIn(world, 0, 1), Heading.up);
      freeze(world);
      expect(play(world, GATE.warningTicks - 1)).to.eql([]);
      expect(kindsOf(play(world))).to.eql([EventKind.snipeBurst]);
      expectPicture(world, ".┃...\n.┃.@↑\n.┃...");
      expect(world.players[0]!.score).to.equal(0);
    });
  });
});

describe("a teleporter", () => {
  const PAIR = `
    ÔÔ<TT>........<TT>......
    ◄►......................
    00......................`;
  const ARRIVED = `
    ..<TT>........<ÔÔ>......
    ...............◄►.......
    ...............00.......`;
  const teleports = (events: GameEvent[]) => kindsOf(events).filter((kind) => kind === EventKind.teleported).length;

  it("takes a player to its twin, who may then stand there", () => {
    everywhere(PAIR, (world) => {
      hold(world, { move: Heading.right });
      expect(teleports(play(world))).to.equal(1);
      hold(world, {});
      expect(play(world, SECOND)).to.eql([]);
      expectPicture(world, ARRIVED);
    });
  });

  it("takes back one who steps off and on again", () => {
    const world = worldFrom(PAIR);
    hold(world, { move: Heading.right });
    play(world, 7);
    hold(world, { move: Heading.left });
    playUntil(world, () => positionOf(world, world.players[0]!.body.cell)[0] === 3, 4);
  });

  it("kills the snipes round the far end", () => {
    everywhere(
      `ÔÔ<TT>........<TT>.......
       ◄►................@↑...@↑
       00.......................`,
      (world) => {
        freeze(world);
        hold(world, { move: Heading.right });
        expect(kindsOf(play(world))).to.eql([EventKind.teleported, EventKind.snipeShot]);
        expect(filled(world.snipes)).to.have.length(1);
      },
    );
  });

  it("does nothing while another player stands at the far end", () => {
    everywhere("ÔÔ<TT>...<TT>\n◄►........ÔÔ.\n00........◄►.\n..........11.", (world) => {
      hold(world, { move: Heading.right });
      expect(play(world, 3)).to.eql([]);
    });
  });

  it("is not skipped by a late key that carries a player right over it", () => {
    const world = worldFrom(PAIR);
    play(world, 8);
    hold(world, { move: Heading.right, tick: world.tick - 7 });
    expect(teleports(play(world))).to.equal(1);
  });

  it("does not send back a player whose late key undoes the steps off it", () => {
    const world = worldFrom(PAIR);
    hold(world, { move: Heading.right });
    play(world, 6);
    hold(world, { tick: world.tick - 4 });
    expect(play(world, SECOND)).to.eql([]);
    expectPicture(world, ARRIVED);
  });
});
