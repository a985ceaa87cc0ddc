import { expect } from "chai";
import { Colour } from "../../client/screen/palette.ts";
import { bgOf } from "../../client/screen/screen.ts";
import { suggestedSkill } from "../../shared/games/classic/skill.ts";
import { creditShot } from "../../shared/games/maze/player.ts";
import { spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { shifted } from "../../shared/grid/grid.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { handleCommand } from "../../shared/match/commands.ts";
import { people } from "../../shared/match/match.ts";
import { eventually, until } from "../support/eventually.ts";
import { known, Person, type Setup } from "../support/headless.ts";
import { choiceOf, DUEL } from "../support/match.ts";
import { hosting, TestServer } from "../support/server.ts";

const SMALLEST = { cols: 40, rows: 20 };

describe("a party", () => {
  const server = TestServer.forEachTest();
  const guestOf = (id: string, initials: string, setup: Setup = {}) =>
    new Person(server.url, { ...known(initials), path: `/join/${id}`, ...setup });

  /** AA hosts a game of Snipes, and JB has joined. */
  async function party(setup: Setup = {}, ...formKeys: string[]) {
    const host = new Person(server.url, { ...known(), ...setup });
    host.press("m", "8", ...formKeys, "Enter");
    const id = await host.gameId();
    const guest = guestOf(id, "JB");
    await host.sees("2 of 8");
    const start = async () => {
      host.press("Enter");
      const world = await server.calmFromStart(id);
      for (const person of [host, guest]) await person.sees("Hives");
      return world;
    };
    return { id, host, guest, start };
  }

  /** Where some text is on the screen, the colour behind it. */
  async function coloursBehind(person: Person, wanted: string): Promise<Colour[]> {
    const text = (await person.sees(new RegExp(wanted))).replaceAll("\n", "");
    return [...text.matchAll(new RegExp(wanted, "g"))].map(({ index }) => bgOf(person.screen.cells[index]!));
  }

  it("is told of Versus, and then of its winner and who shot whom", async () => {
    const { id, host, guest, start } = await party(SMALLEST);
    const { players } = await start();
    await guest.sees("You can shoot each other.");
    for (const _ of [1, 2]) creditShot(players[1]!, players[0]!, 1000);
    server.endGame(id);
    expect(await host.sees("JB wins!"))
      .to.match(/Shot[\s\S]*JB shot AA×2[\s\S]*Wins: JB 1/)
      .and.not.to.contain("GAME OVER");
    await guest.sees(/Victims[\s\S]*1\. JB +2000 +0 +0 +2 +AA×2/);
  });

  it("has its next game chosen on a form, with a skill of Classic that suits it", async () => {
    const { host, guest } = await party();
    host.press("n", "ArrowLeft");
    await host.sees(`${suggestedSkill(2).code} `);
    host.press("Enter");
    await guest.sees(`Classic ${suggestedSkill(2).code}, Versus`);
  });

  it("is paused by its host, whose E alone ends nothing", async () => {
    const { host, guest, start } = await party();
    await start();
    guest.press("p");
    await guest.sees("Only the host can pause");
    host.press("p");
    expect(await guest.sees("AA has paused the game.")).not.to.contain("Resume");
    host.press("h", "e", "e");
    await host.sees("It ends for everyone");
    host.press("y");
    await guest.sees("Nobody wins");
  });

  it("tells a new host so, and everyone that a player was removed", async () => {
    const { id, host, guest } = await party();
    await server.open({ to: "join", id }, "KT");
    await host.sees("3 of 8");
    host.press("k", "3");
    await guest.sees("KT was removed");
    host.press("h", "o", "2");
    await guest.sees(/You are the host[\s\S]*Start now/);
  });

  it("tells one who joined from television of their removal", async () => {
    const host = await server.open(hosting({ capacity: 3 }));
    host.send("list", true);
    host.send("start");
    const person = new Person(server.url, { path: "/watch" });
    await person.sees("J Join in");
    person.press("j");
    await person.sees("Type two letters");
    person.press("k", "t");
    await until(() => host.seats[1]?.name === "KT");
    host.send("remove", 1);
    await person.sees("The host removed you");
  });

  it("holds its countdown for a hidden host, and offers Share only where there is a sheet", async () => {
    const shared: string[] = [];
    const { id, host, guest } = await party({ platform: { share: (link) => shared.push(link) } });
    await host.click("Share");
    expect(shared).to.deep.equal([`${server.url}/join/${id}`]);
    host.app.setHidden(true);
    expect(await guest.sees("(host is away)")).not.to.contain("Share");
    host.app.setHidden(false);
    await guest.sees((text) => !text.includes("host is away"));
  });

  it("promises the next duel only to those who will play it, and shows them to the host", async () => {
    const { id, host } = await party();
    const others: Person[] = [];
    for (const initials of ["CC", "DD", "EE"]) {
      others.push(guestOf(id, initials));
      await host.sees(initials);
    }
    host.press("n", "ArrowRight", "ArrowDown", "ArrowRight", "Enter");
    await host.sees("Snake duel");
    host.press("Enter", "Enter");
    await host.sees("Waiting for 4 players to be ready");
    host.press("g");
    await until(() => server.room(id).match.round === 1);
    host.press("p");
    await host.sees(/Up next: CC DD(?! EE)/);
    await others[1]!.sees("You play in the next round");
    await others[2]!.sees("You are waiting for a turn");
  });

  it("shows the clock of a rival who dropped, and promises a spectator no win", async () => {
    const rival = await server.open(hosting(DUEL), "JB");
    const player = guestOf(rival.id, "AA");
    const spectator = new Person(server.url, { path: `/watch/${rival.id}` });
    await player.sees("Enter Ready");
    rival.send("start");
    await until(() => rival.state.phase === "playing");
    rival.leave();
    await player.sees(/You win in [01]:\d\d, unless they return/);
    expect(await spectator.sees(/They have [01]:\d\d to return/)).not.to.contain("You win");
  });

  it("knows each player by one colour, and finds a team-mate at the screen's edge", async () => {
    const { id, host, start } = await party({}, "ArrowDown", "ArrowRight");
    expect(await coloursBehind(host, "JB")).to.include(Colour.brightMagenta);
    const world = await start();
    await host.sees(/♥5[\s\S]*\n.*\n.*JB/);
    await eventually(
      () => coloursBehind(host, "JB"),
      (colours) => colours.filter((bg) => bg === Colour.brightMagenta).length === 2,
      "two tags",
    );
    spawnAt(world, world.players[1]!, shifted(world.maze, world.players[0]!.body.cell, 55, 0));
    await host.sees(/JB►$/m);
    server.endGame(id);
    await host.sees("Results");
    expect(await coloursBehind(host, "(?<=\\. )JB")).to.deep.equal([Colour.brightMagenta]);
  });

  it("chats over the speaker and in the feed, marks the place, and remembers a mute", async () => {
    const { id, host, guest, start } = await party({}, "ArrowDown", "ArrowRight");
    const television = new Person(server.url, { path: `/watch/${id}` });
    const world = await start();
    await television.sees("Watching AA");
    await host.text();
    guest.press("t", "2");
    await Promise.all([host.sees(/JB: Help![\s\S]*Help!/), television.sees("JB: Help!")]);
    spawnAt(world, world.players[1]!, shifted(world.maze, world.players[0]!.body.cell, 55, 0));
    await host.sees("JB Help!");

    host.press("t", "0");
    guest.press("t", "5");
    await until(() => server.room(id).match.seats[1]!.chat.count === 2);
    host.press("t", "7");
    await host.sees("AA: Thanks!");
    expect(host.app.settings.mutesChat).to.equal(true);
    const heard = (host.app as any).scene.gameView.notices.latest.map(({ text }: any) => text);
    expect(heard).not.to.include("JB: Nice one!");
    const again = guestOf(id, "AA", { saved: host.platform.loadSettings() as object });
    await again.sees("Hives");
    again.press("t");
    await again.sees("Unmute chat");
  });

  it("keeps the camera of one who dies with an arrow held on a named player", async () => {
    const { guest, start } = await party();
    const { players } = await start();
    guest.down("ArrowRight");
    await guest.sees(() => players[1]!.input.move === Heading.right);
    Object.assign(players[1]!, { lives: 0, onMaze: false });
    expect(await guest.sees("Watching AA")).to.match(/^ AA +Hives/);
    guest.press("?");
    expect(await guest.sees(/Tab +Next/)).not.to.contain("Q W E");
  });

  it("gives a host who is out, and has no keys, the host's menu and chat", async () => {
    const { host, start } = await party();
    Object.assign((await start()).players[0]!, { lives: 0, onMaze: false });
    host.screen.device = "touch";
    await host.sees(/Chat +Host's menu/);
  });

  for (const game of ["snipes", "classic"]) {
    it(`of eight has whole results of ${game}, and a whole waiting screen, at 40 × 20`, async () => {
      const platform = { share() {} };
      const first = await server.open(hosting({ game, capacity: 8 }), "ZZ");
      const { id } = first;
      const host = guestOf(id, "AA", { ...SMALLEST, platform });
      await host.sees("2 of 8");
      first.send("handOver", 1);
      const others = await Promise.all([..."BCDEFG"].map((letter) => server.open({ to: "join", id }, letter + letter)));
      const { match } = server.room(id);
      await until(() => match.world);
      const { players } = server.world(id);
      for (const player of players) {
        player.score = 100_000 + player.seat;
        for (const victim of players) if (victim !== player) creditShot(player, victim, 1000);
      }
      for (const guest of match.guests) guest.wins = 2;
      server.endGame(id);
      await host.sees(": #");
      host.press("n", "ArrowRight", "Enter");
      const whole = (...parts: string[]) => new RegExp(`^╔.*╗\\n[\\s\\S]*${parts.join("[\\s\\S]*")}.*║\\n╚═+╝`, "m");
      const results = await host.sees("Next: ");
      expect(results).to.match(
        whole("wins!", "8\\. ZZ", "Wins:", "Next: ", "Ready", "Start now", "Next game", "Title"),
      );
      host.press("Tab");
      await host.sees(whole("AA shot", "Scores", "Title"));

      for (const other of others) other.leave();
      first.leave();
      await until(() => people(match).length === 1);
      handleCommand(match, match.seats[1]!.session, "choose", performance.now(), choiceOf(DUEL));
      host.press("Enter");
      await host.sees(whole("Game ID", "1 of 8", "Wins:", "Ready", "Share", "Change game", "Title"));
    });
  }
});

describe("leaving", () => {
  const server = TestServer.forEachTest();

  async function solo(setup: Setup = {}) {
    const person = new Person(server.url, setup);
    person.press("s");
    const id = await person.gameId();
    Object.assign(server.calm(id).players[0]!, { lives: 3, score: 75 });
    await person.sees(/♥3|Lives 3/);
    return { person, id };
  }

  it("a solo game keeps it paused for Continue, even at once and on the smallest title", async () => {
    const { person, id } = await solo(SMALLEST);
    for (const _ of [1, 2, 3]) {
      person.press("Escape");
      expect(await person.text()).to.match(new RegExp(`▀[\\s\\S]*C  Continue +${id}[\\s\\S]*Exit.*\\n╚═+╝`));
      person.press("c");
      expect(await person.sees("Paused")).to.match(/♥3 +L1 +75/);
    }
  });

  it("by a closed tab leaves Continue on the next one's title", async () => {
    const relay = await server.relay();
    const { id } = await server.open(hosting());
    const closed = new Person(relay.url, { ...known("JB"), path: `/join/${id}` });
    Object.assign((await server.calmFromStart(id)).players[1]!, { lives: 3, score: 75 });
    await closed.sees("Lives 3");
    relay.isDown = true;
    relay.cut();
    await until(() => server.room(id).match.seats[1]!.presence === "away");
    const next = new Person(server.url, {
      saved: closed.platform.loadSettings() as object,
      platform: { device: closed.platform.device },
    });
    next.press("c");
    await next.sees(/Lives 3 +Level 1 +Score 75/);
  });

  it("a game that then ends says so once, and Continue goes", async () => {
    const person = new Person(server.url, { saved: { lastGame: { id: "222222", until: Date.now() + 60_000 } } });
    person.press("c");
    await person.sees("that game is over");
    person.press("Escape");
    expect(await person.sees("Start a New Game")).not.to.contain("Continue");
  });

  it("Help leaves a paused game paused", async () => {
    const { person, id } = await solo();
    person.press("p", "?");
    await person.sees("Q W E");
    person.press(" ", "m");
    await person.sees("The game will wait.");
    await until(() => server.room(id).match.phase === "paused");
  });

  it("a first solo game's end asks for initials, which name its result, and leaves nothing to continue", async () => {
    const { person, id } = await solo();
    server.endGame(id);
    await person.sees("Type initials");
    person.press("k", "t");
    expect(await person.sees("Score saved")).not.to.match(/left|joined/);
    const initials = async () =>
      ((await (await fetch(`${server.url}/api/scores?table=solo`)).json()) as any).scores
        .map(({ initials }: any) => initials)
        .join();
    await eventually(initials, (all) => all === "KT", "KT alone");
    person.press("Enter");
    expect(await person.sees("Quick Play")).not.to.contain("Continue");
    expect(person.app.initials).to.equal("KT");
  });
});
