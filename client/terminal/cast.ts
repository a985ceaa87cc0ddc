// Writes a replay as an asciicast: https://docs.asciinema.org/manual/asciicast/v2/

import { existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { NONE } from "../../shared/grid/heading.ts";
import { DAMAGED } from "../../shared/replay/format.ts";
import { Replay } from "../net/replay.ts";
import type { Platform } from "../platform/platform.ts";
import type { ReplayLink } from "../scenes/replay/link.ts";
import { Viewer } from "../scenes/replay/viewer.ts";
import { ansiDiff } from "../screen/ansi.ts";
import { Screen } from "../screen/screen.ts";
import { StartError } from "./exit-handler.ts";
import { keepToAscii } from "./plain-cells.ts";

const SIZE = { cols: 80, rows: 25 };
/** The last explosion has this long to burn out. */
const LAST_SECONDS = 1;

const line = (value: unknown): string => `${JSON.stringify(value)}\n`;

async function* linesOf(replay: Replay, { seconds }: ReplayLink, isAscii: boolean): AsyncGenerator<string> {
  const viewer = new Viewer(replay, seconds);
  const { playback, gameView } = viewer;
  const first = Math.floor(playback.position);
  const timestamp = Math.floor(Date.parse(replay.index.date) / 1000);
  yield line({
    version: 2,
    width: SIZE.cols,
    height: SIZE.rows,
    timestamp,
    title: `NSnipes: ${gameView.clientGame.info.describe(replay.index.round)}`,
  });
  const screen = new Screen(SIZE.cols, SIZE.rows);
  let shown: Uint32Array | undefined;
  for (let position = first; position < replay.ticks + LAST_SECONDS * playback.tickRate; position++) {
    const time = (position - first) / playback.tickRate;
    playback.seek(position);
    await replay.reach(playback.position);
    gameView.update(1000 * time, NONE);
    screen.clear();
    viewer.draw(screen, []);
    if (isAscii) keepToAscii(screen);
    const ansi = ansiDiff(shown, screen.cells, screen.cols);
    shown = screen.cells.slice();
    if (ansi) yield line([Number(time.toFixed(3)), "o", ansi]);
  }
}

/** The file gets its name only once it is whole. Returns what to tell the user. */
export async function writeCast(
  site: Pick<Platform, "server" | "headers">,
  link: ReplayLink,
  file: string,
  isAscii: boolean,
): Promise<string> {
  const draft = `${file}.partial`;
  try {
    if (existsSync(file)) throw new Error(`${file} already exists.`);
    const replay = await Replay.open({ ...site, now: () => performance.now() }, link.id);
    await pipeline(linesOf(replay, link, isAscii), (await open(draft, "w")).createWriteStream());
    await rename(draft, file);
    return `Wrote ${file}. Play it with: asciinema play ${file}`;
  } catch (error) {
    await rm(draft, { force: true });
    const { message, syscall, code } = error as NodeJS.ErrnoException;
    throw new StartError(
      syscall
        ? `Cannot write ${file} (${code}).`
        : error instanceof TypeError || error instanceof RangeError
          ? DAMAGED
          : message,
    );
  }
}
