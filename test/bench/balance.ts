// How hard the game is: bots play single levels alone, in this process.
import { snipesBot } from "../../shared/games/snipes/bot/bot.ts";
import { snipes } from "../../shared/games/snipes/game.ts";
import { PLAYER, TICK_RATE } from "../../shared/games/snipes/rules/tuning.ts";
import { UPGRADES } from "../../shared/games/snipes/rules/upgrades.ts";
import type { World } from "../../shared/games/snipes/rules/world.ts";
import { minBy } from "../../shared/min-by.ts";
import { STRENGTHS, type Strength } from "../../shared/protocol/request.ts";
import { hold } from "../support/play.ts";
import { playWithEndlessLives } from "./pace.ts";
import { percent, percentile, type Report, type Target } from "./report.ts";

const LEVELS = [1, 5, 10, 20];
const UPGRADE_LEVELS = [2, 3, 4, 5];
const SEEDS = { full: 100, quick: 15 };
const LIMIT_SECONDS = 30 * 60;
const BRISK_SECONDS = 4 * 60;
/** The share of level 1 games, in percent, to be cleared briskly. */
const BRISK_TARGETS: Partial<Record<Strength, Target>> = { fair: { atLeast: 75 }, hard: { atLeast: 90 } };

interface Outcome {
  seed: number;
  end: "cleared" | "lost" | "unfinished";
  seconds: number;
  deaths: number;
}

function playLevel(strength: Strength, level: number, seed: number, hasEndlessLives = false): Outcome {
  const world = snipes.rules.create({ mode: "coop", level }, [0], seed);
  const mind = snipesBot.create(strength, seed);
  const player = world.players[0]!;
  let deaths = 0;
  while (!world.clearedAt && !snipes.rules.isOver(world) && world.tick < LIMIT_SECONDS * TICK_RATE) {
    if (hasEndlessLives) player.lives = PLAYER.lives;
    const wasOnMaze = player.onMaze;
    hold(world, snipesBot.think(world, 0, mind));
    snipes.rules.step(world);
    if (wasOnMaze && !player.onMaze) deaths++;
  }
  const end = world.clearedAt ? "cleared" : snipes.rules.isOver(world) ? "lost" : "unfinished";
  return { seed, end, seconds: world.tick / TICK_RATE, deaths };
}

const ending = (games: Outcome[], end: Outcome["end"]) => games.filter((game) => game.end === end);
const meanDeaths = (games: Outcome[]) => games.reduce((sum, { deaths }) => sum + deaths, 0) / games.length;

/** By deaths for each minute played, which still tells levels apart when both are always lost. */
const peril = (games: Outcome[]) =>
  (60 * meanDeaths(games) * games.length) / games.reduce((sum, { seconds }) => sum + seconds, 0);

/** Each upgrade alone, at its first rank, in the hands of a fair bot with endless lives. */
function compareUpgrades(report: Report, seeds: number[]): void {
  const best: string[] = [];
  for (const level of UPGRADE_LEVELS) {
    report.heading(`One upgrade at level ${level}`);
    const rows = UPGRADES.filter(({ id }) => id !== "life").map(({ id, name }) => {
      const equip = ({ players }: World) =>
        Object.assign(players[0]!, { picks: level, upgrades: UPGRADES.map((other) => Number(other.id === id)) });
      const runs = seeds.map((seed) => playWithEndlessLives(level, ["fair"], seed, equip));
      const deaths = runs.reduce((sum, run) => sum + run.deaths, 0) / runs.length;
      const seconds = percentile(
        runs.map((run) => run.seconds),
        0.5,
      );
      report.figure(`balance.${id}.${level}.deaths`, `${name}: deaths`, deaths);
      report.figure(`balance.${id}.${level}.seconds`, `${name}: median time`, seconds, "s");
      return { id, deaths, seconds };
    });
    best.push(minBy(rows, ({ deaths }) => deaths)!.id, minBy(rows, ({ seconds }) => seconds)!.id);
  }
  report.figure("balance.bestUpgrades", "Upgrades that are safest or quickest on some level", new Set(best).size, "", {
    atLeast: 2,
  });
}

function reportLevel(report: Report, strength: Strength, level: number, games: Outcome[]): void {
  const figure = (key: string, label: string, value: number, unit = "", target?: Target) =>
    report.figure(`balance.${strength}.${level}.${key}`, `Level ${level}: ${label}`, value, unit, target);
  const times = ending(games, "cleared").map(({ seconds }) => seconds);
  const isFirstGame = strength === "easy" && level === 1;
  figure("cleared", "cleared", percent(times.length, games.length), "%", isFirstGame ? { atLeast: 60 } : undefined);
  if (level === 1) {
    const brisk = percent(times.filter((seconds) => seconds <= BRISK_SECONDS).length, games.length);
    figure("brisk", `cleared within ${BRISK_SECONDS / 60} minutes`, brisk, "%", BRISK_TARGETS[strength]);
  }
  if (times.length > 0) figure("seconds", "median time to clear", percentile(times, 0.5), "s");
  figure("deaths", "deaths in a game", meanDeaths(games));
  figure("peril", "deaths in a minute", peril(games));
}

export function balance(report: Report, isQuick: boolean): void {
  const seeds = Array.from({ length: isQuick ? SEEDS.quick : SEEDS.full }, (_, at) => at + 1);
  const flaws = { unfinished: 0, unwinnable: 0, dips: 0 };
  for (const strength of STRENGTHS) {
    report.heading(`The ${strength} bot, alone with ${PLAYER.lives} lives, on ${seeds.length} seeds a level`);
    let lastPeril = 0;
    for (const level of LEVELS) {
      const games = seeds.map((seed) => playLevel(strength, level, seed));
      reportLevel(report, strength, level, games);
      if (peril(games) < lastPeril) flaws.dips++;
      lastPeril = peril(games);
      for (const { seed } of ending(games, "unfinished")) {
        report.progress(`seed ${seed} did not end`);
        flaws.unfinished++;
      }
      for (const { seed } of strength === "hard" ? ending(games, "lost") : []) {
        if (playLevel(strength, level, seed, true).end === "cleared") continue;
        report.progress(`seed ${seed} was not cleared with endless lives`);
        flaws.unwinnable++;
      }
    }
  }

  compareUpgrades(report, seeds);
  report.heading("In all");
  const none = { atMost: 0 };
  report.figure("balance.dips", "Levels less deadly than the one before", flaws.dips, "", none);
  report.figure("balance.unfinished", `Games not over in ${LIMIT_SECONDS / 60} minutes`, flaws.unfinished, "", none);
  report.figure("balance.unwinnable", "Seeds that hard cannot clear with endless lives", flaws.unwinnable, "", none);
}
