import { expect } from "chai";
import { shownBullets } from "../../client/games/snipes/bullets.ts";
import { snipesClient } from "../../client/games/snipes/game.ts";
import { Screen } from "../../client/screen/screen.ts";
import { snipes } from "../../shared/games/snipes/game.ts";
import { padsOf } from "../../shared/games/snipes/modes/deathmatch.ts";
import { queenOfSide } from "../../shared/games/snipes/modes/hive-war.ts";
import { spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { DEATHMATCH, HIVE_WAR } from "../../shared/games/snipes/rules/tuning.ts";
import { shifted } from "../../shared/grid/grid.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { BOTH_SIDES } from "../../shared/protocol/sides.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { drawn } from "../support/drawing.ts";
import { Person } from "../support/headless.ts";
import { cellIn, positionOf, worldFrom } from "../support/picture.ts";
import { hold, play, playUntil } from "../support/play.ts";
import { hosting, TestServer } from "../support/server.ts";

describe("how a battle looks", () => {
  const create = (mode: string, players: number) =>
    snipes.rules.create({ mode, level: 1 }, [...Array(players).keys()], 1);

  it("tells the sides apart without colour", () => {
    const world = worldFrom(
      `
      ÔÔ.@→.╔╗.ÔÔ.&→.╔╗
      ◄►....╚╝.◄►....╚╝
      00.......11......`,
      { mode: "teams", isVast: true, endgame: true },
    );
    for (const things of [world.hives, filled(world.snipes)]) for (const side of BOTH_SIDES) things[side]!.side = side;
    const rows = drawn(world)
      .picture(cellIn(world, 0, 0), 17, 3)
      .map((row) => row.replace(/[░▒]/g, "."));
    expect(rows).to.eql(["ÔÔ.♦→.♦♦.ÔÔ.♣→.♣♣", "♦♦....╚╝.♣♣....╚╝", "AA.......JB......"]);
  });

  it("shows both Queens' health, their shields and the hives, on the narrowest screen", () => {
    const world = create("teams", 2);
    world.hives.find(({ side, isQueen }) => side === 1 && !isQueen)!.side = 0;
    queenOfSide(world, 1)!.hits = HIVE_WAR.queenHits / 2;
    expect(drawn(world, { screen: new Screen(40, 20) }).rows[0]).to.equal(
      "100% (████████) ♦♦♦♦♣♣ !░░░░████!  50%".padStart(39).padEnd(40),
    );
  });

  it("counts down on a pad, and then shows its gun", () => {
    const world = create("deathmatch", 2);
    const [pad] = padsOf(world.maze);
    const shown = () => drawn(world, { centre: pad!.cell }).picture(pad!.cell, 3, 1)[0];
    play(world, pad!.firstAt - 3 * 25);
    expect(shown()).to.equal("°.3");
    play(world, 3 * 25);
    expect(shown()).to.equal("[°]");
  });

  it("repeats what is in a maze that is smaller than the screen", () => {
    const world = create("deathmatch", 2);
    world.tick = 500;
    expect(drawn(world, { screen: new Screen(3 * world.maze.width, 20) }).text.match(/AA/g)).to.have.length(3);
  });

  it("shows a shot at once, though it starts on the shield", () => {
    const world = worldFrom("......ÔÔ\n......◄►\n......00", { isVast: true });
    world.players[0]!.shieldUntil = world.tick + 1000;
    hold(world, { fire: Heading.left });
    play(world);
    expect(drawn(world).text).to.match(/\*(◄►|◂▸)\)/);
  });

  it("shows a spectator the attack on a Queen before any other fight", () => {
    const world = create("teams", 4);
    const queen = queenOfSide(world, 1)!;
    spawnAt(world, world.players[2]!, shifted(world.maze, queen.cell, -6, 0));
    world.hives.find(({ side, isQueen }) => side === 1 && !isQueen)!.side = 0;
    expect(snipesClient.camera.featured!(world)).to.eql([2]);
    expect(snipesClient.camera.featured!(create("coop", 4))).to.equal(undefined);
  });

  it("draws a rival's bullet on a player at the very tick for which it is judged to hit", () => {
    const staged = () => {
      const world = worldFrom(
        "ÔÔ..............................ÔÔ\n◄►..............................◄►\n11..............................00",
        { isVast: true },
      );
      hold(world, { lagTicks: 3 });
      hold(world, { fire: Heading.right, lagTicks: 3 }, 1);
      return world;
    };
    const judged = staged();
    playUntil(judged, () => !judged.players[0]!.onMaze);
    const snapshot = staged();
    play(snapshot);
    const columnAt = (predictedTick: number) => {
      const frame = { snapshot, predicted: snapshot, predictedTick, interpolatedTick: 0, seat: 0, now: 0, events: [] };
      return positionOf(snapshot, shownBullets(frame)[0]!.cell)[0];
    };
    // The player's body of three ticks before is the one that the server tests.
    expect(columnAt(judged.tick - 3)).to.be.below(32);
    expect(columnAt(judged.tick - 2)).to.be.at.least(32);
  });
});

describe("playing a battle", () => {
  const server = TestServer.forEachTest();

  it("opens a public Deathmatch from More Games, with its aim, clock, leader and sudden death", async () => {
    const person = new Person(server.url, { saved: { initials: "JB" } });
    person.press("g", "d");
    const id = /Game (\w{6})/.exec(await person.sees(/[23]:\d\d +Score -?\d[\s\S]*Rival[\s\S]*Shoot the others/))![1]!;
    const world = server.world(id);
    expect(world.players).to.have.length(4);
    for (const player of world.players) Object.assign(player, { shieldUntil: 2 ** 30, playersShot: 0, accidents: 0 });
    world.players[1]!.playersShot = 4;
    await person.sees("b1 leads with 4");
    world.players[0]!.playersShot = 4;
    world.tick = DEATHMATCH.ticks;
    await person.sees("Sudden death");
    world.players[0]!.playersShot = 5;
    await person.sees("JB wins!");
    expect(await person.text()).not.to.match(/Sav(ing|ed)/i);
  });

  it("keeps the public games of each mode apart, and has none for Versus", async () => {
    const ids = [];
    for (const mode of [undefined, "teams", "deathmatch", "teams", "coop"])
      ids.push((await server.open({ to: "quick", game: "snipes", mode })).id);
    expect(ids.map((id) => ids.indexOf(id))).to.eql([0, 1, 2, 1, 0]);
    const refusal = await server.open({ to: "quick", game: "snipes", mode: "versus" }).catch((error) => error);
    expect(refusal.message).to.equal("The mode is coop or deathmatch or teams.");
  });

  it("shows a spectator both Queens' health, with the table of scores only where there is room", async () => {
    const { id } = await server.open({ to: "quick", game: "snipes", mode: "teams" });
    for (const cols of [40, 80]) {
      const text = await new Person(server.url, { path: `/watch/${id}`, cols }).sees(/100% .* 100%/);
      expect(text.includes("═ Score ═")).to.equal(cols === 80);
    }
  });

  it("points to the nearest rival in Versus", async () => {
    const { id } = await server.open(hosting({ mode: "versus", capacity: 2 }));
    await new Person(server.url, { path: `/join/${id}`, saved: { initials: "JB" } }).sees(/(Rival |☺)[↑↗→↘↓↙←↖] ?\d/);
  });
});
