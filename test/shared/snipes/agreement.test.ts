// Short scenes in real mazes, in which the server, the wire and a prediction must agree at every tick.
import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import fc from "fast-check";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { gateState } from "../../../shared/games/snipes/rules/fixtures.ts";
import { hitHive } from "../../../shared/games/snipes/rules/hive.ts";
import { hasRoomForPlayer } from "../../../shared/games/snipes/rules/placement.ts";
import { spawnAt } from "../../../shared/games/snipes/rules/player.ts";
import { addProp } from "../../../shared/games/snipes/rules/props.ts";
import { queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { HIVE, QUEEN, TEAM } from "../../../shared/games/snipes/rules/tuning.ts";
import { UPGRADES, Upgrade } from "../../../shared/games/snipes/rules/upgrades.ts";
import { type Arena, EventKind, PropKind, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, shifted, yOf } from "../../../shared/grid/grid.ts";
import { HEADINGS, Heading, NONE } from "../../../shared/grid/heading.ts";
import { inRoom, roomOf } from "../../../shared/grid/maze.ts";
import { type Controls, IDLE } from "../../../shared/protocol/input.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { anySeed, forAll, visible, worldOf } from "../../support/brawl.ts";
import { Broadcast } from "../../support/broadcast.ts";
import { NEVER, spawnSnipe } from "../../support/picture.ts";
import { calm, equip, hold, kindsOf, play, playUntil, SECOND, stopNewHives } from "../../support/play.ts";

interface Scene {
  level: number;
  /** Puts the player in place, and returns the keys to hold. */
  arrange(world: World): Partial<Controls>;
  shows: (keyof typeof EventKind)[];
}

const { left, right, up } = Heading;

/** At an offset from the first of these cells that has room, with no shield. */
function standBy(world: World, cells: Cell[], dx: number, dy: number): Cell {
  const player = world.players[0]!;
  const cell = cells.map((it) => shifted(world.maze, it, dx, dy)).find((it) => hasRoomForPlayer(world, player, it))!;
  spawnAt(world, player, cell);
  player.since = 0;
  return cell;
}

const propsOf = ({ props }: World, kind: PropKind) =>
  filled(props)
    .filter((it) => it.kind === kind)
    .map(({ cell }) => cell);

function facingQueen(level: number, shows: Scene["shows"]): Scene {
  const arrange = (world: World) => {
    const queen = queenOf(world)!;
    standBy(world, [queen.cell], -14, 0);
    Object.assign(queen, {
      strikesAt: world.tick + 5,
      heading: left,
      hits: Math.ceil(queen.toughness / QUEEN.phases) - 1,
    });
    return { fire: right };
  };
  return { level, arrange, shows };
}

/** The player takes the upgrade's last rank, and meets a snipe. */
function upgrading({ id, ranks }: (typeof UPGRADES)[number]): Scene {
  const arrange = (world: World) => {
    const { maze } = world;
    const rooms = [...maze.doors.keys()].filter((room) => world.hives.every(({ cell }) => roomOf(maze, cell) !== room));
    const cell = standBy(
      world,
      rooms.map((room) => inRoom(maze, room, 0, 0)),
      2,
      2,
    );
    equip(world, id, ranks.length - 1);
    world.offers = [{ seat: 0, cell: shifted(maze, cell, 2, 1), upgrade: Upgrade[id] }];
    spawnSnipe(world, SnipeKind.a, shifted(maze, cell, 5, 1), up);
    if (id === "shrapnel") spawnSnipe(world, SnipeKind.b, shifted(maze, cell, 8, 2), up);
    return id === "ram" || id === "sprint" ? { move: right } : { move: right, fire: right };
  };
  return {
    level: 1,
    arrange,
    shows: id === "ram" ? ["upgraded", "rammed"] : id === "shrapnel" ? ["upgraded", "shrapnel"] : ["upgraded"],
  };
}

const SCENES: Record<string, Scene> = {
  "a cracked wall": {
    level: 2,
    arrange(world) {
      standBy(world, propsOf(world, PropKind.wallDown), -4, 2);
      return { move: right, fire: right };
    },
    shows: ["wallHit", "wallBroken"],
  },
  barrels: {
    level: 2,
    arrange(world) {
      standBy(
        world,
        propsOf(world, PropKind.barrel).filter((cell) => yOf(world.maze, cell) % world.maze.roomSize.rows === 1),
        0,
        3,
      );
      return { move: up, fire: up };
    },
    shows: ["barrelExploded"],
  },
  "a gate": {
    level: 3,
    arrange(world) {
      const gate = world.gates.find(({ size }) => size.cols === 1)!;
      for (const state of ["off", "live"]) playUntil(world, () => gateState(world, gate) === state);
      standBy(world, [gate.cell], -4, 2);
      return { move: right };
    },
    shows: ["playerShocked"],
  },
  "a teleporter": {
    level: 3,
    arrange(world) {
      standBy(world, [...world.teleporters], 6, 0);
      return { move: left, fire: up };
    },
    shows: ["teleported"],
  },
  "the Brood Queen": facingQueen(5, ["volley", "queenShielded", "deflected"]),
  "the Huntress": facingQueen(10, ["charge", "playerCrushed"]),
  "the Mirror Queen": facingQueen(15, ["volley", "deflected"]),
  ...Object.fromEntries(UPGRADES.map((upgrade) => [upgrade.name, upgrading(upgrade)])),
};

/** Without what only the server decides: a Queen's next attack, and the prizes that hives leave. */
function predictable(arena: Arena) {
  const { hives, pickups, ...rest } = visible(arena);
  return { ...rest, hives: hives.map(({ strikesAt, heading, ...hive }) => hive) };
}

function staged({ level, arrange }: Scene, seed: number) {
  const world = calm(worldOf({ seed, mode: "coop", level, players: 1 }));
  play(world, 4 * SECOND);
  world.offers = [];
  const keys = { ...IDLE, ...arrange(world), tick: world.tick + 1, lagTicks: 0 };
  const room = new Broadcast(world);
  return { world, keys, room, viewer: room.join() };
}

describe("the server, the wire and a prediction agree", () => {
  const AT_REST = { ...IDLE, tick: 0, lagTicks: 0 };

  for (const [name, scene] of Object.entries(SCENES)) {
    it(`on ${name}`, () => {
      const seen = new Set<number>();
      forAll(anySeed, 4, (seed) => {
        const { world, keys, room, viewer } = staged(scene, seed);
        const inputs = { seat: 0, acknowledged: AT_REST, pending: [keys] };
        const first = viewer.snapshot;
        const events: GameEvent[] = [];
        hold(world, keys);
        for (let tick = 0; tick < 20 && world.players[0]!.onMaze; tick++) {
          const before = viewer.snapshot;
          const news = play(world);
          events.push(...news);
          room.send(world, news);
          deepStrictEqual([visible(viewer.snapshot), viewer.events], [visible(world), news]);
          const fromFirst = snipes.predict(first, inputs, world.tick);
          const fromLast = snipes.predict(
            before,
            tick === 0 ? inputs : { seat: 0, acknowledged: keys, pending: [] },
            world.tick,
          );
          deepStrictEqual([predictable(fromFirst.predicted), fromFirst.events], [predictable(world), events]);
          deepStrictEqual([predictable(fromLast.predicted), fromLast.events], [predictable(world), news]);
        }
        for (const kind of kindsOf(events)) seen.add(kind);
      });
      expect([...seen]).to.include.members(scene.shows.map((kind) => EventKind[kind]));
    });
  }

  it("on a late key from before or after a teleport", () => {
    forAll(
      fc.tuple(anySeed, fc.integer({ min: 0, max: 4 }), fc.constantFrom(...HEADINGS, NONE)),
      20,
      ([seed, late, move]) => {
        const { world, keys, room, viewer } = staged(SCENES["a teleporter"]!, seed);
        hold(world, keys);
        for (let tick = 0; tick < 5; tick++) room.send(world, play(world));
        const change = { ...AT_REST, move, tick: world.tick + 1 - late };
        hold(world, change);
        play(world, 3);
        const { predicted } = snipes.predict(
          viewer.snapshot,
          { seat: 0, acknowledged: keys, pending: [change] },
          world.tick,
        );
        expect(predicted.players[0]!.body).to.eql(world.players[0]!.body);
      },
    );
  });

  it("on what only the server decides: hives that rise and grow, snipes that wither, and offers", () => {
    forAll(anySeed, 3, (seed) => {
      const world = worldOf({ seed, mode: "coop", level: 2, players: 3 });
      for (const player of world.players) player.shieldUntil = NEVER;
      const room = new Broadcast(world);
      const viewer = room.join();
      const kinds: number[] = [];
      const follow = (ticks: number) => {
        for (let tick = 0; tick < ticks; tick++) {
          const events = play(world);
          room.send(world, events);
          deepStrictEqual([visible(viewer.snapshot), viewer.events], [visible(world), events]);
          kinds.push(...kindsOf(events));
        }
      };
      follow(2 * TEAM.waveTicks + HIVE.growTicks + 1);
      expect(world.offers).to.have.length(9);
      stopNewHives(world);
      for (const hive of world.hives.slice(1)) hitHive(world, hive.cell, world.players[0]!, [], 100);
      const last = Object.assign(world.hives[0]!, { hits: 0, toughness: 1 });
      addProp(world, {
        kind: PropKind.barrel,
        cell: shifted(world.maze, last.cell, 0, -1),
        explodesAt: world.tick + 1,
      });
      follow(2);
      expect(kinds).to.include.members([EventKind.hiveSprouted, EventKind.hiveGrown, EventKind.withered]);
    });
  });

  it("on every kind of event that the scenes are there for", () => {
    const shown = Object.values(SCENES).flatMap(({ shows }) => shows);
    const kinds = Object.entries(EventKind)
      .filter(([, kind]) => kind > EventKind.tracer && kind < EventKind.bankShot)
      .map(([name]) => name);
    expect([...shown, "hiveSprouted", "hiveGrown", "withered"]).to.include.members(kinds);
  });
});
