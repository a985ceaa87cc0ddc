import { expect } from "chai";
import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { dropPickups } from "../../../shared/games/snipes/rules/pickup.ts";
import { isShielded } from "../../../shared/games/snipes/rules/player.ts";
import { PICKUP, PLAYER } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, Prize, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { ROW_COLS } from "../../../shared/grid/grid.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { REWIND_TICKS } from "../../../shared/protocol/input.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { cellIn, everywhere, expectPicture, positionOf, render, spawnSnipe, worldFrom } from "../../support/picture.ts";
import { hold, play, SECOND } from "../../support/play.ts";

const beside = (prize: string) => `ÔÔ...\n◄►${prize}\n00...`;

function take(world: World) {
  hold(world, { move: Heading.right });
  const events = play(world);
  hold(world, {});
  return events;
}

describe("a prize", () => {
  it("is left by a destroyed hive, and waits 20 s", () => {
    everywhere("→→→╔╗.\n...╚╝.", (world) => {
      play(world);
      expect(render(world)).to.match(/^\.{3}\[.\]\n\.{6}$/);
      play(world, 20 * SECOND - 1);
      expect(world.pickups).to.have.length(1);
      play(world);
      expect(world.pickups).to.eql([]);
    });
  });

  it("is not left by a hive that is only hit", () => {
    everywhere("→→╔╗\n..╚╝", (world) => {
      play(world);
      expect(world.hives[0]!.hits).to.equal(2);
      expect(world.pickups).to.eql([]);
    });
  });

  it("may be any of them, and is least often a life", () => {
    const world = worldFrom(".");
    const prizes = Array.from({ length: 5000 }, () => {
      dropPickups(world, [{ kind: EventKind.hiveDestroyed, cell: 0, seat: 0, detail: 0 }]);
      return world.pickups.pop()!.prize;
    });
    const count = (prize: Prize) => prizes.filter((it) => it === prize).length;
    expect(count(Prize.life)).to.be.above(0);
    for (const prize of Object.values(Prize))
      if (prize !== Prize.life) expect(count(prize)).to.be.above(count(Prize.life));
  });

  it("goes to one player only, on a touch", () => {
    everywhere(
      `ÔÔ...ÔÔ
       ◄►[L]◄►
       00...11`,
      (world) => {
        const { cell } = world.pickups[0]!;
        expect(play(world)).to.eql([]);
        hold(world, { move: Heading.left }, 1);
        expect(take(world)).to.eql([{ kind: EventKind.pickedUp, cell, seat: 0, detail: Prize.life }]);
        expect(world.players.map((player) => player.lives)).to.eql([6, 5]);
        expect(world.pickups).to.eql([]);
      },
    );
  });

  it("is taken by keys that came late and had already walked past it", () => {
    for (let late = 1; late <= REWIND_TICKS; late++) {
      const world = worldFrom(`ÔÔ...........\n◄►[L]........\n00...........`);
      play(world, SECOND);
      hold(world, { move: Heading.right, tick: world.tick + 1 - late });
      play(world);
      expect(world.players[0]!.lives, `${late} ticks late`).to.equal(6);
    }
  });

  it("is not taken by one who had passed before it fell", () => {
    const world = worldFrom(`ÔÔ...........\n◄►...........\n00...........`);
    hold(world, { move: Heading.right });
    play(world, 6);
    dropPickups(world, [{ kind: EventKind.queenDestroyed, cell: cellIn(world, 2, 1), seat: 0, detail: 0 }]);
    play(world);
    expect(world.pickups).to.have.length(1);
  });

  it("lets bullets pass", () => {
    everywhere("→[S].", (world) => {
      play(world);
      expectPicture(world, ".[S]→");
    });
  });

  it("of a life gives none beyond the most", () => {
    const world = worldFrom(beside("[L]"));
    world.players[0]!.lives = PLAYER.maxLives;
    expect(take(world)).to.have.length(1);
    expect(world.players[0]!.lives).to.equal(PLAYER.maxLives);
  });

  it("of a shield stops snipes, spears and rivals' bullets, until it runs out", () => {
    everywhere(
      `ÔÔ..⇐...ÔÔ
       ◄►[S]...◄►
       00.←@...11`,
      (world) => {
        const player = world.players[0]!;
        take(world);
        const until = world.tick + PICKUP.shieldTicks;
        hold(world, { fire: Heading.left }, 1);
        expect(play(world, 10).map((event) => event.kind)).to.eql([EventKind.snipeBurst]);
        expect(filled(world.spears)).to.eql([]);
        expect(player.lives).to.equal(5);
        expect([until - 1, until].map((tick) => isShielded(player, tick))).to.eql([true, false]);
      },
    );
  });

  it("of rapid fire shortens the reload, until it runs out", () => {
    everywhere(beside("[R]"), (world) => {
      const shotsIn = (ticks: number) => {
        const before = world.players[0]!.levelStats.shots;
        hold(world, { fire: Heading.up });
        play(world, ticks);
        hold(world, {});
        return world.players[0]!.levelStats.shots - before;
      };
      take(world);
      const until = world.tick + PICKUP.rapidTicks;
      expect(shotsIn(40 * PICKUP.rapidReloadTicks)).to.equal(40);
      play(world, until - world.tick - 1);
      expect(shotsIn(20)).to.equal(4);
    });
  });

  it("of a bomb kills snipes behind walls too, for their points, and spares hives and players", () => {
    everywhere(
      `ÔÔ...║$↑.╔╗ÔÔ
       ◄►[B]║@↑.╚╝◄►
       00...║°....11`,
      (world) => {
        take(world);
        expectPicture(
          world,
          `.ÔÔ..║...╔╗ÔÔ
           .◄►..║...╚╝◄►
           .00..║.....11`,
        );
        const score = 25 + BREEDS[SnipeKind.splitter].points + BREEDS[SnipeKind.ghost].points;
        expect(world.players[0]).to.include({ score, kills: 3 });
      },
    );
  });

  it("of a bomb reaches as far on the screen across as down", () => {
    const [cols, rows] = [PICKUP.bombCols, Math.floor(PICKUP.bombCols / ROW_COLS)];
    const within = [
      [1 - cols, 1],
      [1, 1 + rows],
    ] as const;
    const beyond = [
      [2 + cols, 1],
      [1, -rows],
      [cols, rows],
    ] as const;
    everywhere(
      beside("[B]"),
      (world) => {
        for (const [x, y] of [...within, ...beyond]) spawnSnipe(world, SnipeKind.a, cellIn(world, x, y), Heading.up);
        take(world);
        expect(filled(world.snipes).map(({ cell }) => positionOf(world, cell))).to.eql(beyond);
      },
      { isVast: true },
    );
  });
});
