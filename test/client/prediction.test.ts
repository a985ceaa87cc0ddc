import { expect } from "chai";
import { Predictor } from "../../client/net/predictor.ts";
import { snipes } from "../../shared/games/snipes/game.ts";
import { addSnipe, removeSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { type Arena, EventKind } from "../../shared/games/snipes/rules/world.ts";
import { distance, shifted, stepped } from "../../shared/grid/grid.ts";
import { HEADINGS, Heading, NONE } from "../../shared/grid/heading.ts";
import { clearsWalls } from "../../shared/grid/maze.ts";
import { MatchRunner } from "../../shared/match/runner.ts";
import { type Controls, IDLE, type Input } from "../../shared/protocol/input.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { MatchState } from "../../shared/protocol/state.ts";
import { between, chance, pick, seeded } from "../../shared/random.ts";
import { playing, worldOf } from "../support/match.ts";

/** A solo match and its client's predictor, joined by a slow network, all on a clock that the test turns. */
function overNetwork(roundTripMs: number, jitterMs: number) {
  const random = seeded(4);
  const match = playing(["AA"]);
  const world = worldOf(match);
  for (const hive of world.hives) hive.unreleased = 0;
  for (const { slot } of filled(world.snipes)) removeSnipe(world, slot);
  const state = new MatchState();
  const net = { now: 0, stalledUntil: 0 };
  const wire = () => {
    const queue: { due: number; deliver(): void }[] = [];
    return {
      send: (deliver: () => void) =>
        queue.push({ due: net.now + (roundTripMs + between(random, -jitterMs, jitterMs)) / 2, deliver }),
      flush() {
        while (queue[0] && Math.max(queue[0].due, net.stalledUntil) <= net.now) queue.shift()!.deliver();
      },
    };
  };
  const [up, down] = [wire(), wire()];
  const inbox: Input[] = [];
  let [sent, taken] = [0, 0];
  const queue = {
    get size() {
      return inbox.length;
    },
    peek: () => [...inbox],
    next: () => inbox.shift() && taken++,
  };
  const runner = new MatchRunner(match, { state, inputsOf: () => queue });
  const channel = {
    data: { ...IDLE, tick: 0, lagTicks: 0 },
    lastProcessed: 0,
    send() {
      const input = { ...channel.data };
      up.send(() => inbox.push(input));
      return ++sent;
    },
  };
  const predictor = new Predictor(snipes, channel);
  predictor.clock.onPing(roundTripMs);
  const shown = () => predictor.frameAt(net.now, 0)!;

  function pass(ms: number, eachFrame: () => void = () => {}): void {
    for (const end = net.now + ms; net.now < end; ) {
      net.now++;
      up.flush();
      if (net.now % 40 === 0) {
        runner.run(1, net.now);
        const [patch, ack] = [state.clone(), taken];
        down.send(() => {
          channel.lastProcessed = ack;
          predictor.receive(patch, net.now);
        });
      }
      down.flush();
      if (net.now % 16 === 0) eachFrame();
    }
  }
  pass(4000);
  const hold = (keys: Partial<Controls>) => predictor.hold({ ...IDLE, ...keys }, net.now);
  return { world, net, random, pass, hold, shown, ownCell: () => (shown().predicted as Arena).players[0]!.body.cell };
}

describe("prediction", () => {
  for (const roundTripMs of [40, 150, 300]) {
    it(`shows each step where the server then takes it, at ${roundTripMs} ms`, () => {
      const { world, random, pass, hold, shown, ownCell } = overNetwork(roundTripMs, 30);
      const onScreen = new Map<number, number>();
      const onServer = new Map<number, number>();
      let move: Controls["move"] = NONE;
      pass(20_000, () => {
        if (chance(random, 0.06)) move = pick(random, [...HEADINGS, NONE])!;
        hold({ move });
        onScreen.set(shown().predicted.tick, ownCell());
        onServer.set(world.tick, world.players[0]!.body.cell);
      });
      const both = [...onScreen].filter(([tick]) => onServer.has(tick));
      expect(new Set(onScreen.values()).size).to.be.above(100);
      expect(both.filter(([tick, cell]) => onServer.get(tick) !== cell)).to.deep.equal([]);
    });
  }

  it("shows a first step as soon as the key is pressed, at any point of a tick", () => {
    const { world, pass, hold, ownCell } = overNetwork(150, 30);
    for (let press = 0; press < 10; press++) {
      const before = ownCell();
      hold({ move: press % 2 === 0 ? Heading.left : Heading.right });
      expect(distance(world.maze, before, ownCell())).to.equal(1);
      hold({});
      pass(507);
    }
  });

  it("shows a kill once, and before the server reports it", () => {
    const { world, pass, hold, shown, ownCell } = overNetwork(300, 0);
    const heart = shifted(world.maze, ownCell(), 0, 1);
    const fire = clearsWalls(world.maze, heart, { cols: 8, rows: 1 }) ? Heading.right : Heading.left;
    const cell = stepped(world.maze, heart, fire, fire === Heading.right ? 4 : 3);
    addSnipe(world, { kind: 0, cell, heading: fire, stepsAt: world.tick + 5 });
    pass(200);
    hold({ fire });
    hold({});
    pass(40);
    const kills = () => shown().events.filter(({ kind }) => kind === EventKind.snipeShot).length;
    expect([kills(), world.players[0]!.kills]).to.deep.equal([1, 0]);
    pass(700, () => expect(kills()).to.equal(1));
    expect(world.players[0]!.kills).to.equal(1);
  });

  it("comes out of a 3 s stall with no rush of stale moves", () => {
    const { world, net, random, pass, hold, ownCell } = overNetwork(150, 30);
    const player = world.players[0]!;
    net.stalledUntil = net.now + 3000;
    const start = player.body.cell;
    pass(2500, () => hold({ move: pick(random, HEADINGS)! }));
    pass(2000, () => hold({}));
    expect(distance(world.maze, start, player.body.cell)).to.be.at.most(12);
    expect(ownCell()).to.equal(player.body.cell);
    hold({ move: Heading.down });
    hold({ move: Heading.up });
    hold({});
    const predicted: number[] = [];
    pass(1000, () => predicted.push(ownCell()));
    expect(new Set(predicted.slice(10))).to.deep.equal(new Set([player.body.cell]));
  });
});
