import { minBy } from "../min-by.ts";
import type { Strength } from "../protocol/request.ts";
import { isUpNext, MAX_PLAYERS } from "../protocol/request.ts";
import type { Snapshot } from "./game.ts";
import {
  comingSettings,
  type Guest,
  type Identity,
  isBot,
  isDropIn,
  isOpen,
  isUnderway,
  lobbyOf,
  type Match,
  NEVER,
  newParticipation,
  type Progress,
  people,
  type Seat,
  takenSeats,
  unpause,
} from "./match.ts";
import { noteResult } from "./results.ts";

/** A drop-in game has at least this many players, with bots making up the number. */
const DROP_IN_PLAYERS = 3;
const REMEMBERED_DEPARTURES = 200;
const REMEMBERED_GUESTS = 64;

/** A second JB becomes J2. A bot's letter is in lower case, which no person's can be. */
function nameFor(match: Match, initials: string): string {
  let name = initials;
  for (let digit = 2; match.seats.some((seat) => seat.name === name); digit++) name = `${initials[0]}${digit}`;
  return name;
}

function firstFree(from: number, isTaken: (value: number) => boolean): number {
  let value = from;
  while (isTaken(value)) value++;
  return value;
}

export const newSeat = (
  match: Match,
  id: number,
  { session, token, device, initials }: Identity,
  now: number,
): Seat => ({
  id,
  session,
  token,
  device,
  initials,
  name: nameFor(match, initials),
  colour: firstFree(0, (colour) => takenSeats(match).some((seat) => seat.colour === colour)) % MAX_PLAYERS,
  presence: "here",
  isHidden: false,
  lastRound: 0,
  hasWon: false,
  chat: { phrase: 0, count: 0, times: [] },
  ready: false,
  participation: newParticipation(match, match.world?.tick ?? 0),
  silentMs: 0,
  heldUntil: NEVER,
  activeAt: now,
  keysLapseAt: NEVER,
});

export function progressOf({ game }: Match, world: Snapshot, { id, participation }: Seat): Progress {
  const { key, since, refundedLevel } = participation;
  return { key, seconds: (world.tick - since) / game.tickRate, refundedLevel, record: game.rules.recordOf(world, id) };
}

export function applyProgress({ game }: Match, world: Snapshot, seat: Seat, progress: Progress): void {
  const { key, seconds, refundedLevel, record } = progress;
  seat.participation = { key, since: world.tick - Math.round(seconds * game.tickRate), refundedLevel };
  game.rules.applyRecord(world, seat.id, record);
}

/** A seat whose player has left is given away last, since the results name them. */
function freeId(match: Match, playsNow: boolean): number {
  const unused = firstFree(playsNow ? 0 : MAX_PLAYERS, (id) => match.seats.some((seat) => seat.id === id));
  return playsNow && unused >= MAX_PLAYERS
    ? firstFree(0, (id) => takenSeats(match).some((seat) => seat.id === id))
    : unused;
}

/** Whether someone who is seated now has a part in this round, or in the one that is gathering. */
const playsNow = (match: Match, device: string): boolean =>
  match.phase === "waiting" ||
  (isUnderway(match) && (isOpen(match) || match.departed.some((earlier) => earlier.device === device)));

function addSeat(match: Match, identity: Identity, now: number): Seat {
  const plays = playsNow(match, identity.device);
  const former = match.seats.find(({ presence, device }) => plays && presence === "left" && device === identity.device);
  const id = former?.id ?? freeId(match, plays);
  match.seats = match.seats.filter((seat) => seat.id !== id);
  const seat = newSeat(match, id, identity, now);
  if (seat.name === match.removed) match.removed = "";
  match.seats.push(seat);
  if (match.world && isUnderway(match) && plays) {
    match.game.rules.addPlayer(match.world, id);
    const index = match.departed.findLastIndex(({ device }) => device === identity.device);
    const [earlier] = index < 0 ? [] : match.departed.splice(index, 1);
    if (earlier) applyProgress(match, match.world, seat, earlier);
    seat.lastRound = match.round;
    match.maxPlayers = Math.max(match.maxPlayers, playersOf(match).length);
  }
  return seat;
}

/** The seats that have a part in this round. */
export const playersOf = (match: Match): Seat[] => takenSeats(match).filter((seat) => !isUpNext(seat));

/** A seat's line in the tally. When there are too many, the oldest with the fewest wins makes room. */
export function guestOf(match: Match, { device, name }: Seat): Guest {
  const known = match.guests.find((guest) => guest.device === device && guest.name === name);
  if (known) return known;
  const least = match.guests.length < REMEMBERED_GUESTS ? undefined : minBy(match.guests, ({ wins }) => wins);
  const guest = { device, name, wins: 0 };
  match.guests = [...match.guests.filter((other) => other !== least), guest];
  return guest;
}

export function seatPerson(match: Match, identity: Identity, now: number): void {
  const bot = takenSeats(match).findLast(isBot);
  const isCrowded = isDropIn(match) || takenSeats(match).length >= comingSettings(match).capacity;
  if (bot && isCrowded && playsNow(match, identity.device)) vacate(match, bot);
  const seat = addSeat(match, identity, now);
  guestOf(match, seat);
  match.hasHadPlayers = true;
  if (people(match).length === 1) match.host = seat.id;
  // Nobody else could end a pause in a game that has no host.
  if (isDropIn(match)) unpause(match);
}

export function seatBot(match: Match, strength: Strength, now: number): void {
  if (takenSeats(match).length >= comingSettings(match).capacity) return;
  addSeat(match, { session: "", token: "", device: "", initials: "b1" }, now).bot = { strength };
}

/**
 * Decides who plays the next round: people before bots, and of people those who have waited longest.
 * The rest of the people are up next, and the rest of the bots go.
 */
export function lineUp(match: Match): void {
  const { maxSeats = MAX_PLAYERS } = lobbyOf(match);
  const order = takenSeats(match).toSorted((a, b) => Number(isBot(a)) - Number(isBot(b)) || a.lastRound - b.lastRound);
  const players = order.slice(0, Math.min(maxSeats, match.settings.capacity));
  const host = people(match).find(({ id }) => id === match.host);
  const seats = takenSeats(match).filter((seat) => players.includes(seat) || !isBot(seat));
  const moved = seats.filter((seat) => players.includes(seat) === isUpNext(seat));
  match.seats = seats.filter((seat) => !moved.includes(seat));
  for (const seat of moved) {
    const id = freeId(match, players.includes(seat));
    match.seats.push({ ...seat, id });
    if (seat === host) match.host = id;
  }
}

export function fillWithBots(match: Match, now: number): void {
  const { minPlayers = isDropIn(match) ? DROP_IN_PLAYERS : 0 } = lobbyOf(match);
  // A bot stands in for someone who is away.
  const present = playersOf(match).filter(({ presence }) => presence === "here");
  for (let count = present.length; count < minPlayers; count++) seatBot(match, "fair", now);
  const spare = isDropIn(match) && present.length > minPlayers ? present.findLast(isBot) : undefined;
  if (spare) vacate(match, spare);
}

export function vacate(match: Match, seat: Seat): void {
  seat.presence = "left";
  if (match.world && isUnderway(match) && !isUpNext(seat)) {
    noteResult(match, seat);
    const departure = { ...progressOf(match, match.world, seat), device: seat.device };
    match.game.rules.removePlayer(match.world, seat.id);
    if (!isBot(seat)) match.departed = [...match.departed, departure].slice(-REMEMBERED_DEPARTURES);
  }
  // Otherwise the seat stays, so that the results can name who had it.
  if (match.phase === "waiting" || isDropIn(match) || isUpNext(seat))
    match.seats = match.seats.filter((other) => other !== seat);
  passOnHost(match, seat);
}

export function passOnHost(match: Match, from: Seat): void {
  const heirs = people(match).filter((seat) => seat !== from);
  if (match.host === from.id) match.host = (heirs.find((heir) => heir.presence === "here") ?? heirs[0] ?? from).id;
}
