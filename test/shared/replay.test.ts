import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect } from "chai";
import * as classicTuning from "../../shared/games/classic/tuning.ts";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import { FIELD, SNAKE } from "../../shared/games/snake/world.ts";
import { modeOf } from "../../shared/games/snipes/modes/index.ts";
import { BREEDS } from "../../shared/games/snipes/rules/breeds.ts";
import { GUNS } from "../../shared/games/snipes/rules/guns.ts";
import * as snipesTuning from "../../shared/games/snipes/rules/tuning.ts";
import { EventKind, SnipeKind, type World } from "../../shared/games/snipes/rules/world.ts";
import { ZONES } from "../../shared/games/snipes/rules/zones.ts";
import type { Game } from "../../shared/match/game.ts";
import type { MatchSettings } from "../../shared/match/match.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { below, between, chance, nextSeed, seeded } from "../../shared/random.ts";
import { Chunk } from "../../shared/replay/chunk.ts";
import { DAMAGED, ReplayError, TOO_NEW } from "../../shared/replay/format.ts";
import { anySeed, forAll } from "../support/brawl.ts";
import { destroyEnemies, kindsOf } from "../support/play.ts";
import { bytesOfChunk, recordMatch, type StoredReplay, shownIn } from "../support/replays.ts";
import { afterThisTest } from "../support/tidy.ts";

const ROUNDS: [Partial<MatchSettings>, bots: number][] = [
  [{ level: 5 }, 3],
  [{ mode: "versus", level: 18 }, 8],
  [{ mode: "deathmatch" }, 4],
  [{ mode: "teams" }, 4],
  [{ game: "classic", options: { skill: 100 } }, 2],
  [{ game: "snake", mode: "versus" }, 5],
];

describe("a recording", () => {
  for (const [settings, bots] of ROUNDS) {
    it(`holds what the world held at every tick, in any order: ${JSON.stringify(settings)}`, () => {
      forAll(anySeed, 2, (seed) => {
        const truth: { shown: string; events: GameEvent[]; walls: Uint8Array }[] = [];
        const { round, chunks } = recordMatch(settings, bots, 900, seed, ({ game, world }, events) => {
          truth.push({
            shown: shownIn(game.name, world!),
            events: [...events],
            walls: game.recording.mapOf(world!).walls,
          });
          // A new level, and its offers.
          if (world!.tick === 500 && "zone" in world! && modeOf(world as World).hasLevels)
            destroyEnemies(world as World);
        });
        const { recording } = GAMES[round.game as GameName] as Game;
        const frames = chunks.flatMap(({ bytes }) => {
          const chunk = new Chunk(bytes, recording);
          const play = recording.open(chunk.map, round);
          return Array.from({ length: chunk.header.ticks }, (_, index) => ({ chunk, play, index }));
        });
        expect(frames).to.have.length(truth.length);
        const random = seeded(seed);
        const order = [...truth.keys()]
          .map((position) => [nextSeed(random), position] as const)
          .sort(([a], [b]) => a - b);
        for (const [, position] of order) {
          const { chunk, play, index } = frames[position]!;
          expect(shownIn(round.game, play(chunk.frameAt(index)))).to.equal(truth[position]!.shown);
          expect(chunk.eventsAt(index)).to.eql(truth[position]!.events);
          expect(Buffer.compare(chunk.map.walls, truth[position]!.walls)).to.equal(0);
        }
      });
    });
  }

  it("knows kinds by their names, so their numbers can change", () => {
    const { chunks } = recordMatch({ level: 7 }, 2, 300);
    const { recording } = GAMES.snipes;
    const { snipeShot, ...others } = EventKind;
    const renumbered = { ...recording, kinds: { ...recording.kinds, breed: { a: 40, b: 41 }, event: others } };
    const [before, after] = [recording, renumbered].map((recording) => new Chunk(chunks[0]!.bytes, recording));
    const breeds = (chunk: Chunk) =>
      filled(chunk.frameAt(200).table<{ breed: number }>("snipes")).map(({ breed }) => breed);
    expect(breeds(after!)).to.eql(breeds(before!).map((breed) => (breed <= SnipeKind.b ? 40 + breed : 0)));
    const kinds = (chunk: Chunk) => Array.from({ length: 300 }, (_, index) => kindsOf(chunk.eventsAt(index))).flat();
    expect(kinds(before!)).to.include(snipeShot);
    expect(kinds(after!)).to.eql(kinds(before!).filter((kind) => kind !== snipeShot));
  });

  it("is refused in a sentence, or read, however it is damaged", () => {
    const { bytes } = recordMatch({ level: 3 }, 2, 100).chunks[0]!;
    const outcomes = new Set<string>();
    forAll(anySeed, 400, (seed) => {
      const random = seeded(seed);
      const damaged = bytes.slice(0, chance(random, 0.2) ? below(random, bytes.length) : undefined);
      for (let hits = between(random, 1, 8); hits > 0; hits--)
        damaged[below(random, damaged.length)] = chance(random, 0.3) ? 0xff : below(random, 256);
      try {
        const chunk = new Chunk(damaged, GAMES.snipes.recording);
        outcomes.add(typeof chunk.eventsAt(99).concat(chunk.frameAt(50).table("snipes") as []).length);
      } catch (error) {
        expect(error).to.be.instanceOf(ReplayError);
        outcomes.add((error as Error).message);
      }
    });
    expect([...outcomes]).to.include.members(["number", DAMAGED]);
    const newer = Buffer.from(Buffer.from(bytes).toString("latin1").replace('"version":1', '"version":2'), "latin1");
    expect(() => new Chunk(newer, GAMES.snipes.recording)).to.throw(TOO_NEW);
  });
});

describe("a replay of format 1", () => {
  const fixtures: (StoredReplay & { digest: string })[] = JSON.parse(
    readFileSync("test/fixtures/replays-1.json", "utf8"),
  );

  /** Changes every number in a table of tuning, until the test ends. */
  function retune(table: any): void {
    for (const [name, value] of Object.entries(table)) {
      if (typeof value === "object") retune(value);
      if (typeof value !== "number") continue;
      table[name] = value + 1;
      afterThisTest(() => (table[name] = value));
    }
  }

  for (const { round, chunks, digest } of fixtures) {
    it(`shows the same ${round.game} ${round.mode} under other rules and mazes`, () => {
      retune(
        [snipesTuning, classicTuning].flatMap((tuning) =>
          Object.values(tuning).filter((table) => typeof table === "object"),
        ),
      );
      retune([BREEDS, GUNS, ZONES, FIELD, SNAKE]);
      const { recording } = GAMES[round.game as GameName] as Game;
      const hash = createHash("sha256");
      for (const chunk of chunks.map((chunk) => new Chunk(bytesOfChunk(chunk), recording))) {
        const play = recording.open(chunk.map, round);
        hash.update(chunk.map.walls);
        for (let index = 0; index < chunk.header.ticks; index++)
          hash.update(shownIn(round.game, play(chunk.frameAt(index))));
      }
      expect(hash.digest("hex")).to.equal(digest);
    });
  }
});
