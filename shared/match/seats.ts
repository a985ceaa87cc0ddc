import type { Strength } from "../protocol/request.ts";
import { isUpNext, MAX_PLAYERS } from "../protocol/request.ts";
import type { Snapshot } from "./game.ts";
import { guestOf, nameAndColour, recolourBots } from "./guests.ts";
import {
  comingSettings,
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
  const former = match.seats.find(
    (seat) => seat.presence === "left" && seat.device === identity.device && (plays || !isBot(seat)),
  );
  const id = former?.id ?? freeId(match, plays);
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
  const bot = takenSeats(match).findLast(isBot);
  const isCrowded = takenSeats(match).length >= comingSettings(match).capacity;
  // A bot plays on in a round that the newcomer only watches.
  const makesWay = playsNow(match, identity.device) ? isCrowded || isDropIn(match) : isCrowded && !isUnderway(match);
  if (bot && makesWay) vacate(match, bot);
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
  const host = people(match).find(({ id }) => id === match.host);
  const seats = takenSeats(match).filter((seat) => players.includes(seat) || !isBot(seat));
  const moved = seats.filter((seat) => players.includes(seat) === isUpNext(seat));
  match.seats = seats.filter((seat) => !moved.includes(seat));
  for (const seat of moved) {
    const id = freeId(match, players.includes(seat));
    // A copy, since the synced state takes an object's ID to be fixed.
    match.seats.push({ ...seat, id });
    if (seat === host) match.host = id;
  }
  recolourBots(match);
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
