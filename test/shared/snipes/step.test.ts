import { expect } from "chai";
import { OFFER_SIZE } from "../../../shared/games/snipes/rules/offers.ts";
import { snipesPerHiveAt } from "../../../shared/games/snipes/rules/population.ts";
import { sizeOfProp } from "../../../shared/games/snipes/rules/props.ts";
import { spearCell } from "../../../shared/games/snipes/rules/spear.ts";
import { PICKUP, QUEEN, SNIPE } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind, HIVE_MARK, PROP_MARK, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, type Size, shifted } from "../../../shared/grid/grid.ts";
import { isWall, type Maze } from "../../../shared/grid/maze.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { type Random, seeded } from "../../../shared/random.ts";
import { anySetup, brawl, Coverage, forAll, forAllFights, spawnVariety, worldOf } from "../../support/brawl.ts";
import { destroyEnemies, mashKeys, play, SECOND } from "../../support/play.ts";

let seen: Coverage;

function fight(world: World, keys: Random, ticks: number, watch?: (events: GameEvent[]) => void): GameEvent[] {
  return Array.from({ length: ticks }, () => {
    spawnVariety(world, keys);
    mashKeys(world, keys);
    const events = play(world);
    seen.note(world, events);
    watch?.(events);
    return events;
  }).flat();
}

const under = (maze: Maze, cell: Cell, { cols, rows }: Size): Cell[] =>
  Array.from({ length: cols * rows }, (_, at) => shifted(maze, cell, at % cols, Math.floor(at / cols)));

/** Every cell that something stands on, with the mark that `occupants` should have there. */
function footprints({ maze, hives, snipes, players, props }: World): [Cell, number][] {
  const marked = (cell: Cell, size: Size, mark: number) =>
    under(maze, cell, size).map((at): [Cell, number] => [at, mark]);
  return [
    ...hives.flatMap((hive) => marked(hive.cell, hive.isQueen ? QUEEN.size : { cols: 2, rows: 2 }, HIVE_MARK)),
    ...filled(props).flatMap((prop) => marked(prop.cell, sizeOfProp(maze, prop.kind), PROP_MARK)),
    ...filled(snipes).flatMap((snipe) =>
      marked(snipe.cell, { cols: snipe.kind === SnipeKind.ghost ? 1 : 2, rows: 1 }, snipe.slot + 1),
    ),
    ...players.flatMap((player) => (player.onMaze ? marked(player.body.cell, { cols: 2, rows: 3 }, 0) : [])),
  ];
}

function expectEverythingInItsPlace(world: World): void {
  const prints = footprints(world);
  const cells = prints.map(([cell]) => cell);
  const inWalls = [
    ...cells,
    ...filled(world.bullets).map(({ cell }) => cell),
    ...filled(world.spears).map((spear) => spearCell(world.maze, spear, world.tick)),
    ...world.offers.flatMap(({ cell }) => under(world.maze, cell, OFFER_SIZE)),
    ...world.pickups.flatMap(({ cell }) => under(world.maze, cell, PICKUP.size)),
  ].filter((at) => isWall(world.maze, at));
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
  beforeEach(() => {
    seen = new Coverage();
  });

  it("is the same for the same seed and inputs, even if it is copied half-way", () => {
    forAllFights(6, (setup) => {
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
    seen.expectEveryKind();
  });

  it("starts with nothing on a wall or on another thing", () => {
    forAll(anySetup, 60, (setup) => expectEverythingInItsPlace(worldOf(setup)));
  });

  it("never has anything in a wall or on another thing", () => {
    forAllFights(8, (setup) => {
      const world = brawl(setup);
      fight(world, seeded(setup.seed), 12 * SECOND, () => expectEverythingInItsPlace(world));
    });
    seen.expectEveryKind();
  });

  it("accounts for every snipe", () => {
    forAllFights(16, (setup) => {
      const world = brawl(setup);
      const keys = seeded(setup.seed);
      const ghosts = () => filled(world.snipes).filter(({ kind }) => kind === SnipeKind.ghost);
      for (let tick = 0; tick < 20 * SECOND; tick++) {
        // Random keys would not finish her in time.
        if (tick === 10 * SECOND) for (const hive of world.hives) if (hive.isQueen) hive.hits = hive.toughness - 1;
        spawnVariety(world, keys);
        mashKeys(world, keys);
        const oldGhosts = ghosts();
        let left = world.snipesLeft - world.snipesTotal;
        const events = play(world);
        seen.note(world, events);
        for (const { kind, detail } of events) {
          if (kind === EventKind.snipeShot || kind === EventKind.snipeBurst) left--;
          if (kind === EventKind.hiveDestroyed || kind === EventKind.queenDestroyed) left -= detail;
          if (kind === EventKind.withered) left -= detail;
        }
        // The total changes as hives spread and players drop out.
        left += world.snipesTotal;
        const shot = (breed: SnipeKind) =>
          events.filter(({ kind, detail }) => kind === EventKind.snipeShot && detail === breed).length;
        const born = ghosts().filter((ghost) => !oldGhosts.includes(ghost)).length;
        // A ghost can be shot in the tick of its birth, and so never be seen.
        const maxBorn = Math.min(shot(SnipeKind.splitter), born + shot(SnipeKind.ghost));
        expect(world.snipesLeft - left).to.be.within(born, maxBorn);
        const inside = world.hives.reduce(
          (sum, hive) => sum + hive.unreleased,
          world.buriedHives * snipesPerHiveAt(world.level),
        );
        expect(filled(world.snipes).length + inside).to.equal(world.snipesLeft);
        expect(filled(world.snipes).length).to.be.at.most(SNIPE.maxOut);
      }
    });
    seen.expectEveryKind();
    const inAFight = Object.values(EventKind).filter(
      (kind) => kind <= EventKind.tracer && kind !== EventKind.levelCleared,
    );
    expect([...seen.eventKinds], "what happened in these fights").to.include.members(inAFight);
  });
});
