import { expect } from "chai";
import { snipesClient } from "../../client/games/snipes/game.ts";
import * as sprites from "../../client/games/snipes/sprites.ts";
import type { Tune } from "../../client/platform/platform.ts";
import type { RenderFrame } from "../../client/render/game-source.ts";
import { Speaker } from "../../client/sound/speaker.ts";
import { createWorld } from "../../shared/games/snipes/create.ts";
import { BREEDS } from "../../shared/games/snipes/rules/breeds.ts";
import { spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { queenOf } from "../../shared/games/snipes/rules/queen.ts";
import { addSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { type Arena, EventKind, Prize, SnipeKind } from "../../shared/games/snipes/rules/world.ts";
import { shifted } from "../../shared/grid/grid.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { inRoom } from "../../shared/grid/maze.ts";
import { Person } from "../support/headless.ts";
import { destroyEnemies } from "../support/play.ts";
import { barePlatform, hosting, TestServer } from "../support/server.ts";

describe("what a player sees and hears", () => {
  const server = TestServer.forEachTest();

  async function solo(level = 1, saved: object = { hasPlayed: true }) {
    const beeps: Tune[] = [];
    const person = new Person(server.url, { saved, platform: { beep: (tune) => beeps.push(tune) } });
    person.press(...new Array(level - 1).fill("ArrowRight"), "s");
    const world = server.world(await person.gameId());
    return { person, beeps, world, player: world.players[0]! };
  }

  for (const [level, words] of [
    [2, "Spitter"],
    [4, "Splitter"],
    [3, "Level 3: The Grid"],
    [5, "The Brood Queen is here"],
    [7, "Hunter"],
  ] as const) {
    it(`is told of "${words}" by the wipe of level ${level}`, async () => {
      await (await solo(level)).person.sees(words);
    });
  }

  it("has what it holds, and the time left, in the status bar", async () => {
    const { person, world, player } = await solo();
    world.pickups.push({ cell: player.body.cell, prize: Prize.spread, vanishesAt: world.tick + 99 });
    await person.sees(/Spread \d+s/);
    person.down("d");
    await person.sees("°");
  });

  it("sees a cleared level's time, accuracy and kills", async () => {
    const { person, world, player } = await solo();
    await person.sees((text) => !text.includes("*"));
    destroyEnemies(world);
    Object.assign(player, { kills: 7, levelStats: { shots: 20, hits: 9, killsBefore: 0 } });
    expect(await person.sees("Accuracy 45%   Kills 7")).to.match(/Time 0:\d\d/);
  });

  it("sees points rise from a kill", async () => {
    const { person, world, player } = await solo();
    await person.sees(() => world.tick > 0);
    spawnAt(world, player, inRoom(world.maze, 0, 2, 4));
    await person.sees("Lives Left");
    await person.sees((text) => !text.includes("Lives Left"));
    addSnipe(world, {
      kind: SnipeKind.hunter,
      cell: inRoom(world.maze, 0, 12, 6),
      heading: Heading.up,
      stepsAt: world.tick + 3,
    });
    world.pickups.push({ cell: player.body.cell, prize: Prize.bomb, vanishesAt: world.tick + 99 });
    await person.sees(`+${BREEDS[SnipeKind.hunter].points}`);
  });

  it("sees the Queen's health, and the lanes of her volley before it flies", async () => {
    const { person, world, player } = await solo(5);
    const queen = queenOf(world)!;
    queen.hits = queen.toughness / 2;
    spawnAt(world, player, shifted(world.maze, queen.cell, -14, 4));
    player.shieldUntil = 9999;
    // The opening wipe may uncover the lanes before the bar, so each is waited for.
    await person.sees(/Brood Queen +█+░+/);
    await person.sees("··········");
  });

  it("toggles a radar with R, which shows hives but no rivals", async () => {
    const rival = await server.open(hosting(), "JB");
    const person = new Person(server.url, { path: `/join/${rival.id}`, saved: { initials: "CC", hasPlayed: true } });
    await person.sees("Hives");
    person.press("r");
    expect(await person.sees("Radar"))
      .to.contain("■")
      .and.to.contain("☻")
      .and.not.to.contain("☺");
    person.press("r");
    await person.sees((text) => !text.includes("Radar"));
  });

  it("hears a shot, until M mutes it, which is remembered", async () => {
    const { person, beeps } = await solo();
    await person.sees((text) => !text.includes("*"));
    person.down("d");
    await person.sees(() => beeps.length > 0);
    person.press("m");
    expect(person.platform.loadSettings()).to.include({ isMuted: true });
    const muted = await solo(1, person.platform.loadSettings() as object);
    await muted.person.sees((text) => !text.includes("*"));
    muted.person.down("d");
    await muted.person.sees("*");
    expect(muted.beeps).to.deep.equal([]);
  });

  it("turns the pages of the help with Tab", async () => {
    const { person } = await solo();
    await person.text();
    person.press("?");
    const page = await person.sees("Help 1/3");
    for (const { meaning } of snipesClient.info.legend) expect(page).to.contain(meaning);
    person.press("Tab");
    await person.sees("The five zones");
  });
});

describe("sprites", () => {
  it("give each thing a glyph of its own, so that colour is never the only difference", () => {
    const snipes = Object.values(SnipeKind).filter((kind) => kind !== SnipeKind.b);
    const glyphs = [
      ...snipes.map((kind) => sprites.SNIPE_SPRITES[kind].glyph),
      ...Object.values(sprites.GUN_SPRITES).map(({ glyph }) => glyph),
      ...Object.values(Prize).map(sprites.pickupGlyphs),
      ...sprites.HIVE_ROWS.map((rows) => rows.join("")),
      sprites.spearGlyph(Heading.up),
    ];
    expect(new Set(glyphs).size).to.equal(glyphs.length);
  });
});

describe("sound", () => {
  const world = createWorld({ mode: "coop", level: 1 }, [0], 1);
  const frame: RenderFrame<Arena> = {
    snapshot: world,
    predicted: world,
    interpolatedTick: 0,
    predictedTick: 0,
    seat: 0,
    now: 0,
    events: [],
  };
  const heard = (kind: number, cell: number) =>
    snipesClient.sounds(frame, frame, [{ kind, cell, seat: 0, detail: 0 }], { centre: 0 } as any)[0]!;

  it("has a tune for everything that happens, except the tracer that comes with a death", () => {
    const { tracer, ...others } = EventKind;
    for (const kind of Object.values(others)) expect(heard(kind, 0).tune.notes).not.to.be.empty;
    expect(heard(tracer, 0)).to.equal(undefined);
  });

  it("is quieter far away, and silent beyond earshot, across the seam too", () => {
    const loudness = [0, 40, world.maze.width - 40, 100].map((cell) => heard(EventKind.snipeShot, cell).loudness);
    expect(loudness).to.deep.equal([1, 0.5, 0.5, 0]);
  });

  it("has one voice, which a lesser sound does not take", () => {
    let now = 0;
    const played: Tune[] = [];
    const speaker = new Speaker({ ...barePlatform(""), now: () => now, beep: (tune) => played.push(tune) }, () => 1);
    const [death, kill] = [heard(EventKind.playerBitten, 0), heard(EventKind.snipeShot, 0)];
    for (const sound of [kill, death, kill]) speaker.play(sound);
    now = 1000;
    speaker.play(kill);
    expect(played).to.deep.equal([kill.tune, death.tune, kill.tune]);
  });
});
