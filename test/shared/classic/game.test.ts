import { deepStrictEqual } from "node:assert";
import { Decoder, Encoder } from "@colyseus/schema";
import { expect } from "chai";
import { classic } from "../../../shared/games/classic/game.ts";
import { packScore, unpackScore } from "../../../shared/games/classic/ranking.ts";
import { readSkill, type Skill, skillIndex, suggestedSkill } from "../../../shared/games/classic/skill.ts";
import { type Arena, isCleared, type World } from "../../../shared/games/classic/world.ts";
import { Heading } from "../../../shared/grid/heading.ts";
import { IDLE } from "../../../shared/protocol/input.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import { holdClassicSteady } from "../../bench/staging.ts";
import { expectPicture, hold, play, worldFrom } from "../../support/classic.ts";

const create = (code: string, seats: number[], seed: number) =>
  classic.rules.create(
    { mode: "versus", level: 1, options: { skill: skillIndex(readSkill(code) as Skill) } },
    seats,
    seed,
  );

function botsPlay(world: World, ticks: number, afterTick = () => {}): World {
  const botStates = world.players.map(({ seat }) => classic.bot.create("hard", seat));
  while (world.tick < ticks && !classic.rules.isOver(world)) {
    for (const { seat } of world.players) hold(world, classic.bot.think(world, seat, botStates[seat]), seat);
    play(world);
    afterTick();
  }
  return world;
}

const visible = (arena: Arena) => ({
  counts: [arena.tick, arena.snipesDestroyed, arena.ghostsDestroyed, arena.skill.code],
  occupants: Buffer.from(arena.occupants.buffer),
  players: arena.players.map(({ history, input, body, diedAt, ...player }) => ({
    ...player,
    cell: body.cell,
    at: body.steppedAt,
  })),
  snipes: filled(arena.snipes).map(({ sense, isStraying, ...snipe }) => snipe),
  shots: filled(arena.shots).map(({ lagTicks, ...shot }) => shot),
  explosions: filled(arena.explosions),
});

describe("a game of Classic", () => {
  const wins = (code: string) =>
    Array.from({ length: 10 }, (_, seed) => botsPlay(create(code, [0], seed), 15_000)).filter(isCleared).length;

  it("is won by a bot on most seeds at A1", () => expect(wins("A1")).to.be.at.least(7));

  it("is rarely won by a bot at Z9", () => expect(wins("Z9")).to.be.at.most(1));

  it("lasts a group longer at the suggested skill than at A1", () => {
    for (const players of [2, 5, 8]) {
      const seats = [...Array(players).keys()];
      const ticksAt = (code: string) =>
        [1, 2, 3].reduce((sum, seed) => sum + botsPlay(create(code, seats, seed), 15_000).tick, 0);
      expect(ticksAt(suggestedSkill(players).code)).to.be.above(1.5 * ticksAt("A1"));
    }
  });

  it("reads on a client as it stands on the server at every tick", () => {
    const world = create("Z8", [0, 1, 2, 3, 4, 5, 6, 7], 3);
    holdClassicSteady(world, { snipes: 120 });
    const [sent, received] = [new classic.wire.State(), new classic.wire.State()];
    const [encoder, decoder] = [new Encoder(sent), new Decoder(received)];
    sent.options.set("skill", skillIndex(world.skill));
    let snapshot: Arena | undefined;
    botsPlay(world, 900, () => {
      if (world.tick % 50 === 0) hold(world, { fire: Heading.downLeft, tick: world.tick - 3 }, 7);
      if (world.tick % 50 === 0) play(world);
      classic.wire.publish(world, sent);
      decoder.decode(encoder.encode());
      encoder.discardChanges();
      snapshot = classic.wire.read(received, world.tick, snapshot);
      deepStrictEqual(visible(snapshot), visible(world));
    });
    expect(world.tick).to.be.at.least(500);
    expect(world.ghostsDestroyed).to.be.above(0);
  });

  it("stops breeding at the cap", () => {
    const world = create("A1", [0], 1);
    classic.rules.setAway(world, 0, true);
    play(world, 3000);
    expect(filled(world.snipes)).to.have.length(10);
  });

  it("predicts a player's steps, shots and hits, leaving the snapshot unchanged", () => {
    const world = worldFrom("ôô.....☺→ ◄►.......");
    const keys = { move: Heading.right, fire: Heading.right, tick: 2, lagTicks: 0 };
    const { predicted } = classic.predict(
      world,
      { seat: 0, acknowledged: { ...IDLE, tick: 0, lagTicks: 0 }, pending: [keys] },
      7,
    );
    expectPicture(world, "ôô.....☺→ ◄►.......");
    play(world);
    hold(world, keys);
    play(world, 6);
    expect(world.players[0]!.score).to.equal(1);
    deepStrictEqual(visible(predicted), visible(world));
  });

  it("keeps the place of a player who drops, and the stats of one who leaves", () => {
    const world = worldFrom("ôô ◄►", "A1", "coop");
    classic.rules.setAway(world, 0, true);
    play(world, 30);
    expectPicture(world, ".. ..");
    classic.rules.setAway(world, 0, false);
    expectPicture(world, "ôô ◄►");
    Object.assign(world.players[0]!, { score: 7, lives: 2 });
    const record = classic.rules.recordOf(world, 0);
    classic.rules.removePlayer(world, 0);
    classic.rules.addPlayer(world, 3);
    classic.rules.applyRecord(world, 3, record);
    expect(world.players[1]).to.include({ seat: 3, score: 7, lives: 2, onMaze: true });
  });

  it("ranks the faster win first, then points, and any win above any loss", () => {
    const scores = [
      packScore(150, 0),
      packScore(200, 60),
      packScore(150, 60),
      packScore(1e6, 61),
      packScore(0, 1e6),
      packScore(1e6),
      packScore(3),
    ];
    expect(scores.toSorted((a, b) => b - a)).to.eql(scores);
    expect(scores[0]).to.be.below(2 ** 31);
    expect(unpackScore(packScore(200, 60))).to.eql({ score: 200, hasWon: true, seconds: 60 });
    expect(unpackScore(packScore(3))).to.eql({ score: 3, hasWon: false });
  });
});
