import { minBy } from "../min-by.ts";
import { isUpNext, MAX_PLAYERS } from "../protocol/request.ts";
import { BOTH_SIDES, type Side, sideOf } from "../protocol/sides.ts";
import type { Snapshot } from "./game.ts";
import { guestOf, nameAndColour, recolourBots } from "./guests.ts";
import {
  comingSettings,
  hasSides,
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

const REMEMBERED_DEPARTURES = 200;

function firstFree(from: number, isTaken: (value: number) => boolean): number {
  let value = from;
  while (isTaken(value)) value++;
  return value;
}

export const newSeat = (match: Match, id: number, identity: Identity, now: number): Seat => ({
  id,
  ...identity,
  ...nameAndColour(match, identity),
  presence: "here",
  isHidden: false,
  hasWon: false,
  isRemoved: false,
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
export function freeId(match: Match, playsNow: boolean, side?: Side): number {
  const isOtherSide = (id: number) => playsNow && side !== undefined && sideOf(id) !== side;
  const firstNotIn = (seats: Seat[]) =>
    firstFree(playsNow ? 0 : MAX_PLAYERS, (id) => isOtherSide(id) || seats.some((seat) => seat.id === id));
  const unused = firstNotIn(match.seats);
  return playsNow && unused >= MAX_PLAYERS ? firstNotIn(takenSeats(match)) : unused;
}

export const onSide = (seats: readonly Seat[], side: Side): Seat[] =>
  seats.filter((seat) => !isUpNext(seat) && sideOf(seat.id) === side);

/** The side with fewer players; for a person, first of all the one with fewer people. */
export function shorterSide(match: Match, isPerson: boolean): Side | undefined {
  const size = (side: Side) =>
    (isPerson ? MAX_PLAYERS * onSide(people(match), side).length : 0) + onSide(takenSeats(match), side).length;
  return hasSides(match) ? minBy(BOTH_SIDES, size) : undefined;
}

/** Gives seats new IDs. The host's role goes with its seat. */
export function moveSeats(match: Match, moved: readonly Seat[], idOf: (seat: Seat, index: number) => number): void {
  const { host } = match;
  match.seats = match.seats.filter((seat) => !moved.includes(seat));
  for (const [index, seat] of moved.entries()) {
    const id = idOf(seat, index);
    // A copy, since the synced state takes an object's ID to be fixed.
    match.seats.push({ ...seat, id });
    if (seat.id === host && !isBot(seat)) match.host = id;
  }
}

/** Whether someone who is seated now has a part in this round, or in the one that is gathering. */
const playsNow = (match: Match, device: string): boolean =>
  match.phase === "waiting" ||
  (isUnderway(match) && (isOpen(match) || match.departed.some((earlier) => earlier.device === device)));

const formerSeat = (match: Match, { device }: Identity): Seat | undefined =>
  match.seats.find((seat) => seat.presence === "left" && seat.device === device && !isBot(seat));

export function addSeat(match: Match, identity: Identity, now: number, side: Side | undefined): Seat {
  const plays = playsNow(match, identity.device);
  const former = formerSeat(match, identity);
  const id = former?.id ?? freeId(match, plays, side);
  match.seats = match.seats.filter((seat) => seat.id !== id);
  const seat = newSeat(match, id, identity, now);
  // The results still show this person's round.
  if (former && !plays) Object.assign(seat, { hasWon: former.hasWon, participation: former.participation });
  if (seat.name === match.removed) match.removed = "";
  match.seats.push(seat);
  if (match.world && isUnderway(match) && plays) {
    match.game.rules.addPlayer(match.world, id);
    const index = match.departed.findLastIndex(({ device }) => device === identity.device);
    const [earlier] = index < 0 ? [] : match.departed.splice(index, 1);
    if (earlier) applyProgress(match, match.world, seat, earlier);
    match.maxPlayers = Math.max(match.maxPlayers, playersOf(match).length);
  }
  return seat;
}

/** The seats that have a part in this round. */
export const playersOf = (match: Match): Seat[] => takenSeats(match).filter((seat) => !isUpNext(seat));

export function seatPerson(match: Match, identity: Identity, now: number): void {
  const former = formerSeat(match, identity);
  const side = former && hasSides(match) ? sideOf(former.id) : shorterSide(match, true);
  const mates = side === undefined ? takenSeats(match) : onSide(takenSeats(match), side);
  const bot = mates.findLast(isBot);
  const isSideFull = side !== undefined && (isUnderway(match) || mates.length === MAX_PLAYERS / 2);
  const isCrowded = isSideFull || takenSeats(match).length >= comingSettings(match).capacity;
  // A bot plays on in a round that the newcomer only watches.
  const makesWay = playsNow(match, identity.device) ? isCrowded || isDropIn(match) : isCrowded && !isUnderway(match);
  if (bot && makesWay) vacate(match, bot);
  const seat = addSeat(match, identity, now, side);
  guestOf(match, seat);
  match.hasHadPlayers = true;
  if (people(match).length === 1) match.host = seat.id;
  // Nobody else could end a pause in a game that has no host.
  if (isDropIn(match)) unpause(match);
}

/** Who plays the next round. Those who wait come first, then those who have played least long, and then bots. */
export function nextPlayers(match: Match): Seat[] {
  const { maxSeats = MAX_PLAYERS } = lobbyOf(match);
  const waiting = people(match).filter(isUpNext);
  const playing = people(match).filter((seat) => !isUpNext(seat));
  const queue = [...waiting, ...(waiting.length > 0 ? playing.reverse() : playing), ...takenSeats(match).filter(isBot)];
  return queue.slice(0, Math.min(maxSeats, comingSettings(match).capacity));
}

/** Gives the next round's players their IDs. The rest of the people are up next, and the rest of the bots go. */
export function lineUp(match: Match): void {
  const players = nextPlayers(match);
  match.seats = takenSeats(match).filter((seat) => players.includes(seat) || !isBot(seat));
  const moved = match.seats.filter((seat) => players.includes(seat) === isUpNext(seat));
  moveSeats(match, moved, (seat) => freeId(match, players.includes(seat), shorterSide(match, !isBot(seat))));
  recolourBots(match);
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
