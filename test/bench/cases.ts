import { setTimeout as sleep } from "node:timers/promises";
import { SKILLS } from "../../shared/games/classic/skill.ts";
import { SNIPE } from "../../shared/games/snipes/rules/tuning.ts";
import { Crowd } from "./crowd.ts";
import { MeasuredServer } from "./measured-server.ts";
import { percentile, type Report } from "./report.ts";
import { STANDARD } from "./server-cost.ts";
import type { Staging } from "./staging.ts";

interface Case {
  label: string;
  games: number;
  staging?: Staging;
  open(crowd: Crowd): Promise<unknown>;
}

const WITH_BOTS: Record<string, [name: string, choices: object]> = {
  halls: ["the Halls", { level: 1 }],
  foundry: ["the Foundry", { level: 2 }],
  grid: ["the Grid", { level: 3 }],
  catacombs: ["the Catacombs", { level: 4 }],
  nest: ["the Nest, with the Brood Queen", { level: 5 }],
  huntress: ["level 10, with the Huntress", { level: 10 }],
  mirror: ["level 15, with the Mirror Queen", { level: 15 }],
  deathmatch: ["Deathmatch", { mode: "deathmatch" }],
  teams: ["Hive War", { mode: "teams" }],
};

const CASES: Record<string, Case> = {
  solo: { label: "A solo room", games: 60, staging: STANDARD, open: (crowd) => crowd.openGame(1) },
  standard: { label: "The standard room", games: 20, staging: STANDARD, open: (crowd) => crowd.openGame() },
  tenfold: {
    label: "The same with 1,000 snipes",
    games: 20,
    staging: { snipes: 1000 },
    open: (crowd) => crowd.openGame(),
  },
  level50: {
    label: "8 players at level 50, with as many snipes out as there can be",
    games: 10,
    staging: { snipes: SNIPE.maxOut },
    open: (crowd) => crowd.openGame(8, { level: 50 }),
  },
  worst: {
    label: "The worst room: 1 player and 7 hard bots in Versus at level 50",
    games: 5,
    staging: { snipes: SNIPE.maxOut },
    open: (crowd) => crowd.openWithBots({ mode: "versus", level: 50 }),
  },
  audience: {
    label: "5 players and 100 spectators",
    games: 1,
    staging: STANDARD,
    async open(crowd) {
      const { roomId: id } = await crowd.openGame();
      await Promise.all(Array.from({ length: 100 }, () => crowd.enter({ to: "watch", id })));
    },
  },
  ...Object.fromEntries(
    Object.entries(WITH_BOTS).map(([key, [name, choices]]) => [
      key,
      { label: `7 hard bots and a player in ${name}`, games: 10, open: (crowd: Crowd) => crowd.openWithBots(choices) },
    ]),
  ),
};

async function levelChange(report: Report, server: MeasuredServer, crowd: Crowd): Promise<void> {
  await crowd.grow(20, () => crowd.openGame(8, { level: 49 }));
  await server.order("clearLevels");
  await server.order("watchDelay");
  await sleep(4000);
  report.figure(
    "levelChangeDelay",
    "20 rooms of 8 enter level 50 at once: longest delay",
    (await server.order("delayMs")).max,
    "ms",
  );
  await crowd.leave();
}

async function snakeArena(report: Report, server: MeasuredServer, crowd: Crowd): Promise<void> {
  await crowd.grow(10, () => crowd.openGame(8, { game: "snake", mode: "versus" }));
  await sleep(3000);
  const { cpuMsPerRoom, bytesPerClient } = await server.measure(5);
  report.figure("snakeCpu", "A Snake arena of 8: CPU", cpuMsPerRoom, "ms/s");
  report.figure("snakeBytes", "A Snake arena of 8: bytes to each", bytesPerClient, "B/s", { atMost: 500 });
  await crowd.leave();
}

async function classicZ9(report: Report, server: MeasuredServer, crowd: Crowd): Promise<void> {
  const options = { skill: SKILLS.length - 1 };
  await crowd.grow(10, () => crowd.openGame(8, { game: "classic", options }));
  await server.order("stage", { snipes: 150 });
  await sleep(3000);
  const { cpuMsPerRoom, bytesPerClient } = await server.measure(5);
  report.figure("classicCpu", "Classic Z9 with 8 players and 150 snipes: CPU", cpuMsPerRoom, "ms/s");
  report.figure("classicBytes", "Classic Z9 with 8 players and 150 snipes: bytes to each", bytesPerClient, "B/s");
  await crowd.leave();
  await server.order("stage", undefined);
}

async function rush(report: Report, server: MeasuredServer, crowd: Crowd): Promise<void> {
  await server.order("watchDelay");
  const start = performance.now();
  const joins = Array.from({ length: 200 }, () =>
    crowd.enter({ to: "quick", game: "snipes" }).then(() => performance.now() - start),
  );
  report.figure(
    "rushSlowest",
    "200 quick players at once: the slowest is in after",
    percentile(await Promise.all(joins), 1),
    "ms",
  );
  report.figure("rushDelay", "The longest event-loop delay meanwhile", (await server.order("delayMs")).max, "ms");
  report.figure("rushRooms", "Rooms that they share", (await server.order("meters")).rooms, "", { atMost: 25 });
  await crowd.leave();
}

export function untunedCases(report: Report): Promise<void> {
  report.heading("Other cases");
  return MeasuredServer.with("ours", async (server) => {
    const crowd = new Crowd(server.url);
    for (const [key, { label, games, staging, open }] of Object.entries(CASES)) {
      await crowd.grow(games, () => open(crowd));
      await server.order("stage", staging);
      await sleep(3000);
      const { cpuMsPerRoom, bytesPerClient } = await server.measure(5);
      report.figure(`${key}RoomCpu`, `${label}: CPU`, cpuMsPerRoom, "ms/s");
      report.figure(
        `${key}Bytes`,
        `${label}: bytes to each`,
        bytesPerClient,
        "B/s",
        key === "worst" ? { atMost: 6000 } : undefined,
      );
      await crowd.leave();
      await server.order("stage", undefined);
    }
    const { tenfoldRoomCpu, standardRoomCpu } = report.figures;
    report.figure("tenfoldRatio", "CPU for ten times the snipes", tenfoldRoomCpu! / standardRoomCpu!, "×", {
      atMost: 10,
    });
    await snakeArena(report, server, crowd);
    await classicZ9(report, server, crowd);
    await levelChange(report, server, crowd);
    await rush(report, server, crowd);
  });
}
