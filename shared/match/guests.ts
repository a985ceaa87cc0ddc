// Who is who over a whole evening: names, colours and lines in the tally.

import { minBy } from "../min-by.ts";
import { MAX_PLAYERS } from "../protocol/request.ts";
import { type Guest, type Identity, isBot, type Match, people, type Seat, takenSeats } from "./match.ts";

const REMEMBERED_GUESTS = 64;
const SUFFIXES = [..."23456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const COLOURS = [...Array(MAX_PLAYERS).keys()];

/** Each list of seats is smaller than the last, for when every colour is in use. */
function freeColour(match: Match, preferred: readonly number[] = []): number {
  const unusedBy = (seats: Seat[]) =>
    [...preferred, ...COLOURS].filter((own) => seats.every(({ colour }) => colour !== own));
  return [match.seats, takenSeats(match), people(match)].flatMap(unusedBy)[0] ?? 0;
}

/**
 * One who comes back looks as before. A second JB becomes J2, also while the first has only a line in the tally.
 * A bot's letter is in lower case, which no person's can be.
 */
export function nameAndColour(match: Match, { device, initials }: Identity): Pick<Seat, "name" | "colour"> {
  const isUnseated = (name: string) => match.seats.every((seat) => seat.name !== name);
  const isWinner = (name: string) =>
    match.guests.some((guest) => guest.name === name && guest.wins > 0 && guest.device !== device);
  const known = match.guests.find(
    (guest) =>
      guest.device === device && guest.initials === initials && isUnseated(guest.name) && !isWinner(guest.name),
  );
  const names = [
    initials,
    ...SUFFIXES.map((suffix) => initials.charAt(0) + suffix).filter(
      (name) => !match.limits.blockedInitials.includes(name),
    ),
  ].filter(isUnseated);
  return {
    name: known?.name ?? names.find((name) => !isWinner(name)) ?? names[0] ?? initials,
    colour: freeColour(match, known && [known.colour]),
  };
}

/** A latecomer to a game full of bots has taken the colour of one, which may now be staying. */
export function recolourBots(match: Match): void {
  for (const bot of match.seats.filter(isBot))
    if (people(match).some(({ colour }) => colour === bot.colour)) bot.colour = freeColour(match);
}

/** A seat's line in the tally. When there are too many, the oldest with the fewest wins makes room. */
export function guestOf(match: Match, { device, initials, name, colour }: Seat): Guest {
  const known = match.guests.find((guest) => guest.device === device && guest.name === name);
  if (known) return Object.assign(known, { colour });
  const least = match.guests.length < REMEMBERED_GUESTS ? undefined : minBy(match.guests, ({ wins }) => wins);
  const guest = { device, initials, name, colour, wins: 0 };
  match.guests = [...match.guests.filter((other) => other !== least), guest];
  return guest;
}
