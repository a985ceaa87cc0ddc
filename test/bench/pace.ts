// How full and how long a level is: bots with endless lives play single levels of Co-op, in this process.

import { snipesBot } from "../../shared/games/snipes/bot/bot.ts";
import { snipes } from "../../shared/games/snipes/game.ts";
import { centreOf } from "../../shared/games/snipes/rules/player.ts";
import { queenOf } from "../../shared/games/snipes/rules/queen.ts";
import { QUEENS, queenKindAt } from "../../shared/games/snipes/rules/queens.ts";
import { canMakeOut } from "../../shared/games/snipes/rules/sight.ts";
import { PLAYER, TICK_RATE } from "../../shared/games/snipes/rules/tuning.ts";
import type { Player, World } from "../../shared/games/snipes/rules/world.ts";
import { Gun } from "../../shared/games/snipes/rules/world.ts";
import { type Cell, colsTo, rowsTo } from "../../shared/grid/grid.ts";
import type { Strength } from "../../shared/protocol/request.ts";
import { hold } from "../support/play.ts";
import { percent, percentile, type Report, type Target } from "./report.ts";

const LEVELS = [1, 5, 10, 20];
const TEAMS = [1, 3, 8];
const SEEDS = { full: 30, quick: 6 };
const VIEW = { cols: 90, rows: 23 };
const LIMIT_TICKS = 10 * 60 * TICK_RATE;

interface Run {
  seconds: number;
  /** Over all players, the ticks on the maze, and those with a snipe on screen. */
  ticks: number;
  busyTicks: number;
  /** These two are for each player. */
  firstSnipe: number[];
  longestLull: number[];
  mopUpSeconds: number;
  deaths: number;
  /** From the first hit on her. */
  queenSeconds?: number;
  kills: number[];
}

export function isInView(world: World, player: Player, cell: Cell): boolean {
  const from = centreOf(world, player);
  const [cols, rows] = [Math.abs(colsTo(world.maze, from, cell)), Math.abs(rowsTo(world.maze, from, cell))];
  return 2 * cols <= VIEW.cols && 2 * rows <= VIEW.rows && canMakeOut(world, from, cell);
}

const seesSnipe = (world: World, player: Player): boolean =>
  world.snipes.some((snipe) => snipe && isInView(world, player, snipe.cell));

/** `arrange` is called before each tick. */
export function playWithEndlessLives(
  level: number,
  strengths: Strength[],
  seed: number,
  arrange?: (world: World) => void,
): Run {
  const world = snipes.rules.create({ mode: "coop", level }, [...strengths.keys()], seed);
  const bots = strengths.map((strength, seat) => snipesBot.create(strength, seed * 8 + seat));
  const run: Run = {
    seconds: 0,
    ticks: 0,
    busyTicks: 0,
    firstSnipe: [],
    longestLull: strengths.map(() => 0),
    mopUpSeconds: 0,
    deaths: 0,
    kills: [],
  };
  const seenAt = strengths.map(() => 0);
  while (!world.clearedAt && world.tick < LIMIT_TICKS) {
    arrange?.(world);
    for (const player of world.players) {
      player.lives = PLAYER.lives;
      hold(world, snipesBot.think(world, player.seat, bots[player.seat]!), player.seat);
    }
    const queen = queenOf(world);
    snipes.rules.step(world);
    if (queen && !queenOf(world)) run.queenSeconds = (world.tick - queen.woundedAt) / TICK_RATE;
    if (world.hives.length + world.buriedHives === 0) run.mopUpSeconds += 1 / TICK_RATE;
    for (const player of world.players) {
      const { seat } = player;
      if (player.diedAt === world.tick) run.deaths++;
      run.ticks++;
      if (seesSnipe(world, player)) {
        run.busyTicks++;
        run.firstSnipe[seat] ??= world.tick / TICK_RATE;
        seenAt[seat] = world.tick;
      }
      run.longestLull[seat] = Math.max(run.longestLull[seat]!, (world.tick - seenAt[seat]!) / TICK_RATE);
    }
  }
  return { ...run, seconds: world.tick / TICK_RATE, kills: world.players.map(({ kills }) => kills) };
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const median = (values: number[]): number => percentile(values, 0.5);

export function pace(report: Report, isQuick: boolean): void {
  const seeds = Array.from({ length: isQuick ? SEEDS.quick : SEEDS.full }, (_, at) => at + 1);
  for (const players of TEAMS) {
    for (const level of LEVELS) {
      report.heading(`${players} fair, level ${level}, ${seeds.length} seeds`);
      const runs = seeds.map((seed) => playWithEndlessLives(level, Array(players).fill("fair"), seed));
      const total = (key: "ticks" | "busyTicks" | "seconds" | "mopUpSeconds") => sum(runs.map((run) => run[key]));
      const figure = (key: string, label: string, value: number, unit: string, target: Target) =>
        report.figure(`pace.${players}.${level}.${key}`, label, value, unit, target);
      figure("busy", "Time with a snipe on screen", percent(total("busyTicks"), total("ticks")), "%", { atLeast: 80 });
      figure("first", "First snipe on screen, at worst", Math.max(...runs.flatMap((run) => run.firstSnipe)), "s", {
        atMost: 3,
      });
      figure("lull", "Longest lull, median", median(runs.flatMap((run) => run.longestLull)), "s", { atMost: 5 });
      figure("seconds", "A level lasts, median", median(runs.map((run) => run.seconds)), "s", {
        atLeast: 60,
        atMost: 150,
      });
      figure("mopUp", "Mopping up", percent(total("mopUpSeconds"), total("seconds")), "%", { atMost: 15 });
    }
  }

  report.heading("Quick Play: an easy bot in a person's seat, with two fair escorts");
  for (const level of LEVELS) {
    const escort = (world: World) => [1, 2].map((seat) => snipes.rules.makeEscort!(world, seat));
    const kills = seeds.map((seed) => playWithEndlessLives(level, ["easy", "fair", "fair"], seed, escort).kills);
    const share = percent(sum(kills.map(([own]) => own!)), sum(kills.flat()));
    report.figure(`pace.quick.${level}.kills`, `Level ${level}: its share of the kills`, share, "%", { atLeast: 25 });
  }

  report.heading("A Queen lasts, from the first hit by a lone fair bot that keeps one gun; median");
  for (const level of [5, 10, 15]) {
    for (const [name, gun] of Object.entries(Gun).filter(([, gun]) => gun !== Gun.dart)) {
      const arm = ({ players }: World) => Object.assign(players[0]!, { gun, gunUntil: LIMIT_TICKS });
      const times = seeds.map(
        (seed) => playWithEndlessLives(level, ["fair"], seed, arm).queenSeconds ?? LIMIT_TICKS / TICK_RATE,
      );
      report.figure(
        `pace.queen.${level}.${name}`,
        `${QUEENS[queenKindAt(level)].name}, ${name} gun`,
        median(times),
        "s",
        { atLeast: 25, atMost: 60 },
      );
    }
  }
}
