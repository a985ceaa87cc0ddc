import type { Table } from "../protocol/scores.ts";
import { isBot, type Match, type Seat, standingAt } from "./match.ts";

/** Enough of a device's digest to tell it from the others of its day. */
const DEVICE_LENGTH = 12;

/** A race is on no table, since its mazes are known beforehand. */
export function tableOf({ game, settings, maxPlayers }: Match): Table | undefined {
  if (settings.race) return undefined;
  return settings.day ? "daily" : game.highScores.tableFor(settings, maxPlayers);
}

/** A person's score so far, if there is one, in a game that goes on. */
export function resultOf(match: Match, seat: Seat): Match["results"][number] | undefined {
  const { world, settings, maxPlayers } = match;
  if (!world || isBot(seat)) return undefined;
  const game = match.game;
  const score = standingAt(match, seat)?.earned ?? 0;
  const table = tableOf(match);
  if (score === 0 || !table) return undefined;
  return {
    key: seat.participation.key,
    game: settings.game,
    table,
    day: settings.day,
    device: settings.day && seat.device.slice(0, DEVICE_LENGTH),
    replay: match.replay?.id,
    mode: settings.mode,
    initials: seat.initials,
    score,
    level: world.level,
    startLevel: settings.level,
    players: maxPlayers,
    seconds: Math.round((world.tick - seat.participation.since) / game.tickRate),
    isUnfinished: true,
  };
}

/** Queues a seat's final result for the room to save. */
export function noteResult(match: Match, seat: Seat): void {
  const result = resultOf(match, seat);
  if (result) match.results.push({ ...result, isUnfinished: false });
}
