import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Replay } from "../../client/net/replay.ts";
import { Viewer } from "../../client/scenes/replay/viewer.ts";
import { Screen } from "../../client/screen/screen.ts";
import { writeCast } from "../../client/terminal/cast.ts";
import { openDatabase } from "../../server/database/open.ts";
import { TICK_RATE } from "../../shared/games/snipes/rules/tuning.ts";
import type { World } from "../../shared/games/snipes/rules/world.ts";
import { NONE } from "../../shared/grid/heading.ts";
import { below, seeded } from "../../shared/random.ts";
import { temporaryFolder } from "../support/environment.ts";
import { recordMatch, type StoredReplay, stored, storeReplay } from "../support/replays.ts";
import { barePlatform } from "../support/server.ts";
import { Crowd } from "./crowd.ts";
import { MeasuredServer } from "./measured-server.ts";
import { percent, percentile, type Report } from "./report.ts";
import { STANDARD } from "./server-cost.ts";
import { holdSteady } from "./staging.ts";

const HOUR_TICKS = 60 * 60 * TICK_RATE;
const ID = "abcdefghjkmn";

/** An hour of the standard load's world, played by bots, whose second half follows a restart from the summary. */
function anHour(): StoredReplay {
  const halves = [1, 2].map((seed) =>
    stored(
      recordMatch(
        {},
        5,
        HOUR_TICKS / 2,
        seed,
        ({ world }) => void (world!.tick % TICK_RATE === 0 && holdSteady(world as World, STANDARD)),
      ),
    ),
  );
  return { round: halves[0]!.round, chunks: halves.flatMap(({ chunks }) => chunks) };
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function viewing(report: Report, url: string): Promise<void> {
  const screen = new Screen(80, 25);
  let viewer!: Viewer;
  const show = async (position: number) => {
    viewer.playback.seek(position);
    await viewer.playback.replay.reach(position);
    viewer.gameView.update(0, NONE);
    viewer.draw(screen, []);
  };
  const firstMs = await timed(async () => {
    viewer = new Viewer(await Replay.open(barePlatform(url), ID));
    await show(0);
  });
  const { ticks } = viewer.playback.replay;
  report.figure("replayMinutes", "A long replay's length", ticks / TICK_RATE / 60, "min", { atLeast: 60 });
  report.figure("replayFirstFrame", "Its first frame", firstMs, "ms", { atMost: 1000 });
  const random = seeded(1);
  const seeks: number[] = [];
  while (seeks.length < 100) seeks.push(await timed(() => show(below(random, ticks))));
  report.figure("replaySeek", "The slowest of 100 seeks, with its fetch", percentile(seeks, 1), "ms", { atMost: 100 });
  const file = join(temporaryFolder(), "hour.cast");
  report.figure(
    "replayCast",
    "Writing all of it as an asciicast",
    (await timed(() => writeCast({ server: url }, { id: ID }, file, false))) / 1000,
    "s",
  );
}

export async function replays(report: Report, isQuick: boolean): Promise<void> {
  report.heading("Replays");
  const DATA_DIR = temporaryFolder();
  const database = await openDatabase({ DATA_DIR });
  await storeReplay(database, ID, anHour());
  await MeasuredServer.with(
    "ours",
    async (server) => {
      await viewing(report, server.url);
      const crowd = new Crowd(server.url);
      await crowd.grow(60, () => crowd.openGame());
      await server.order("stage", STANDARD);
      // A chunk lasts up to 30 s, and each measurement takes in whole ones.
      const seconds = isQuick ? 30 : 60;
      await sleep(3000);
      const recording = await server.measure(seconds);
      const chunks = await database.sql
        .selectFrom("replay_chunks")
        .select(["summary", "data"])
        .where("replay", "!=", ID)

        .execute();
      const minutes = chunks.reduce((sum, { summary }) => sum + JSON.parse(summary).ticks, 0) / TICK_RATE / 60;
      const kilobytes = chunks.reduce((sum, { data }) => sum + data.byteLength, 0) / 1000;
      report.figure("replaySize", "Size, for the standard load", kilobytes / minutes, "kB/min", { atMost: 40 });
      await server.order("stopRecording");
      await sleep(1000);
      const without = await server.measure(seconds);
      report.figure(
        "replayCpu",
        "Recording's share of a room's CPU",
        percent(recording.cpuMsPerRoom - without.cpuMsPerRoom, recording.cpuMsPerRoom),
        "%",
        { atMost: 15 },
      );
      await crowd.leave();
    },
    { DATA_DIR },
  );
  await database.sql.destroy();
}
