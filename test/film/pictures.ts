// Draws the manual's pictures of the zones and the modes: `npm run pictures`. Bots play each, and the real page shows its replay.

import sharp from "sharp";
import { openDatabase } from "../../server/database/open.ts";
import type { MatchSettings } from "../../shared/match/match.ts";
import { launchChromium, Tab } from "../support/browser.ts";
import { startBuiltServer } from "../support/built-server.ts";
import { temporaryFolder } from "../support/environment.ts";
import { recordMatch, stored, storeReplay } from "../support/replays.ts";

const SIZE = { width: 480, height: 320 };
const GAP = 8;
const TICKS = 700;
const PICTURES: Record<string, { columns: number; rounds: [Partial<MatchSettings>, bots: number][] }> = {
  "docs/zones.png": { columns: 2, rounds: [1, 2, 3, 4, 5].map((level) => [{ level }, 1]) },
  "docs/modes.png": {
    columns: 2,
    rounds: [
      [{ mode: "deathmatch" }, 6],
      [{ mode: "teams" }, 6],
      [{ game: "snake", mode: "versus", options: { walls: 1 } }, 4],
      [{ game: "classic", options: { skill: 35 } }, 1],
    ],
  },
};

const DATA_DIR = temporaryFolder();
const server = await startBuiltServer({ DATA_DIR });
const database = await openDatabase({ DATA_DIR });
const browser = await launchChromium();
let replays = 0;

async function photograph(settings: Partial<MatchSettings>, bots: number): Promise<Buffer> {
  const id = "abcdefghjkm".padEnd(12, "abcdefghjk"[replays++]);
  const recorded = recordMatch(settings, bots, TICKS, 5);
  await storeReplay(database, id, stored(recorded));
  const seconds = Math.floor(
    (0.6 * recorded.chunks.reduce((ticks, { summary }) => ticks + summary.ticks, 0)) / recorded.round.tickRate,
  );
  // The replay's own two rows are cut off.
  const { page } = await Tab.open(browser, `${server.url}/replay/${id}?t=${seconds}`, {
    frameMs: 0,
    size: { ...SIZE, height: SIZE.height + 32 },
  });
  await page
    .locator(".xterm-rows")
    .getByText(`0:${String(seconds + 1).padStart(2, "0")}`)
    .waitFor();
  return page.screenshot({ clip: { x: 0, y: 0, ...SIZE } }).finally(() => page.close());
}

for (const [file, { columns, rounds }] of Object.entries(PICTURES)) {
  const shots: Buffer[] = [];
  for (const round of rounds) shots.push(await photograph(...round));
  await sharp(shots, { join: { across: columns, shim: GAP, background: "#555555" } })
    .png({ palette: true, dither: 0 })
    .toFile(file);
}
await Promise.all([browser.close(), server.stop(), database.sql.destroy()]);
