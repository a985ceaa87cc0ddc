import { expect } from "chai";
import { Person } from "../support/headless.ts";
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
    await person.sees("Score saved: #1 today");
    person.press("Enter", "h");
    await person.sees(/ 1 +JB +1250 +1 /);
    person.press("l");
    expect(await person.sees("No scores yet")).to.contain("later starts");
    person.press("l", "Tab", "Tab");
    await person.sees(/ 1 +JB +1250/);
    person.press("ArrowRight");
    await person.sees("No scores yet");
  });

  it("lead to the daily challenge, which has a table of its own", async () => {
    const person = new Person(server.url, { cols: 40, rows: 20 });
    person.press("h", "d");
    await person.sees("Hives");
    const id = /^ (?:Game )?(\w{6})/m.exec((await person.text()).split("\n")[1]!)![1]!;
    server.world(id).players[0]!.score = 75;
    server.endGame(id);
    await person.sees("#1 in today's");
    person.press("Enter", "h");
    await person.sees("No scores yet");
    await person.click("Daily");
    await person.sees(/ 1 +AA +75 /);
  });
});
