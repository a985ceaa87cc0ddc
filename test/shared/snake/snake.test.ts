import { deepStrictEqual } from "node:assert";
import { Encoder, Reflection } from "@colyseus/schema";
import { expect } from "chai";
import fc from "fast-check";
import { snake } from "../../../shared/games/snake/game.ts";
import { isBlocked, placeSnake } from "../../../shared/games/snake/placement.ts";
import { FIELD, type Field, type World } from "../../../shared/games/snake/world.ts";
import { cellAt } from "../../../shared/grid/grid.ts";
import { Heading, NONE } from "../../../shared/grid/heading.ts";
import { admitPlayer, drop, leave } from "../../../shared/match/admission.ts";
import { handleCommand } from "../../../shared/match/commands.ts";
import { advancePhase, playTick } from "../../../shared/match/phases.ts";
import { publishMatch } from "../../../shared/match/publish.ts";
import { IDLE } from "../../../shared/protocol/input.ts";
import { MatchState } from "../../../shared/protocol/state.ts";
import { chance, pick, seeded } from "../../../shared/random.ts";
import { anySeed, forAll } from "../../support/brawl.ts";
import { matchOf, visitor } from "../../support/match.ts";

const { up, right, down, left } = Heading;
const rowsOf = (text: string) => text.trim().split(/\s+/);

/** The field's top-left corner. `A` and `B` are heads, with straight bodies of `a` and `b`; `o` is fruit. */
function fieldFrom(text: string, options: object = {}): World {
  const rows = rowsOf(text);
  const seats = [..."AB"].filter((head) => text.includes(head)).map((_, seat) => seat);
  const world = snake.rules.create({ mode: "versus", level: 1, options: { speed: 5, ...options } }, seats, 1);
  const cellsOf = (glyph: string) =>
    rows.flatMap((row, y) => [...row].flatMap((at, x) => (at === glyph ? [cellAt(FIELD, x, y)] : [])));
  for (const each of world.snakes) {
    const [head] = cellsOf("AB"[each.seat]!) as [number];
    const body = cellsOf("ab"[each.seat]!);
    const step = Math.sign(head - body[0]!) * (Math.abs(head - body[0]!) >= FIELD.width ? FIELD.width : 1);
    const heading = { 1: right, [-1]: left, 40: down, [-40]: up }[step]!;
    placeSnake(world, each, head - step * (body.length + 1), heading, body.length + 1);
  }
  // One fruit out of the way keeps others from growing.
  return Object.assign(world, { tick: 100, fruit: [...cellsOf("o"), cellAt(FIELD, 30, 19)], nextFruitAt: 9999 });
}

function expectPicture(field: Field, text: string): void {
  const glyphAt = (cell: number) => {
    const owner = field.snakes.find(({ body }) => body.includes(cell));
    if (owner) return (owner.body[0] === cell ? "AB" : "ab")[owner.seat];
    return field.walls[cell] ? "#" : field.fruit.includes(cell) ? "o" : ".";
  };
  expect(rowsOf(text).map((row, y) => [...row].map((_, x) => glyphAt(cellAt(FIELD, x, y))).join(""))).to.deep.equal(
    rowsOf(text),
  );
}

const play = (world: World, ticks = 1) => Array.from({ length: ticks }, () => snake.rules.step(world)).flat();
const hold = (world: World, keys: object) =>
  snake.rules.applyInput(world, 0, { ...IDLE, tick: 0, lagTicks: 0, ...keys });
const tap = (world: World, ...headings: Heading[]) => {
  for (const move of headings.flatMap((heading) => [heading, NONE])) hold(world, { move });
};
const living = (world: World) => world.snakes.map(({ isAlive }) => isAlive);

describe("a snake", () => {
  const alone = (options = {}) => fieldFrom("######## #....... #aaaaA.. #.......", options);

  it("glides on, a cell a step, at the speed the host set", () => {
    const world = alone({ speed: 2 });
    play(world, 7);
    expectPicture(world, "######## #....... #.aaaaA. #.......");
    play(world);
    expectPicture(world, "######## #....... #..aaaaA #.......");
  });

  it("takes two quick turns, one on each step", () => {
    const world = alone();
    tap(world, up, left);
    play(world, 2);
    expectPicture(world, "######## #...Aa.. #..aaa.. #.......");
  });

  it("cannot reverse into itself", () => {
    const world = alone();
    tap(world, left);
    play(world);
    expectPicture(world, "######## #....... #.aaaaA. #.......");
  });

  it("turns by the fire keys too, and only when a key goes down", () => {
    const world = alone();
    hold(world, { fire: up });
    hold(world, { fire: Heading.upRight });
    play(world, 2);
    hold(world, { fire: up });
    play(world);
    expectPicture(world, "######## #....aaA #...aa.. #.......");
  });

  it("grows and scores with a fruit, at the host's price but the usual one in the high scores", () => {
    const world = fieldFrom("####### #aaAo..", { fruitPoints: 7 });
    play(world, 2);
    expectPicture(world, "####### #.aaaA.");
    expect(snake.standings(world)[0]).to.include({ score: 7, earned: 10 });
  });

  it("dies on a wall, and in the arena comes back after a moment", () => {
    const world = fieldFrom("##### #Aaa.");
    play(world, 40);
    expect(living(world)).to.deep.equal([false]);
    play(world);
    expect(world.snakes[0]!.body).to.have.length(3);
  });

  it("dies on an inner wall", () => {
    const rows = "####### #...... #...... #...... #...... #...aaA";
    for (const walls of [0, 1]) {
      const world = fieldFrom(rows, { walls });
      play(world);
      expect(living(world)).to.deep.equal([walls === 0]);
    }
  });

  it("dies on its own body, but may follow its tail", () => {
    for (const [body, survives] of [
      ["aaaaA", false],
      [".aaaA", true],
    ] as const) {
      const world = fieldFrom(`####### #...... #${body}.`);
      tap(world, up, left);
      play(world, 2);
      tap(world, down);
      play(world);
      expect(living(world)).to.deep.equal([survives]);
    }
  });

  it("dies on another, which lives on", () => {
    const world = fieldFrom("###### #...b. #aaAb. #...B. #.....");
    play(world);
    expectPicture(world, "###### #..... #...b. #...b. #...B.");
  });

  for (const heads of ["aaA.Bbb", "aaAoBbb", "aaABbb."]) {
    it(`dies with the other when their heads meet: ${heads}`, () => {
      const world = fieldFrom(`######## #${heads}`);
      play(world);
      expect(living(world)).to.deep.equal([false, false]);
    });
  }

  it("shows its own turn ahead of the server, exactly as the server then takes it", () => {
    const world = alone();
    const input = { ...IDLE, move: down, tick: 102, lagTicks: 0 };
    const { predicted } = snake.predict(
      world,
      { seat: 0, acknowledged: { ...input, move: NONE }, pending: [input] },
      104,
    );
    play(world);
    hold(world, input);
    play(world, 3);
    expect(predicted.snakes[0]!.body).to.deep.equal(world.snakes[0]!.body);
  });
});

describe("a duel", () => {
  const settings = { game: "snake", mode: "versus", options: { arena: 0 } } as const;
  function duel() {
    const match = matchOf(["AA", "BB"], settings);
    for (const who of ["AA", "BB"]) handleCommand(match, who, "ready", 0);
    advancePhase(match, 0);
    return {
      match,
      world: match.world as World,
      ticks: (count: number) => Array.from({ length: count }, () => playTick(match, 0)),
    };
  }
  const winners = (world: World) => snake.standings(world).map(({ hasWon }) => hasWon);

  it("has two seats, and waits until both say ready", () => {
    const match = matchOf(["AA", "BB"], settings);
    expect(admitPlayer(match, visitor("CC"), 0)).to.equal("full");
    handleCommand(match, "AA", "ready", 0);
    advancePhase(match, 300_000);
    expect(match.phase).to.equal("waiting");
    expect(duel().match.phase).to.equal("playing");
  });

  it("counts down, and ends at a collision with the survivor as the winner", () => {
    const { match, world, ticks } = duel();
    const [head] = world.snakes[0]!.body;
    tap(world, up);
    ticks(59);
    expect(world.snakes[0]!.body[0]).to.equal(head);
    ticks(60);
    expect(match.phase).to.equal("results");
    expect(winners(world)).to.deep.equal([false, true]);
  });

  it("stands still for one who dropped, and goes to the other if they do not return", () => {
    const { match, world, ticks } = duel();
    drop(match, "BB", 0);
    ticks(500);
    expect(match.phase).to.equal("playing");
    advancePhase(match, 60_000);
    ticks(1);
    expect(winners(world)).to.deep.equal([true, false]);
  });
});

describe("an arena", () => {
  const plain = ({ tick, startsAt, snakes, fruit }: Field) => ({
    tick,
    startsAt,
    snakes: snakes.map(({ keys, ...rest }) => rest).sort((a, b) => a.seat - b.seat),
    fruit: fruit.filter(Boolean),
  });

  it("grows more fruit for more snakes", () => {
    const fruitFor = (snakes: number) => {
      const world = snake.rules.create({ mode: "versus", level: 1 }, [...Array(snakes).keys()], 1);
      for (const { seat } of world.snakes) snake.rules.setAway(world, seat, true);
      for (let tick = 0; tick < 1000; tick++) snake.rules.step(world);
      return world.fruit.filter(Boolean).length;
    };
    expect([3, 8].map(fruitFor)).to.deep.equal([6, 16]);
  });

  it("adds bots for a player while the others are away", () => {
    const match = matchOf(["AA", "BB", "CC"], { game: "snake", access: "dropIn" });
    const botsAfter = (change: () => void) => {
      change();
      advancePhase(match, 0);
      return match.seats.filter(({ bot }) => bot).length;
    };
    expect(botsAfter(() => drop(match, "BB", 0))).to.equal(1);
    expect(botsAfter(() => admitPlayer(match, visitor("BB"), 0))).to.equal(0);
  });

  it("adds bots for a lone player, and a late joiner's snapshot equals the server's world at every tick", () => {
    let eaten = 0;
    forAll(
      fc.record({ seed: anySeed, speed: fc.integer({ min: 1, max: 5 }), walls: fc.nat(1) }),
      8,
      ({ seed, ...options }) => {
        const random = seeded(seed);
        const match = matchOf(["AA"], { game: "snake", access: "dropIn", options });
        const world = Object.assign(match.world as World, { random: seeded(seed) });
        expect(world.snakes).to.have.length(3);
        const state = new MatchState();
        const encoder = new Encoder(state);
        const viewers: ReturnType<typeof Reflection.decode>[] = [];
        for (let tick = 0; tick < 700; tick++) {
          const who = pick(random, ["BB", "CC", "DD"])!;
          if (chance(random, 0.01)) admitPlayer(match, visitor(who), 0);
          if (chance(random, 0.005)) (chance(random, 0.5) ? leave : drop)(match, who, 0);
          if (chance(random, 0.2)) tap(world, pick(random, [up, right, down, left])!);
          advancePhase(match, 0);
          playTick(match, 0);
          publishMatch(match, state, 0);
          snake.wire.publish(world, state.world as any);
          const patch = encoder.encode();
          for (const viewer of viewers) viewer.decode(patch);
          encoder.discardChanges();
          if (tick % 300 === 0) {
            viewers.push(Reflection.decode(Reflection.encode(encoder)));
            viewers.at(-1)!.decode(encoder.encodeAll());
          }
          for (const viewer of viewers)
            deepStrictEqual(plain(snake.wire.read((viewer.state as any).world, world.tick)), plain(world));
          for (const cell of world.fruit) if (cell) expect(isBlocked(world, cell)).to.equal(false);
        }
        eaten += world.snakes.reduce((sum, { fruit }) => sum + fruit, 0);
      },
    );
    expect(eaten).to.be.above(20);
  });
});
