import { expect } from "chai";
import { snipesBot } from "../../../shared/games/snipes/bot/bot.ts";
import { isInSight } from "../../../shared/games/snipes/bot/perception.ts";
import type { BotState } from "../../../shared/games/snipes/bot/state.ts";
import { PROFILES } from "../../../shared/games/snipes/bot/state.ts";
import { snipes } from "../../../shared/games/snipes/game.ts";
import { addHive } from "../../../shared/games/snipes/rules/hive.ts";
import { mazeAt } from "../../../shared/games/snipes/rules/levels.ts";
import { centreOf, spawnAt } from "../../../shared/games/snipes/rules/player.ts";
import { sizeOfProp } from "../../../shared/games/snipes/rules/props.ts";
import { addSnipe } from "../../../shared/games/snipes/rules/snipe.ts";
import { spearCell } from "../../../shared/games/snipes/rules/spear.ts";
import { PLAYER } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, EventKind, SnipeKind, type World } from "../../../shared/games/snipes/rules/world.ts";
import { distance, nearestCellOf, screenDistance, shifted } from "../../../shared/grid/grid.ts";
import { Heading, NONE } from "../../../shared/grid/heading.ts";
import { inRoom } from "../../../shared/grid/maze.ts";
import type { GameSettings } from "../../../shared/match/game.ts";
import type { Controls } from "../../../shared/protocol/input.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { STRENGTHS, type Strength } from "../../../shared/protocol/request.ts";
import { Broadcast } from "../../support/broadcast.ts";
import { cellIn, NEVER, worldFrom } from "../../support/picture.ts";
import { calm, hold, play, SECOND } from "../../support/play.ts";

const MINUTE = 60 * SECOND;
const COOP: GameSettings = { mode: "coop", level: 1 };
const range = (count: number) => [...Array(count).keys()];

/** A world, the bots in its first seats, and all that they have pressed and caused. */
interface BotGame {
  world: World;
  botStates: BotState[];
  keys: Controls[];
  events: GameEvent[];
}

function seat(world: World, strength: Strength, bots = 1, seed = 1): BotGame {
  return { world, botStates: range(bots).map((at) => snipesBot.create(strength, seed * 8 + at)), keys: [], events: [] };
}

const newGame = (strength: Strength, seed: number, bots = 1, settings = COOP): BotGame =>
  seat(snipes.rules.create(settings, range(bots), seed), strength, bots, seed);

function step({ world, botStates, keys, events }: BotGame, snapshot: Arena = world): void {
  const pressed = botStates.map((botState, at) => snipesBot.think(snapshot, at, botState));
  for (const [at, controls] of pressed.entries()) hold(world, controls, at);
  keys.push(...pressed);
  events.push(...snipes.rules.step(world));
}

/** Plays for so many ticks, or to the end of the level. */
function run(game: BotGame, ticks: number, advance: (game: BotGame) => void = step): BotGame {
  const { world } = game;
  for (const end = world.tick + ticks; world.tick < end && !world.clearedAt && !snipes.rules.isOver(world); )
    advance(game);
  return game;
}

const count = ({ events }: BotGame, kind: number) => events.filter((event) => event.kind === kind).length;
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const cleared = (games: BotGame[]) => games.filter(({ world }) => world.clearedAt > 0).length;

describe("the Snipes bot", () => {
  describe("alone on level 1, with 4 minutes", () => {
    const games = {} as Record<Strength, BotGame[]>;
    before(() => {
      for (const strength of STRENGTHS) {
        games[strength] = range(strength === "hard" ? 100 : 10).map((seed) => run(newGame(strength, seed), 4 * MINUTE));
      }
    });

    it("clears at least 90 of 100 mazes when hard", () => expect(cleared(games.hard)).to.be.at.least(90));

    it("usually clears it when fair", () => expect(cleared(games.fair)).to.be.at.least(8));

    it("is quicker and dies less with each strength", () => {
      for (const cost of [(game: BotGame) => game.world.tick, (game: BotGame) => count(game, EventKind.playerBitten)]) {
        const [easy, fair, hard] = STRENGTHS.map((strength) => sum(games[strength].map(cost)) / games[strength].length);
        expect(easy).to.be.above(fair!);
        expect(fair).to.be.above(hard!);
      }
    });

    it("changes keys only a few times a second", () => {
      for (const strength of STRENGTHS) {
        const keys = games[strength].flatMap((game) => game.keys);
        const changes = keys.filter(({ move, fire }, at) => move !== keys[at - 1]?.move || fire !== keys[at - 1]?.fire);
        expect((changes.length / keys.length) * SECOND, strength).to.be.below(4);
      }
    });
  });

  it("plays on the same from a copy of its state and the world", () => {
    const game = run(newGame("fair", 3, 2), 20 * SECOND);
    const copy = structuredClone(game);
    expect(run(copy, 20 * SECOND).keys).to.deep.equal(run(game, 20 * SECOND).keys);
  });

  it("leaves the snapshot as it was", () => {
    const game = run(newGame("hard", 4, 4, { mode: "versus", level: 20 }), 20 * SECOND);
    const before = structuredClone(game.world);
    for (const [at, botState] of game.botStates.entries()) {
      botState.life!.thinksAt = 0;
      snipesBot.think(game.world, at, botState);
    }
    expect(game.world).to.deep.equal(before);
  });

  for (const level of [1, 10]) {
    it(`presses the same keys from the wire as on the server, at level ${level}`, () => {
      const settings = { ...COOP, level };
      const remote = newGame("hard", 5, 1, settings);
      const broadcast = new Broadcast(remote.world);
      const viewer = broadcast.join();
      run(remote, 2 * MINUTE, () => {
        step(remote, viewer.snapshot);
        broadcast.send(remote.world);
      });
      expect(remote.keys).to.deep.equal(run(newGame("hard", 5, 1, settings), 2 * MINUTE).keys);
    });
  }

  it("clears a level though it misses every third tick", () => {
    const skipping = (game: BotGame) => (game.world.tick % 3 === 0 ? play(game.world) : step(game));
    expect(cleared(range(5).map((seed) => run(newGame("hard", seed), 4 * MINUTE, skipping)))).to.equal(5);
  });

  it("goes on to the next level", () => {
    const game = run(newGame("hard", 6), 4 * MINUTE);
    while (game.world.level < 3 && game.world.tick < 10 * MINUTE && !snipes.rules.isOver(game.world)) step(game);
    expect(game.world.level).to.equal(3);
  });

  it("is not affected by anything out of sight, or by a hive's timer", () => {
    const versus: GameSettings = { mode: "versus", level: 10 };
    const other = mazeAt(versus.level, 99);
    const stepWithoutHidden = (game: BotGame) => {
      const { world } = game;
      const { maze } = world;
      const centre = centreOf(world, world.players[0]!);
      const sees = (cell: number) => isInSight(maze, centre, cell);
      const snapshot: Arena = {
        ...world,
        maze: {
          ...maze,
          doors: maze.doors.map((doors, room) => (sees(inRoom(maze, room, 1, 1)) ? doors : other.doors[room]!)),
        },
        props: world.props.filter(
          (prop) => prop && sees(nearestCellOf(maze, prop.cell, sizeOfProp(maze, prop.kind), centre)),
        ),
        hives: world.hives.map((hive) => ({ ...hive, releasesAt: 0, unreleased: 1 })),
        // Once the hives are gone the compass points at snipes.
        snipes: world.snipes.filter((snipe) => snipe && (world.hives.length === 0 || sees(snipe.cell))),
        players: world.players.filter(({ body }) => sees(body.cell)),
        bullets: world.bullets.filter((bullet) => bullet && sees(bullet.cell)),
        spears: world.spears.filter((spear) => spear && sees(spearCell(maze, spear, world.tick))),
        pickups: world.pickups.filter(({ cell }) => sees(cell)),
      };
      hold(world, { fire: Heading.upLeft }, 1);
      step(game, snapshot);
    };
    const plain = (game: BotGame) => {
      hold(game.world, { fire: Heading.upLeft }, 1);
      step(game);
    };
    for (const seed of range(3)) {
      const keysOf = (advance: typeof plain) =>
        run(seat(snipes.rules.create(versus, [0, 1], seed), "hard"), MINUTE, advance).keys;
      expect(keysOf(stepWithoutHidden)).to.deep.equal(keysOf(plain));
    }
  });

  for (const strength of STRENGTHS) {
    it(`when ${strength}, takes its reaction time to notice a snipe, whenever it appears`, () => {
      const { reactionTicks, thinkTicks } = PROFILES[strength];
      for (const wait of range(thinkTicks)) {
        const calm = seat(worldFrom("ÔÔ\n◄►\n00", { endgame: true }), strength);
        // A snipe yet to come keeps the level going.
        calm.world.snipesLeft = 1;
        run(calm, SECOND + wait).keys.length = 0;
        const alarmed = structuredClone(calm);
        const { world } = alarmed;
        const cell = shifted(world.maze, world.players[0]!.body.cell, 12, 1);
        addSnipe(world, { kind: SnipeKind.a, cell, heading: Heading.left, stepsAt: world.tick + 1 });
        world.snipesLeft++;

        expect(run(alarmed, reactionTicks).keys).to.deep.equal(run(calm, reactionTicks).keys);
        expect(run(alarmed, thinkTicks).keys.at(-1)!.fire).not.to.equal(NONE);
      }
    });
  }

  it("walks round a team-mate and a wall's end to get at a hive", () => {
    const world = worldFrom(
      `ÔÔÔÔ..................║...╔╗
       ◄►◄►..................║...╚╝
       0011..................║.....`,
      { mode: "coop", endgame: true, at: [1, 9] },
    );
    run(seat(world, "hard"), 20 * SECOND);
    expect(world.hives).to.have.length(0);
  });

  it("parts from the team-mates that it starts beside", () => {
    const gaps = range(10).map((seed) => {
      const { maze, players } = run(newGame("hard", seed, 2), 10 * SECOND).world;
      return distance(maze, players[0]!.body.cell, players[1]!.body.cell);
    });
    expect(sum(gaps) / gaps.length).to.be.above(40);
  });

  it("shoots other bots in Versus", () => {
    const games = range(5).map((seed) => run(newGame("fair", seed, 4, { mode: "versus", level: 1 }), 2 * MINUTE));
    expect(sum(games.map((game) => count(game, EventKind.playerShot)))).to.be.at.least(PLAYER.lives);
  });
});

describe("the Snipes bot uses", () => {
  const fightIn = (scene: string, staging = {}) =>
    run(seat(worldFrom(scene, { mode: "coop", endgame: true, ...staging }), "hard"), 15 * SECOND);

  it("barrels, on a hive that it cannot shoot", () => {
    const game = fightIn(`
      ................████
      ÔÔ..........()..█╔╗█
      ◄►..........()..█╚╝█
      00..............████`);
    expect([count(game, EventKind.barrelExploded), count(game, EventKind.hiveDestroyed)]).to.eql([2, 1]);
  });

  it("a cracked wall, as a way out", () => {
    const game = fightIn(
      `█████████████████..............
       █...............▒..............
       █.ÔÔ............▒..............
       █.◄►............▒............╔╗
       █.00............▒............╚╝
       █...............▒..............
       █...............▒..............
       █████████████████..............`,
      { at: [0, 0], isVast: true },
    );
    expect([count(game, EventKind.wallBroken), count(game, EventKind.hiveDestroyed)]).to.eql([1, 1]);
  });

  it("a teleporter, if its twin is much nearer to the hive, and not otherwise", () => {
    for (const [cols, teleports] of [
      [135, 1],
      [-50, 0],
    ] as const) {
      const world = worldFrom(`<TT>......ÔÔ${".".repeat(110)}<TT>\n..........◄►\n..........00`, {
        at: [2, 2],
        isVast: true,
        endgame: true,
      });
      spawnAt(world, world.players[0]!, cellIn(world, 10, 1));
      addHive(world, { cell: cellIn(world, cols, 6 * (1 - teleports)) });
      const game = run(seat(world, "hard"), 15 * SECOND);
      expect([count(game, EventKind.teleported), count(game, EventKind.hiveDestroyed)]).to.eql([teleports, 1]);
    }
  });

  it("an offer, at any strength", () => {
    for (const strength of STRENGTHS) {
      for (const level of [2, 3, 4, 5]) {
        const game = newGame(strength, level, 1, { ...COOP, level });
        calm(game.world);
        expect(count(run(game, 10 * SECOND), EventKind.upgraded), `${strength} on level ${level}`).to.equal(1);
      }
    }
  });

  it("bank shots, on the Mirror Queen", () => {
    const game = fightIn(`
      ══════════════════════════════
      ║............................║
      ║............................║
      ║..ÔÔ..............MMMMMM....║
      ║..◄►..............MMMMMM....║
      ║..00..............MMMMMM....║
      ║............................║
      ══════════════════════════════`);
    expect(count(game, EventKind.queenShielded)).to.be.at.least(2);
  });
});

describe("an escort", () => {
  /** Two escorts, and a person in the last seat. */
  function escorted(seed: number): BotGame {
    const game = seat(snipes.rules.create(COOP, range(3), seed), "fair", 2, seed);
    for (const escort of [0, 1]) snipes.rules.makeEscort!(game.world, escort);
    for (const player of game.world.players) player.shieldUntil = NEVER;
    return game;
  }

  it("stays with a person, and leaves them the hives", () => {
    const gaps: number[] = [];
    const destroyers: number[] = [];
    for (const seed of range(5)) {
      const game = escorted(seed);
      const { maze, players } = game.world;
      game.botStates.push(snipesBot.create("easy", seed));
      run(game, MINUTE, () => {
        step(game);
        gaps.push(...[0, 1].map((escort) => screenDistance(maze, players[escort]!.body.cell, players[2]!.body.cell)));
      });
      destroyers.push(...game.events.filter(({ kind }) => kind === EventKind.hiveDestroyed).map((event) => event.seat));
    }
    expect(gaps.filter((cols) => cols <= 45).length / gaps.length).to.be.above(0.9);
    // A stray bullet may finish one.
    expect(destroyers.filter((at) => at === 2).length / destroyers.length).to.be.above(0.7);
  });

  it("neither shoots a hive nor takes a pick-up that is beside it", () => {
    const world = worldFrom(
      `ÔÔ....ÔÔ.......╔╗
       ◄►.[R]◄►.......╚╝
       11....00.........`,
      { mode: "coop" },
    );
    snipes.rules.makeEscort!(world, 0);
    const game = run(seat(world, "hard"), 5 * SECOND);
    expect([EventKind.hiveHit, EventKind.pickedUp].map((kind) => count(game, kind))).to.eql([0, 0]);
  });

  it("goes for the hives once no person is on the maze", () => {
    const game = escorted(1);
    snipes.rules.removePlayer(game.world, 2);
    expect(cleared([run(game, 4 * MINUTE)])).to.equal(1);
  });
});
