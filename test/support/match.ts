import { GAMES } from "../../shared/games/index.ts";
import { coop } from "../../shared/games/maze/coop.ts";
import { playerAt } from "../../shared/games/maze/player.ts";
import { die } from "../../shared/games/maze/presence.ts";
import type { Player, World } from "../../shared/games/snipes/rules/world.ts";
import { admitPlayer } from "../../shared/match/admission.ts";
import { encodeChoice, type RoundChoice } from "../../shared/match/choice.ts";
import {
  createMatch,
  type Identity,
  LIMITS,
  type Match,
  type MatchSettings,
  takenSeats,
} from "../../shared/match/match.ts";
import { advancePhase, playTick } from "../../shared/match/phases.ts";

/** Someone whose connection is named after their initials. */
export const visitor = (initials: string, changes: Partial<Identity> = {}): Identity => ({
  session: initials,
  token: `token of ${initials}`,
  device: `device of ${initials}`,
  initials,
  ...changes,
});

/** A match at time 0 that these people have joined, the host first. */
export function matchOf(people: string[], settings: Partial<MatchSettings> = {}): Match {
  const match = createMatch(
    GAMES,
    { game: "snipes", mode: "coop", level: 1, capacity: 8, access: "unlisted", ...settings },
    LIMITS,
    1,
    0,
  );
  for (const initials of people) admitPlayer(match, visitor(initials), 0);
  advancePhase(match, 0);
  return match;
}

export const playing = (people: string[], settings: Partial<MatchSettings> = {}): Match =>
  matchOf(people, { capacity: people.length, ...settings });

export const choiceOf = (choices: Partial<RoundChoice>): number[] =>
  encodeChoice(GAMES, { game: "snipes", mode: "versus", level: 1, capacity: 8, bots: 0, strength: "fair", ...choices });

export const DUEL = { game: "snake", mode: "versus", options: { arena: 0 } };

export const worldOf = (match: Match): World => match.world as World;

export const namesIn = (match: Match): string =>
  takenSeats(match)
    .map(({ name }) => name)
    .join(" ");

export const playerOf = (match: Match, name: string): Player =>
  playerAt(worldOf(match), takenSeats(match).find((seat) => seat.name === name)!.id)!;

export function finish(match: Match, now = 0): void {
  for (const player of worldOf(match).players) Object.assign(player, { lives: 0, onMaze: false });
  playTick(match, now);
}

export function loseLifeIn(match: Match, name: string): void {
  die(worldOf(match), playerOf(match, name));
  coop.onDeath(playerOf(match, name));
}
