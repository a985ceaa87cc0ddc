// Choosing sides, on the waiting screen.

import { isUpNext, MAX_PLAYERS } from "../protocol/request.ts";
import { sideOf } from "../protocol/sides.ts";
import { nextSeed } from "../random.ts";
import { dealBots } from "./bots.ts";
import { hasSides, isBot, type Match, people, type Seat } from "./match.ts";
import { moveSeats } from "./seats.ts";

const canChoose = (match: Match): boolean => match.phase === "waiting" && hasSides(match);

export function changeSides(match: Match, seat: Seat): void {
  if (!canChoose(match) || isUpNext(seat)) return;
  const ids = [...Array(MAX_PLAYERS).keys()].filter((id) => sideOf(id) !== sideOf(seat.id));
  const id = ids.find((id) => !people(match).some((other) => other.id === id));
  if (id === undefined) return;
  const bot = match.seats.filter((other) => other.id === id);
  moveSeats(match, [seat, ...bot], (moved) => (moved === seat ? id : seat.id));
  dealBots(match);
}

/** Deals the people out to the sides in turn, in a random order. */
export function shuffleSides(match: Match): void {
  if (!canChoose(match)) return;
  const order = match.seats
    .map((seat) => ({ seat, key: nextSeed(match.random) }))
    .sort((a, b) => Number(isBot(a.seat)) - Number(isBot(b.seat)) || a.key - b.key);
  moveSeats(
    match,
    order.map(({ seat }) => seat),
    (_, index) => index,
  );
}
