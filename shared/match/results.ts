import { isBot, type Match, type Seat, standingAt } from "./match.ts";

/** A person's score so far, if there is one, in a game that goes on. */
export function resultOf(match: Match, seat: Seat): Match["results"][number] | undefined {
  const { world, settings, maxPlayers } = match;
  if (!world || isBot(seat)) return undefined;
  const game = match.game;
  const score = standingAt(match, seat)?.earned ?? 0;
  if (score === 0) return undefined;
  return {
    key: seat.participation.key,
    game: settings.game,
    table: settings.day ? "daily" : game.highScores.tableFor(settings, maxPlayers),
    day: settings.day,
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
