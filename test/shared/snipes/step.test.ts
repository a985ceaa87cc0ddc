import { expect } from "chai";
import { type Cell, type Size, shifted } from "../../../shared/grid/grid.ts";
import { isWall } from "../../../shared/grid/maze.ts";
import type { GameEvent } from "../../../shared/protocol/event.ts";
import { type Random, seeded } from "../../../shared/random.ts";
import { filled, Happening, HIVE_MARK, type World } from "../../../shared/snipes/world.ts";
import { anySetup, brawl, forAll, worldOf } from "../../support/brawl.ts";
import { destroyEnemies, mashKeys, play, SECOND } from "../../support/play.ts";

function fight(world: World, keys: Random, ticks: number, watch?: (events: GameEvent[]) => void): GameEvent[] {
  return Array.from({ length: ticks }, () => {
    mashKeys(world, keys);
    const events = play(world);
    watch?.(events);
    return events;
  }).flat();
}

/** Every cell that something stands on, with the mark that `occupants` should have there. */
function footprints({ maze, hives, snipes, players }: World): [Cell, number][] {
  const under = (cell: Cell, { cols, rows }: Size, mark: number) =>
    Array.from({ length: cols * rows }, (_, at): [Cell, number] => [
      shifted(maze, cell, at % cols, Math.floor(at / cols)),
      mark,
    ]);
  return [
    ...hives.flatMap((hive) => under(hive.cell, { cols: 2, rows: 2 }, HIVE_MARK)),
    ...filled(snipes).flatMap((snipe) => under(snipe.cell, { cols: 2, rows: 1 }, snipe.slot + 1)),
    ...players.flatMap((player) => (player.onMaze ? under(player.body.cell, { cols: 2, rows: 3 }, 0) : [])),
  ];
}

function expectEverythingInItsPlace(world: World): void {
  const prints = footprints(world);
  const cells = prints.map(([cell]) => cell);
  const inWalls = [...cells, ...filled(world.bullets).map(({ cell }) => cell)].filter((at) => isWall(world.maze, at));
  expect(inWalls, `in walls at tick ${world.tick}`).to.eql([]);
  expect(new Set(cells).size, `cells stood on at tick ${world.tick}`).to.equal(cells.length);

  const marks = new Uint16Array(world.occupants.length);
  for (const [cell, mark] of prints) marks[cell] = mark;
  const matches = Buffer.from(marks.buffer).equals(Buffer.from(world.occupants.buffer));
  expect(matches, `occupants at tick ${world.tick}`).to.equal(true);
}

/** The layers are too big for a deep comparison to be quick. */
const fingerprint = (world: World): string =>
  JSON.stringify(world, (_, value) => (ArrayBuffer.isView(value) ? Buffer.from(value.buffer).toString("hex") : value));

describe("any game", () => {
  it("is the same for the same seed and inputs, even if it is copied half-way", () => {
    forAll(anySetup, 6, (setup) => {
      const outcome = (copy: (world: World) => World) => {
        const keys = seeded(setup.seed);
        const original = brawl(setup);
        const events = fight(original, keys, 6 * SECOND);
        const world = copy(original);
        events.push(...fight(world, keys, 4 * SECOND));
        destroyEnemies(world);
        events.push(...fight(world, keys, 6 * SECOND));
        return { events, world: fingerprint(world) };
      };
      expect(outcome(structuredClone)).to.eql(outcome((world) => world));
    });
  });

  it("starts with nothing on a wall or on another thing", () => {
    forAll(anySetup, 60, (setup) => expectEverythingInItsPlace(worldOf(setup)));
  });

  it("never has anything in a wall or on another thing", () => {
    forAll(anySetup, 8, (setup) => {
      const world = brawl(setup);
      fight(world, seeded(setup.seed), 12 * SECOND, () => expectEverythingInItsPlace(world));
    });
  });

  it("accounts for every snipe", () => {
    const kinds = new Set<number>();
    forAll(anySetup, 15, (setup) => {
      const world = brawl(setup);
      let left = world.snipesLeft;
      fight(world, seeded(setup.seed), 20 * SECOND, (events) => {
        for (const { kind, detail } of events) {
          kinds.add(kind);
          if (kind === Happening.snipeShot || kind === Happening.snipeBurst) left--;
          if (kind === Happening.hiveDestroyed) left -= detail;
        }
        const inside = world.hives.reduce((sum, hive) => sum + hive.unreleased, 0);
        expect(world.snipesLeft).to.equal(left);
        expect(filled(world.snipes).length + inside).to.equal(left);
      });
    });
    expect([...kinds], "what happened in these fights").to.have.members(Object.values(Happening));
  });
});
