import { setTimeout as sleep } from "node:timers/promises";
import { GAMES } from "../../shared/games/index.ts";
import { hosting } from "../support/server.ts";
import { Crowd, command } from "./crowd.ts";
import { MeasuredServer } from "./measured-server.ts";
import { percent, type Report } from "./report.ts";

export const STANDARD = { snipes: 100 };
const BASELINE_BUSY = 0.55;
const LOADED_BUSY = 0.7;
const MAX_ROOMS = 600;

/** Adds games until the server is at least so busy. A room costs less in a crowd, so one estimate is not enough. */
async function loadTo(
  busy: number,
  server: MeasuredServer,
  crowd: Crowd,
  open: () => Promise<unknown>,
  seconds = 0.7,
): Promise<void> {
  for (let rounds = 0, games = Math.max(crowd.games, 90); rounds < 5; rounds++) {
    await crowd.grow(Math.min(games, MAX_ROOMS), open);
    await server.order("stage", STANDARD);
    await sleep(400);
    const reading = await server.measure(seconds);
    if (reading.busy >= busy) return;
    games = Math.ceil((1.02 * games * busy) / reading.busy);
  }
}

async function baseline(seconds: number, server: MeasuredServer) {
  const crowd = new Crowd(server.url);
  await loadTo(BASELINE_BUSY, server, crowd, () => crowd.openBaselineGame());
  await sleep(seconds * 200);
  const reading = { ...(await server.measure(seconds)), games: crowd.games };
  await crowd.leave();
  return reading;
}

/** Rivals get a patch with every tick, so they cost more than the standard team. */
async function rivals(mode: string, games: number, seconds: number, server: MeasuredServer) {
  const crowd = new Crowd(server.url);
  await crowd.grow(games, () =>
    mode === "teams" ? crowd.openGame(5, { mode }).then((host) => command(host, "start")) : crowd.openGame(5, { mode }),
  );
  // A battle has snipes of its own.
  if (mode === "versus") await server.order("stage", STANDARD);
  await sleep(seconds * 400);
  const reading = await server.measure(seconds);
  await crowd.leave();
  return reading;
}

async function churn(server: MeasuredServer, games: number): Promise<number> {
  const crowd = new Crowd(server.url);
  await crowd.grow(games, async () => {
    const room = await crowd.enter(hosting({ capacity: 1 }));
    command(room, "end");
    await room.leave();
  });
  return (await server.order("memory")).liveBytes;
}

async function idleCosts(server: MeasuredServer, crowd: Crowd, games: number, seconds: number): Promise<number[]> {
  const costs: number[] = [];
  const measureAndLeave = async () => {
    await sleep(seconds * 150);
    costs.push((await server.measure(seconds)).cpuMsPerRoom);
    await crowd.leave();
  };
  await server.order("endGames");
  // Saving and ranking every player's score is the end of a game, not the cost of resting.
  for (let waits = 0; waits < 20 && (await server.measure(0.3)).busy > 0.2; waits++);
  await measureAndLeave();
  await crowd.grow(games, () => crowd.openGame(5, { capacity: 6 }));
  await measureAndLeave();
  await crowd.grow(games, async () => command(await crowd.openGame(1), "pause"));
  await measureAndLeave();
  return costs;
}

export async function serverCost(report: Report, isQuick: boolean): Promise<void> {
  const seconds = isQuick ? 3 : 15;
  report.heading("Server: Co-op rooms of 5 scripted players and 100 snipes");
  report.progress("the baseline");
  const theirs = await MeasuredServer.with("baseline", (server) => baseline(seconds, server));
  report.figure("rooms", "Rooms", theirs.games);
  report.figure("baselineBusy", "Share of a core that the baseline uses", theirs.busy * 100, "%", { atLeast: 50 });

  if (!isQuick) {
    for (const mode of ["versus", "deathmatch", "teams"]) {
      const { name } = GAMES.snipes.setup.modes[mode]!;
      report.progress(`the same players in ${name}`);
      const ours = await MeasuredServer.with("ours", (server) => rivals(mode, theirs.games, seconds, server));
      const [cpu, bytes] = [theirs.cpuMsPerRoom / ours.cpuMsPerRoom, theirs.bytesPerClient / ours.bytesPerClient];
      report.figure(`${mode}CpuRatio`, `CPU in ${name}, baseline ÷ ours`, cpu, "×", { atLeast: 2 });
      report.figure(`${mode}BytesRatio`, `Bytes in ${name}, baseline ÷ ours`, bytes, "×", { atLeast: 5 });
    }
  }

  await MeasuredServer.with("ours", async (server) => {
    report.progress("1,000 rooms coming and going");
    const settled = await churn(server, 200);
    const growth = (await churn(server, 1000)) - settled;

    report.progress("the same load as the baseline's");
    const crowd = new Crowd(server.url);
    const empty = await server.order("memory");
    await crowd.grow(theirs.games, () => crowd.openGame());
    await server.order("stage", STANDARD);
    await sleep(seconds * 400);
    const ours = await server.measure(seconds);
    const loaded = await server.order("memory");
    report.figure("baselineCpu", "CPU for each room, baseline", theirs.cpuMsPerRoom, "ms/s");
    report.figure("cpu", "CPU for each room", ours.cpuMsPerRoom, "ms/s");
    report.figure("cpuRatio", "CPU, baseline ÷ ours", theirs.cpuMsPerRoom / ours.cpuMsPerRoom, "×", { atLeast: 2.5 });
    report.figure("baselineBytes", "Bytes to each player, baseline", theirs.bytesPerClient, "B/s");
    report.figure("bytes", "Bytes to each player", ours.bytesPerClient, "B/s", { atMost: 1500 });
    report.figure("bytesRatio", "Bytes, baseline ÷ ours", theirs.bytesPerClient / ours.bytesPerClient, "×", {
      atLeast: 10,
    });
    const roomMegabytes = (loaded.liveBytes - empty.liveBytes) / crowd.games / 1e6;
    report.figure("roomMemory", "Memory for each room, with its sockets", roomMegabytes, "MB", { atMost: 1 });
    report.figure("churnGrowth", "Memory kept after 1,000 rooms came and went", growth / 1e6, "MB", { atMost: 2 });

    report.progress("loading the core to 70%");
    await crowd.grow(Math.min(MAX_ROOMS, Math.ceil((0.85 * crowd.games * LOADED_BUSY) / ours.busy)), () =>
      crowd.openGame(),
    );
    // The monitor is part of the load, so it runs while the load is found, and is then started afresh.
    await server.order("watchDelay");
    await loadTo(LOADED_BUSY, server, crowd, () => crowd.openGame(), seconds / 5);
    await server.order("watchDelay");
    const full = await server.measure(isQuick ? 2 : seconds);
    const { p99 } = await server.order("delayMs");
    report.figure("loadedBusy", "Share of a core when loaded", full.busy * 100, "%");
    report.figure("loadedPlayers", "Players then", crowd.games * 5);
    report.figure("loadedRss", "Resident memory then", (await server.order("memory")).rss / 1e6, "MB");
    report.figure("loopDelay", "Event-loop delay then, p99", p99, "ms", { atMost: 20 });
    report.figure("ticksLost", "Ticks lost then, in the worst room", full.ticksLost, "", { atMost: 0 });

    report.progress("rooms at rest");
    const costs = await idleCosts(server, crowd, theirs.games, isQuick ? 2 : 6);
    for (const [index, phase] of ["results", "waiting", "paused"].entries()) {
      const share = percent(costs[index]!, ours.cpuMsPerRoom);
      report.figure(
        `${phase}Cpu`,
        `CPU of a room that is ${phase === "results" ? "showing results" : phase}`,
        share,
        "%",
        { atMost: 10 },
      );
    }
  });
}
