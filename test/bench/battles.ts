// The pace and the fairness of Deathmatch and Hive War: bots play whole rounds, in this process.

import { snipesBot } from "../../shared/games/snipes/bot/bot.ts";
import { snipes } from "../../shared/games/snipes/game.ts";
import { healthOf, leadingSide } from "../../shared/games/snipes/modes/hive-war.ts";
import { MODES } from "../../shared/games/snipes/modes/index.ts";
import { TICK_RATE } from "../../shared/games/snipes/rules/tuning.ts";
import type { Player, World } from "../../shared/games/snipes/rules/world.ts";
import type { Strength } from "../../shared/protocol/request.ts";
import { hold } from "../support/play.ts";
import { isInView } from "./pace.ts";
import { percent, percentile, type Report } from "./report.ts";

const SEEDS = { full: 100, quick: 10 };
const EARLY_DEATH_TICKS = 3 * TICK_RATE;

/** `watch` is called after each tick. */
function playBattle(mode: string, strengths: Strength[], seed: number, watch?: (world: World) => void): World {
  const world = snipes.rules.create({ mode, level: 1 }, [...strengths.keys()], seed);
  const bots = strengths.map((strength, seat) => snipesBot.create(strength, seed * 8 + seat));
  while (!snipes.rules.isOver(world)) {
    for (const [seat, bot] of bots.entries()) hold(world, snipesBot.think(world, seat, bot), seat);
    snipes.rules.step(world);
    watch?.(world);
  }
  return world;
}

const winnerOf = (world: World): number | undefined => snipes.standings(world).find(({ hasWon }) => hasWon)?.seat;

function deathmatches(report: Report, players: number, seeds: number[], rivalShare: number): void {
  report.heading(`Deathmatch: ${players} fair, ${seeds.length} seeds`);
  const count = { ticks: 0, withRival: 0, returns: 0, earlyDeaths: 0, deaths: 0, accidents: 0 };
  for (const seed of seeds) {
    const returnedAt: number[] = [];
    const seesRival = (world: World, player: Player) =>
      world.players.some((other) => other !== player && other.onMaze && isInView(world, player, other.body.cell));
    const end = playBattle("deathmatch", Array(players).fill("fair"), seed, (world) => {
      for (const player of world.players) {
        const { seat, onMaze, since, diedAt } = player;
        count.ticks++;
        if (seesRival(world, player)) count.withRival++;
        if (onMaze && since === world.tick) {
          returnedAt[seat] = since;
          count.returns++;
        }
        if (diedAt === world.tick && diedAt - returnedAt[seat]! < EARLY_DEATH_TICKS) count.earlyDeaths++;
      }
    });
    for (const { deaths, accidents } of end.players) {
      count.deaths += deaths;
      count.accidents += accidents;
    }
  }
  const key = `pace.deathmatch.${players}`;
  report.figure(`${key}.rival`, "Time with a rival on screen", percent(count.withRival, count.ticks), "%", {
    atLeast: rivalShare,
  });
  report.figure(`${key}.early`, "Deaths within 3 s of returning", percent(count.earlyDeaths, count.returns), "%", {
    atMost: 5,
  });
  report.figure(`${key}.deaths`, "Deaths for each player", count.deaths / players / seeds.length, "");
  report.figure(`${key}.accidents`, "Those by snipes", percent(count.accidents, count.deaths), "%");
}

function hiveWars(report: Report, perSide: number, seeds: number[]): void {
  report.heading(`Hive War: ${perSide} fair a side, ${seeds.length} seeds`);
  const rounds = seeds.map((seed) => {
    // A lead in hives alone, before any Queen is hurt, is too slight to count.
    const leaders = new Set<number>();
    const end = playBattle("teams", Array(2 * perSide).fill("fair"), seed, (world) => {
      leaders.add(Math.sign(healthOf(world, 0) - healthOf(world, 1)));
    });
    return {
      minutes: end.tick / TICK_RATE / 60,
      side: leadingSide(end),
      hasChanged: leaders.has(1) && leaders.has(-1),
    };
  });
  const share = (isCounted: (round: (typeof rounds)[number]) => boolean) =>
    percent(rounds.filter(isCounted).length, rounds.length);
  const key = `pace.teams.${perSide}`;
  report.figure(
    `${key}.wins`,
    "Wins by the Diamonds",
    share(({ side }) => side === 0),
    "%",
    { atLeast: 40, atMost: 60 },
  );
  report.figure(
    `${key}.minutes`,
    "A round lasts, median",
    percentile(
      rounds.map(({ minutes }) => minutes),
      0.5,
    ),
    "min",
    { atLeast: 3, atMost: 6 },
  );
  report.figure(
    `${key}.inRange`,
    "Rounds of 3 to 6 minutes",
    share(({ minutes }) => minutes >= 3 && minutes <= 6),
    "%",
  );
  report.figure(
    `${key}.withered`,
    "Rounds in which the Queens wither",
    share(({ minutes }) => minutes > 5),
    "%",
  );
  report.figure(
    `${key}.changes`,
    "Rounds in which the lead changes",
    share(({ hasChanged }) => hasChanged),
    "%",
    { atLeast: 50 },
  );
}

/** The hard bots take the even seats and the odd ones in turn. */
function skill(report: Report, mode: string, players: number, seeds: number[]): void {
  const wins = seeds.filter((seed) => {
    const strengths = Array.from(
      { length: players },
      (_, seat): Strength => ((seat + seed) % 2 === 0 ? "hard" : "fair"),
    );
    return strengths[winnerOf(playBattle(mode, strengths, seed)) ?? -1] === "hard";
  });
  const label = `${MODES[mode]!.name}, ${players / 2} against ${players / 2}`;
  report.figure(`pace.${mode}.skill`, label, percent(wins.length, seeds.length), "%", { atLeast: 75 });
}

export function battles(report: Report, isQuick: boolean): void {
  const seeds = Array.from({ length: isQuick ? SEEDS.quick : SEEDS.full }, (_, at) => at + 1);
  deathmatches(report, 2, seeds, 50);
  deathmatches(report, 8, seeds, 80);
  for (const perSide of [1, 2, 4]) hiveWars(report, perSide, seeds);
  report.heading(`Wins by hard bots over fair ones, ${seeds.length} seeds`);
  skill(report, "deathmatch", 2, seeds);
  skill(report, "teams", 4, seeds);
}
