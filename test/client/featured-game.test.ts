import { expect } from "chai";
import { pickFeaturedGame } from "../../client/scenes/room/television.ts";
import type { ListedGame } from "../../shared/protocol/listing.ts";

const game = (id: string, people: number, changes: Partial<ListedGame> = {}): ListedGame => ({
  ...{ id, game: "snipes", mode: "coop", phase: "playing", dropIn: true },
  ...{ level: 1, score: 0, freeSeats: 0, spectators: 0 },
  players: new Array(people).fill({ name: "AA", bot: false, score: 0 }),
  ...changes,
});

const tunedTo = (id: string, liveAt: number) => ({ id, since: 0, liveAt });

describe("television's choice", () => {
  it("is the demo while nobody plays", () => {
    const idle = (["waiting", "paused", "results"] as const).map((phase) => game(phase, 4, { phase }));
    expect(pickFeaturedGame([], undefined, 0)).to.equal(undefined);
    expect(pickFeaturedGame(idle, undefined, 0)).to.equal(undefined);
  });

  it("is the liveliest game, where people count for more than bots", () => {
    const bots = game("bots", 0, { players: new Array(8).fill({ name: "b1", bot: true, score: 0 }) });
    expect(pickFeaturedGame([bots, game("two", 2), game("one", 1)], undefined, 0)).to.equal("two");
  });

  it("stays when another game is only a little better", () => {
    expect(pickFeaturedGame([game("on", 3), game("other", 4)], tunedTo("on", 99_000), 99_000)).to.equal("on");
  });

  it("moves to a clearly better game, though not within 20 seconds", () => {
    const games = [game("on", 1), game("other", 4)];
    expect(pickFeaturedGame(games, tunedTo("on", 20_000), 20_000)).to.equal("on");
    expect(pickFeaturedGame(games, tunedTo("on", 20_001), 20_001)).to.equal("other");
  });

  it("waits 30 seconds for a rematch", () => {
    const games = [game("on", 2, { phase: "results" }), game("other", 2)];
    expect(pickFeaturedGame(games, tunedTo("on", 60_000), 90_000)).to.equal("on");
    expect(pickFeaturedGame(games, tunedTo("on", 60_000), 90_001)).to.equal("other");
  });

  it("moves on at once from a game that is no longer listed", () => {
    expect(pickFeaturedGame([game("other", 1)], tunedTo("on", 0), 0)).to.equal("other");
  });
});
