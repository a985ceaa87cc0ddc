import { expect } from "chai";
import { GAMES } from "../../../shared/games/index.ts";
import { queenOfSide } from "../../../shared/games/snipes/modes/hive-war.ts";
import { admitPlayer, leave } from "../../../shared/match/admission.ts";
import { encodeChoice } from "../../../shared/match/choice.ts";
import { handleCommand } from "../../../shared/match/commands.ts";
import {
  isBot,
  LIMITS,
  type Match,
  type MatchSettings,
  people,
  seatOf,
  takenSeats,
} from "../../../shared/match/match.ts";
import { advancePhase } from "../../../shared/match/phases.ts";
import { onSide } from "../../../shared/match/seats.ts";
import type { Choice, Command } from "../../../shared/protocol/request.ts";
import { BOTH_SIDES } from "../../../shared/protocol/sides.ts";
import { between, chance, pick, seeded } from "../../../shared/random.ts";
import { matchOf, namesIn, visitor, worldOf } from "../../support/match.ts";

const hiveWarOf = (people: string[], settings: Partial<MatchSettings> = {}) =>
  matchOf(people, { mode: "teams", ...settings });

/** The people on each side, and a dot for each bot. */
const sidesOf = (match: Match): string[] =>
  BOTH_SIDES.map((side) =>
    onSide(takenSeats(match), side)
      .map((seat) => (isBot(seat) ? "·" : seat.name))
      .sort()
      .join(" "),
  );

const hostOf = (match: Match) => people(match).find(({ id }) => id === match.host)?.name;

function send(match: Match, session: string, command: Command, argument?: Choice | number[]): void {
  handleCommand(match, session, command, 0, argument);
  advancePhase(match, 0);
}

describe("sides", () => {
  it("are taken in turn, and a full room waits so that the last to come can choose", () => {
    const match = hiveWarOf(["AA", "BB", "CC", "DD"], { capacity: 4 });
    expect([match.phase, ...sidesOf(match)]).to.eql(["waiting", "AA CC", "BB DD"]);
    advancePhase(match, LIMITS.joinWindowMs);
    expect(match.phase).to.equal("playing");
  });

  it("can be changed while waiting, by the host too, and bots even them up past the room's capacity", () => {
    const match = hiveWarOf(["AA", "BB"], { capacity: 2 });
    send(match, "AA", "changeSides");
    send(match, "AA", "start");
    expect([hostOf(match), ...sidesOf(match)]).to.eql(["AA", "· ·", "AA BB"]);
    send(match, "BB", "changeSides");
    send(match, "AA", "shuffle");
    expect(sidesOf(match)).to.eql(["· ·", "AA BB"]);
  });

  it("hold four people at most, and a bot makes way", () => {
    const match = hiveWarOf(["AA", "BB", "CC", "DD", "EE"]);
    for (let bots = 0; bots < 3; bots++) send(match, "AA", "addBot", "hard");
    for (const name of ["BB", "DD"]) send(match, name, "changeSides");
    expect(sidesOf(match)).to.eql(["AA BB CC EE", "DD · · ·"]);
  });

  it("are shuffled by the host alone, into even teams", () => {
    const match = hiveWarOf(["AA", "BB", "CC", "DD"]);
    send(match, "BB", "shuffle");
    expect(sidesOf(match)).to.eql(["AA CC", "BB DD"]);
    const deals = new Set<string>();
    for (let tries = 0; tries < 40; tries++) {
      send(match, "AA", "shuffle");
      deals.add(sidesOf(match)[0]!);
      expect(hostOf(match)).to.equal("AA");
    }
    expect([...deals].sort()).to.eql(["AA BB", "AA CC", "AA DD", "BB CC", "BB DD", "CC DD"]);
  });

  it("stay even as people come and go, and one who returns has the same side", () => {
    const match = hiveWarOf(["AA", "BB"]);
    send(match, "AA", "start");
    const after = (change: () => unknown) => {
      change();
      advancePhase(match, 0);
      return sidesOf(match);
    };
    expect(after(() => admitPlayer(match, visitor("CC"), 0))).to.eql(["AA CC", "BB ·"]);
    expect(after(() => admitPlayer(match, visitor("DD"), 0))).to.eql(["AA CC", "BB DD"]);
    expect(after(() => leave(match, "BB", 0))).to.eql(["AA CC", "DD ·"]);
    expect(after(() => leave(match, "CC", 0))).to.eql(["AA ·", "DD ·"]);
    expect(after(() => admitPlayer(match, visitor("BB"), 0))).to.eql(["AA ·", "BB DD"]);
  });

  it("are chosen on the waiting screen when the host picks Hive War on the results, and its winners join the tally", () => {
    const match = matchOf(["AA", "BB", "CC"], { capacity: 3 });
    send(match, "AA", "end");
    const choice = { game: "snipes", mode: "teams", level: 7, capacity: 3, bots: 0, strength: "fair" } as const;
    send(match, "AA", "choose", encodeChoice(GAMES, choice));
    expect([match.phase, match.settings.level]).to.eql(["waiting", 1]);
    send(match, "AA", "start");
    queenOfSide(worldOf(match), 1)!.hits = 1;
    for (const player of worldOf(match).players) Object.assign(player, { score: 5000, hives: 3 });
    send(match, "AA", "end");
    const winners = match.guests.filter(({ wins }) => wins > 0).map(({ name }) => name);
    expect(winners.sort().join(" ")).to.equal(sidesOf(match)[0]);
    expect(match.results).to.eql([]);
  });

  for (const access of ["unlisted", "dropIn"] as const) {
    it(`are even in play, with every seat in the world, whatever people do: ${access}`, () => {
      const names = ["AA", "BB", "CC", "DD", "EE", "FF", "GG", "HH", "II"];
      const commands = ["changeSides", "shuffle", "start", "end", "addBot", "ready"] as const;
      for (let seed = 1; seed <= 15; seed++) {
        const random = seeded(seed);
        const match = hiveWarOf(["AA"], { access, capacity: access === "dropIn" ? 8 : between(random, 2, 8) });
        for (let step = 0; step < 80; step++) {
          const name = pick(random, names)!;
          if (!seatOf(match, name)) admitPlayer(match, visitor(name), 0);
          else if (chance(random, 0.3)) leave(match, name, 0);
          else send(match, chance(random, 0.6) ? (hostOf(match) ?? name) : name, pick(random, commands)!, "easy");
          advancePhase(match, 0);
          const ids = match.seats.map(({ id }) => id);
          expect(new Set(ids).size, `seed ${seed}`).to.equal(ids.length);
          if (match.phase !== "playing" || people(match).every(({ presence }) => presence === "away")) continue;
          const [diamonds, clubs] = BOTH_SIDES.map((side) => onSide(takenSeats(match), side).length);
          expect([diamonds, diamonds! + clubs!], `seed ${seed}`).to.eql([clubs, takenSeats(match).length]);
          const inWorld = worldOf(match).players.filter(({ hasLeft }) => !hasLeft);
          expect(inWorld.map(({ seat }) => seat)).to.have.members(takenSeats(match).map(({ id }) => id));
        }
      }
    });
  }
});

describe("a Deathmatch", () => {
  it("has a bot for a host who starts alone, or whose rival leaves", () => {
    const alone = matchOf(["AA"], { mode: "deathmatch", capacity: 1 });
    send(alone, "AA", "start");
    const left = matchOf(["AA", "BB"], { mode: "deathmatch", capacity: 2 });
    leave(left, "BB", 0);
    advancePhase(left, 0);
    expect([alone, left].map((match) => [match.phase, namesIn(match)])).to.eql([
      ["playing", "AA b1"],
      ["playing", "AA b1"],
    ]);
  });
});
