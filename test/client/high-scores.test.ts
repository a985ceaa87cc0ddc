import { expect } from "chai";
import { packScore } from "../../shared/games/classic/ranking.ts";
import { result } from "../fixtures/results.ts";
import { known, Person } from "../support/headless.ts";
import { TestServer } from "../support/server.ts";

describe("high scores", () => {
  const server = TestServer.forEachTest();

  async function playFor(person: Person, score: number): Promise<void> {
    const id = await person.gameId();
    server.world(id).players[0]!.score = score;
    server.endGame(id);
  }

  it("tell your rank at the end of a game, and list you on the right table alone", async () => {
    const person = new Person(server.url, { saved: { initials: "JB" } });
    person.press("s");
    await playFor(person, 1250);
    await person.sees("#1 today");
    person.press("Enter", "h");
    await person.sees(/ 1 +JB +1250 +1 /);
    person.press("l");
    expect(await person.sees("No scores yet")).to.contain("later starts");
    person.press("l", "Tab", "Tab");
    await person.sees(/ 1 +JB +1250/);
    person.press("ArrowRight");
    await person.sees("No scores yet");
  });

  it("show Classic's lone runs, its groups on P, and a game in play as unfinished", async () => {
    const a1 = { game: "classic", table: "a1", endedAt: Date.now() };
    await server.scores.record(result("ON", 50, { ...a1, isUnfinished: true }));
    await server.scores.record(result("GR", packScore(7, 65), { ...a1, players: 3 }));
    const person = new Person(server.url, { cols: 40, rows: 20 });
    person.press("h", "Tab", "Tab", "g", "g");
    expect(await person.sees(/ 1 +ON +50 unfinished +1:35/)).not.to.contain("GR");
    person.press("p");
    expect(await person.sees(/ 1 +GR +7 +won +1:05/)).to.contain("Classic, groups");
  });

  it("lead to the daily challenge, which has a table of its own", async () => {
    const person = new Person(server.url, { ...known(), cols: 40, rows: 20 });
    person.press("h", "d");
    await person.sees("Hives");
    const id = /^ (?:Game )?(\w{6})/m.exec((await person.text()).split("\n")[1]!)![1]!;
    server.world(id).players[0]!.score = 75;
    server.endGame(id);
    await person.sees("your best is #1 today");
    person.press("Enter", "h");
    await person.sees(/ 1 +AA +75 /);
    await person.click("Solo");
    await person.sees("No scores yet");
  });
});
