import { setTimeout as sleep } from "node:timers/promises";
import { Session } from "../../client/net/session.ts";
import type { RenderFrame } from "../../client/render/game-source.ts";
import { snipesBot } from "../../shared/games/snipes/bot/bot.ts";
import type { Arena } from "../../shared/games/snipes/rules/world.ts";
import { NONE } from "../../shared/grid/heading.ts";
import { type Controls, IDLE } from "../../shared/protocol/input.ts";
import { type Conditions, Relay } from "../support/relay.ts";
import { barePlatform, hosting } from "../support/server.ts";
import { FRAME_MS, scriptedKeys } from "./crowd.ts";
import { MeasuredServer } from "./measured-server.ts";
import { percent, type Report } from "./report.ts";
import type { Staging } from "./staging.ts";
import { newTally, type Tally, Witness } from "./witness.ts";

export const USUAL: Conditions = { roundTripMs: 150, jitterMs: 30 };

type Hands = (frame: RenderFrame<Arena>) => Controls;

/** A bot that plays from the player's own screen, as a person does. */
function aimingHands(seed: number): Hands {
  const mind = snipesBot.create("hard", seed);
  let [tick, keys] = [0, IDLE];
  return ({ predicted, seat }) => {
    if (predicted.tick > tick) keys = snipesBot.think(predicted, seat!, mind);
    tick = predicted.tick;
    return keys;
  };
}

function runningHands(seed: number): Hands {
  const keys = scriptedKeys(seed);
  return () => ({ ...keys(), fire: NONE });
}

/** Plays several games at once through relays, which the seats take in turn, with the real client's prediction, at 60 frames a second. */
function play(
  links: Conditions[],
  staging: Staging,
  games: ((seed: number) => Hands)[][],
  seconds: number,
  mode: string = "versus",
): Promise<Tally> {
  return MeasuredServer.with("ours", async (server) => {
    const relays = await Promise.all(links.map((conditions) => Relay.to(server.url, conditions)));
    const platformAt = (seat: number) => barePlatform(relays[seat % relays.length]!.url);
    const tally = newTally();
    const players = await Promise.all(
      games.map(async (hands, game) => {
        const host = await Session.open(platformAt(0), hosting({ mode, capacity: hands.length }), "AA");
        const guests = hands
          .slice(1)
          .map((_, guest) => Session.open(platformAt(guest + 1), { to: "join", id: host.id }, "BB"));
        const sessions = [host, ...(await Promise.all(guests))];
        return sessions.map((session, seat) => ({
          session,
          hands: hands[seat]!(game),
          witness: new Witness(session, tally),
        }));
      }),
    );
    await server.order("stage", staging);
    const timers = players.flat().map(({ session, hands, witness }) =>
      setInterval(() => {
        const frame = witness.look();
        if (frame) session.hold(hands(frame));
      }, FRAME_MS),
    );
    await sleep(seconds * 1000);
    for (const timer of timers) clearInterval(timer);
    for (const { session } of players.flat()) session.leave();
    for (const relay of relays) relay.close();
    return tally;
  });
}

/** The first seat shoots, and the second runs about. */
const duels = (links: Conditions[], seconds: number): Promise<Tally> =>
  play(links, { snipes: 0, duel: true }, new Array(16).fill([aimingHands, runningHands]), seconds);

async function feelAt(report: Report, conditions: Conditions, seconds: number): Promise<void> {
  const isUsual = conditions === USUAL;
  const suffix = isUsual ? "" : `At${conditions.roundTripMs}`;
  const figure: Report["figure"] = (key, label, value, unit, target) =>
    report.figure(key + suffix, label, value, unit, isUsual ? target : undefined);
  report.heading(`Player: ${conditions.roundTripMs} ms round trip, ± ${conditions.jitterMs} ms`);

  report.progress("alone among snipes");
  const soloists = Array.from({ length: 16 }, (_, game) => [game % 2 === 0 ? aimingHands : runningHands]);
  const solo = await play([conditions], { snipes: 150, around: 70 }, soloists, seconds);
  const hits = solo.hitsCounted + solo.hitsDenied;
  figure("corrections", `Own position corrected, in ${solo.ownSteps} steps`, solo.corrections, "", { atMost: 0 });
  figure("hitsCounted", `Hits on snipes and hives that count, of ${hits}`, percent(solo.hitsCounted, hits), "%", {
    atLeast: 95,
  });
  figure(
    "bitesUnseen",
    `Deaths by snipe with no contact on screen, of ${solo.bites}`,
    percent(solo.bitesUnseen, solo.bites),
    "%",
    { atMost: 5 },
  );
  figure("bulletFrames", "Frames in which a bullet moves", percent(solo.bulletFramesMoved, solo.bulletFrames), "%", {
    atLeast: 95,
  });

  report.progress("duels");
  const duel = await duels([conditions], seconds);
  const shots = duel.playerHitsCounted + duel.playerHitsDenied;
  figure(
    "playerHitsCounted",
    `Hits on moving players that count, of ${shots}`,
    percent(duel.playerHitsCounted, shots),
    "%",
    { atLeast: 85 },
  );
  figure(
    "shotsUnseen",
    `Deaths by bullet with no contact on screen, of ${duel.shotDeaths}`,
    percent(duel.shotDeathsUnseen, duel.shotDeaths),
    "%",
    { atMost: 5 },
  );
  figure("shotsUnwarned", "The same, before the player falls", percent(duel.shotDeathsUnwarned, duel.shotDeaths), "%");
  figure("jumps", `Rivals' steps that jump, of ${duel.otherSteps}`, percent(duel.jumps, duel.otherSteps), "%", {
    atMost: 1,
  });

  report.progress("teams");
  const teams = new Array(16).fill([runningHands, runningHands]);
  const team = await play([conditions], { snipes: 0, duel: true }, teams, seconds / 2, "coop");
  figure("teamJumps", `Team-mates' steps that jump, of ${team.otherSteps}`, percent(team.jumps, team.otherSteps), "%", {
    atMost: 1,
  });
}

export async function feel(report: Report, isQuick: boolean): Promise<void> {
  await feelAt(report, USUAL, isQuick ? 15 : 40);
  if (!isQuick) await feelAt(report, { roundTripMs: 300, jitterMs: 30 }, 20);
}

/** The shooter's round trip and the victim's, and the most deaths that may come with no contact on the victim's screen. */
const FIGHTS = [
  [40, 40, 10],
  [80, 80, 25],
  [150, 150],
  [150, 40],
  [40, 150],
] as const;

export async function fairness(report: Report, isQuick: boolean): Promise<void> {
  for (const [shooter, victim, atMost] of FIGHTS) {
    report.heading(`Duels: the shooter at ${shooter} ms and the victim at ${victim} ms, each ± 20%`);
    const links = [shooter, victim].map((roundTripMs) => ({ roundTripMs, jitterMs: roundTripMs / 5 }));
    const { playerHitsCounted, playerHitsDenied, shotDeaths, shotDeathsUnwarned } = await duels(
      links,
      isQuick ? 15 : 40,
    );
    const [key, shots] = [`fairness.${shooter}.${victim}`, playerHitsCounted + playerHitsDenied];
    const dodged = percent(shotDeathsUnwarned, shotDeaths);
    report.figure(
      `${key}.dodged`,
      `Deaths with no contact on the victim's screen, of ${shotDeaths}`,
      dodged,
      "%",
      atMost && { atMost },
    );
    const counted = percent(playerHitsCounted, shots);
    report.figure(
      `${key}.counted`,
      `Hits on the shooter's screen that count, of ${shots}`,
      counted,
      "%",
      shooter <= victim ? { atLeast: 85 } : undefined,
    );
  }
}
