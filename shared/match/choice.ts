// What the host picks for the next round, and its bytes in a command.

import { HIGHEST_START_LEVEL, isUpNext, STRENGTHS, type Strength } from "../protocol/request.ts";
import { seatBot } from "./bots.ts";
import type { Game, GameSettings } from "./game.ts";
import { hasSides, isBot, type Match, people, takenSeats } from "./match.ts";
import { gather } from "./phases.ts";
import { vacate } from "./seats.ts";
import { shuffleSides } from "./sides.ts";

export interface RoundChoice extends GameSettings {
  game: string;
  capacity: number;
  bots: number;
  strength: Strength;
}

type Games = Record<string, Game>;

export function encodeChoice(
  games: Games,
  { game, mode, level, capacity, bots, strength, options = {} }: RoundChoice,
): number[] {
  const { setup } = games[game] as Game;
  return [
    Object.keys(games).indexOf(game),
    Object.keys(setup.modes).indexOf(mode),
    level,
    capacity,
    bots,
    STRENGTHS.indexOf(strength),
    ...Object.entries(setup.options).map(([name, range]) => options[name] ?? range.default),
  ];
}

/** Nothing, unless every byte is one that the game allows. */
export function decodeChoice(games: Games, bytes: readonly number[]): RoundChoice | undefined {
  const [gameIndex = -1, modeIndex = -1, level = 0, capacity = 0, bots = 0, strengthIndex = -1, ...values] = bytes;
  const { name: game = "", setup } = Object.values(games)[gameIndex] ?? {};
  const [mode, strength] = [Object.keys(setup?.modes ?? {})[modeIndex], STRENGTHS[strengthIndex]];
  if (!setup || !mode || !strength || level < 1 || level > HIGHEST_START_LEVEL) return undefined;
  const options: Record<string, number> = {};
  for (const [index, [name, { min, max }]] of Object.entries(setup.options).entries()) {
    const value = values[index] ?? -1;
    if (value < min || value > max) return undefined;
    options[name] = value;
  }
  return { game, mode, level: setup.modes[mode]?.hasLevels ? level : 1, options, capacity, bots, strength };
}

/** On the waiting screen it applies at once. On the results it waits, so that they can still be read, unless there are sides to choose. */
export function choose(match: Match, { bots, strength, ...choice }: RoundChoice, now: number): void {
  const capacity = Math.max(2, people(match).length, Math.min(choice.capacity, match.limits.seats));
  const hadSides = hasSides(match);
  match.next = { ...choice, capacity, access: match.settings.access };
  const wanted = Math.min(bots, capacity - people(match).length);
  const kept = takenSeats(match)
    .filter(({ bot }) => bot?.strength === strength)
    .slice(0, wanted);
  for (const seat of takenSeats(match)) if (isBot(seat) && !kept.includes(seat)) vacate(match, seat);
  for (let count = kept.length; count < wanted; count++) seatBot(match, strength, now);
  // Whoever was ready had agreed to something else.
  for (const seat of match.seats) seat.ready = false;
  if (match.phase === "waiting" || hasSides(match)) gather(match, now);
  if (!hadSides || match.seats.some(isUpNext)) shuffleSides(match);
}
