// Which seats bots take, and when they give them up.

import type { Strength } from "../protocol/request.ts";
import { BOTH_SIDES } from "../protocol/sides.ts";
import { comingSettings, hasSides, isBot, isDropIn, lobbyOf, type Match, people, takenSeats } from "./match.ts";
import { addSeat, freeId, moveSeats, onSide, playersOf, shorterSide, vacate } from "./seats.ts";

/** A drop-in game has at least this many players, with bots making up the number. */
const DROP_IN_PLAYERS = 3;

function addBot(match: Match, strength: Strength, now: number): void {
  const identity = { session: "", token: "", device: "", initials: "b1" };
  addSeat(match, identity, now, shorterSide(match, false)).bot = { strength };
}

export function seatBot(match: Match, strength: Strength, now: number): void {
  if (takenSeats(match).length < comingSettings(match).capacity) addBot(match, strength, now);
}

export function fillWithBots(match: Match, now: number): void {
  const { minPlayers = 0, publicPlayers = DROP_IN_PLAYERS } = lobbyOf(match);
  const wanted = isDropIn(match) ? publicPlayers : minPlayers;
  if (hasSides(match)) return void evenSides(match, wanted, now);
  // In a public game, a bot stands in for someone who is away.
  const present = playersOf(match).filter(({ presence }) => presence === "here" || !isDropIn(match));
  for (let count = present.length; count < wanted; count++) seatBot(match, "fair", now);
  const spare = isDropIn(match) && present.length > wanted ? present.findLast(isBot) : undefined;
  if (spare) vacate(match, spare);
}

/** These bots may take the room past its capacity. A public game keeps no more of them than it needs. */
function evenSides(match: Match, players: number, now: number): void {
  const counted = isDropIn(match) ? people(match) : takenSeats(match);
  const size = Math.max(players >> 1, ...BOTH_SIDES.map((side) => onSide(counted, side).length));
  const strength = takenSeats(match).find(isBot)?.bot?.strength ?? "fair";
  for (const side of BOTH_SIDES) {
    const bots = onSide(takenSeats(match), side).filter(isBot);
    for (const spare of bots.slice(size - onSide(people(match), side).length)) vacate(match, spare);
  }
  while (playersOf(match).length < 2 * size) addBot(match, strength, now);
}

/** Moves the bots so that the sides differ as little as they can. People stay where they chose to be. */
export function dealBots(match: Match): void {
  if (hasSides(match))
    moveSeats(match, playersOf(match).filter(isBot), () => freeId(match, true, shorterSide(match, false)));
}
