import { setTimeout as sleep } from "node:timers/promises";
import { enterRoom } from "../../client/net/entry.ts";
import { TICK_RATE } from "../../shared/games/snipes/rules/tuning.ts";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import { readTick } from "../../shared/protocol/state.ts";
import { startBuiltServer } from "../support/built-server.ts";
import { temporaryFolder } from "../support/environment.ts";
import { barePlatform, hosting } from "../support/server.ts";
import { Crowd } from "./crowd.ts";
import { MeasuredServer } from "./measured-server.ts";
import { percent, type Report } from "./report.ts";

/** Far more is asked for than a core can play, beside one ordinary game. */
async function tooManyGames(report: Report, server: MeasuredServer): Promise<void> {
  const crowd = new Crowd(server.url);
  const { state } = await crowd.openGame();
  await server.order("stage", { snipes: 100 });
  const [startedAt, firstTick] = [performance.now(), readTick(state)];
  const ignoreBusy = (error: Error) => error.message === REFUSALS.busy.message || Promise.reject(error);
  await crowd.grow(180, () => crowd.openWithBots({ level: 50 }).catch(ignoreBusy));
  const { busy } = await server.measure(20);
  const dueTicks = ((performance.now() - startedAt) / 1000) * TICK_RATE;
  const playing = crowd.rooms.filter(({ state }) => state.startLevel === 50 && state.phase === "playing");
  report.figure("overloadGames", "180 games of hard bots at level 50 are asked for: playing", playing.length);
  report.figure("overloadBusy", "Share of a core meanwhile", 100 * busy, "%");
  report.figure(
    "overloadPace",
    "An ordinary game's pace meanwhile",
    percent(readTick(state) - firstTick, dueTicks),
    "%",
    { atLeast: 98 },
  );
  await crowd.leave();
}

async function restart(report: Report): Promise<void> {
  const env = { DATA_DIR: temporaryFolder() };
  const old = await startBuiltServer(env);
  const players = [];
  while (players.length < 200) {
    const platform = barePlatform(old.url);
    players.push({ platform, id: (await enterRoom(platform, hosting({ capacity: 1, level: 10 }), "AA")).room.roomId });
  }
  await sleep(2000);
  let start = performance.now();
  await old.stop();
  report.figure("restartStored", "200 games are stored at a shutdown in", performance.now() - start, "ms");

  const next = await startBuiltServer(env);
  start = performance.now();
  await Promise.all(
    players.map(({ platform, id }) => enterRoom({ ...platform, server: next.url }, { to: "join", id }, "AA")),
  );
  report.figure(
    "restartRestored",
    "All are asked for at once, and the last is back in",
    performance.now() - start,
    "ms",
  );
  await next.stop();
}

export async function overload(report: Report): Promise<void> {
  report.heading("Overload and restart");
  // An empty value is the default.
  await MeasuredServer.with("ours", (server) => tooManyGames(report, server), { MAX_LOAD_PERCENT: "" });
  await restart(report);
}
