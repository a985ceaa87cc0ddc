// Records the README's animation: `npm run film [-- SEED]`. The server's clock and the page's are moved on together,
// a tick at a time, so the film has the true speed however slow the machine is. No two takes are quite the same.
import { once } from "node:events";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { PRESETS } from "../../client/controls/keymap.ts";
import { BRIEFING_MS } from "../../client/scenes/room/briefing.ts";
import { snipesBot } from "../../shared/games/snipes/bot/bot.ts";
import { TICK_RATE } from "../../shared/games/snipes/rules/tuning.ts";
import { EventKind, type World } from "../../shared/games/snipes/rules/world.ts";
import { predict } from "../../shared/games/snipes/step.ts";
import { type Cell, colsTo, rowsTo } from "../../shared/grid/grid.ts";
import { minBy } from "../../shared/min-by.ts";
import { type Controls, IDLE, type Input } from "../../shared/protocol/input.ts";
import { type GameEvent, unpackEvent } from "../../shared/protocol/packing.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { launchChromium, Tab } from "../support/browser.ts";
import { startBuiltServer } from "../support/built-server.ts";

const FILE = "docs/play.gif";
const SEED = process.argv[2] ?? "8";
const SIZE = { width: 800, height: 448 };
const TICK_MS = 1000 / TICK_RATE;
const FRAMES = 10 * TICK_RATE;
const TICKS_PLAYED = 36 * TICK_RATE;
/** The level opens with a wipe and a line about the keys, which would spoil the film. */
const OPENING_TICKS = BRIEFING_MS / TICK_MS + 2 * TICK_RATE;
/** The page plays about this far ahead of the server, so the bot must too. */
const LEAD_TICKS = 3;
/** Initials, then a Co-op game for five from level 13: the Nest, with barrels. */
const HOSTING = ["i", "j", "b", "m", "5", "ArrowDown", "ArrowRight", "ArrowDown", "1", "3", "Enter"];

async function changeKeys({ keyboard }: Page, held: Controls, wanted: Controls): Promise<void> {
  for (const pad of ["move", "fire"] as const) {
    if (held[pad] === wanted[pad]) continue;
    const [old, next] = [held, wanted].map((controls) => PRESETS.Standard[pad][controls[pad]]?.[0]);
    if (old) await keyboard.up(old);
    if (next) await keyboard.down(next);
  }
}

/** How much there is to see round the filmed player. */
function scene({ maze, players, snipes, bullets }: World, events: GameEvent[]) {
  const own = players[0]!.body.cell;
  const inView = (things: { cell: Cell }[]): number =>
    things.filter(({ cell }) => Math.abs(colsTo(maze, own, cell)) < 40 && Math.abs(rowsTo(maze, own, cell)) < 10)
      .length;
  const bodies = players.filter(({ onMaze }) => onMaze).map(({ body }) => body);
  const fallen = events.filter(({ kind }) => kind === EventKind.hiveDestroyed || kind === EventKind.queenDestroyed);
  const barrels = events.filter(({ kind }) => kind === EventKind.barrelExploded);
  const bustle = 3 * inView(bodies) + 5 * inView(filled(snipes)) + inView(filled(bullets)) / 4 + 100 * inView(barrels);
  return { bustle, hiveFalls: inView(fallen) > 0 };
}

const stepped = ["--import", "@oxc-node/core/register", "--import", "./test/film/stepped-server.ts", "dist/server.js"];
const server = await startBuiltServer({ FILM_SEED: SEED }, stepped, { serialization: "advanced" });
const browser = await launchChromium();
const { page } = await Tab.open(browser, server.url, {
  frameMs: 0,
  size: SIZE,
  renderer: "webgl",
  prepare: (page) => page.clock.install({ time: 0 }),
});
for (const key of HOSTING) await page.keyboard.press(key);
await page.getByRole("button", { name: "Add a bot" }).waitFor();
await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
for (const key of "b".repeat(4)) await page.keyboard.press(key);

const mind = snipesBot.create("hard", 1);
const frames: { png: Buffer; bustle: number; hiveFalls: boolean }[] = [];
const pressed: Input[] = [];
while (frames.length < TICKS_PLAYED) {
  server.child.send(TICK_MS);
  const [{ world, events }] = (await once(server.child, "message")) as [{ world?: World; events: number[] }];
  if (!world) continue;
  await page.clock.runFor(TICK_MS);
  const inputs = { seat: 0, acknowledged: world.players[0]!.input, pending: pressed.slice(-LEAD_TICKS) };
  const { predicted } = predict(world, inputs, world.tick + LEAD_TICKS);
  const wanted = snipesBot.think(predicted, 0, mind);
  await changeKeys(page, pressed.at(-1) ?? IDLE, wanted);
  pressed.push({ ...wanted, tick: predicted.tick + 1, lagTicks: 0 });
  frames.push({ png: await page.screenshot(), ...scene(world, events.map(unpackEvent)) });
}
await browser.close();
await server.stop();

// The busiest clip in which a hive falls, at least a second from either end.
const clips = frames
  .map((_, start) => frames.slice(start, start + FRAMES))
  .slice(OPENING_TICKS, -FRAMES)
  .filter((clip) => clip.slice(TICK_RATE, -TICK_RATE).some(({ hiveFalls }) => hiveFalls));
const best = minBy(clips, (clip) => -clip.reduce((sum, { bustle }) => sum + bustle, 0))?.map(({ png }) => png);
if (!best) throw new Error("No hive fell in view. Try another seed.");
const { size } = await sharp(best, { join: { animated: true } })
  .gif({ delay: best.map(() => TICK_MS), dither: 0 })
  .toFile(FILE);
console.log(`${FILE}: ${Math.round(size / 1000)} kB`);
