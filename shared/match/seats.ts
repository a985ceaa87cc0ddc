import type { Strength } from "../protocol/request.ts";
import { nextSeed } from "../random.ts";
import type { Snapshot } from "./game.ts";
import {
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

/** A second JB becomes J2. A bot's letter is in lower case, which no person's can be. */
function nameFor(match: Match, initials: string): string {
  let name = initials;
  for (let digit = 2; match.seats.some((seat) => seat.name === name); digit++) name = `${initials[0]}${digit}`;
  return name;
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
  presence: "here",
  ready: false,
  participation: newParticipation(match, match.world?.tick ?? 0),
  silentMs: 0,
  heldUntil: NEVER,
  activeAt: now,
  keysLapseAt: NEVER,
});

export const newBot = (match: Match, strength: Strength): Seat["bot"] => ({
  strength,
  state: match.game.bot.create(strength, nextSeed(match.random)),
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

function addSeat(match: Match, identity: Identity, now: number): Seat {
  let id = 0;
  while (match.seats.some((seat) => seat.id === id)) id++;
  const seat = newSeat(match, id, identity, now);
  match.seats.push(seat);
  if (match.world && isUnderway(match)) {
    match.game.rules.addPlayer(match.world, id);
    const index = match.departed.findLastIndex(({ device }) => device === identity.device);
    const [earlier] = index < 0 ? [] : match.departed.splice(index, 1);
    if (earlier) applyProgress(match, match.world, seat, earlier);
    match.maxPlayers = Math.max(match.maxPlayers, takenSeats(match).length);
  }
  return seat;
}

export function seatPerson(match: Match, identity: Identity, now: number): void {
  const bot = takenSeats(match).findLast(isBot);
  if (bot && (isOpen(match) || takenSeats(match).length >= match.settings.capacity)) vacate(match, bot);
  const seat = addSeat(match, identity, now);
  match.hasHadPlayers = true;
  if (people(match).length === 1) match.host = seat.id;
  unpause(match);
}

export function seatBot(match: Match, strength: Strength, now: number): void {
  if (takenSeats(match).length >= match.settings.capacity) return;
  const seat = addSeat(match, { session: "", token: "", device: "", initials: "b1" }, now);
  seat.bot = newBot(match, strength);
}

export function fillWithBots(match: Match, now: number): void {
  const { minPlayers = isDropIn(match) ? DROP_IN_PLAYERS : 0 } = lobbyOf(match);
  // A bot stands in for someone who is away.
  const present = match.seats.filter(({ presence }) => presence === "here");
  for (let count = present.length; count < minPlayers; count++) seatBot(match, "fair", now);
  const spare = isDropIn(match) && present.length > minPlayers ? present.findLast(isBot) : undefined;
  if (spare) vacate(match, spare);
}

export function vacate(match: Match, seat: Seat): void {
  seat.presence = "left";
  if (match.world && isUnderway(match)) {
    noteResult(match, seat);
    const departure = { ...progressOf(match, match.world, seat), device: seat.device };
    match.game.rules.removePlayer(match.world, seat.id);
    if (!isBot(seat)) match.departed = [...match.departed, departure].slice(-REMEMBERED_DEPARTURES);
  }
  // Otherwise the seat stays, so that the results can name who had it.
  if (match.phase === "waiting" || isOpen(match)) match.seats = takenSeats(match);

  const heirs = people(match);
  if (match.host === seat.id) match.host = (heirs.find((heir) => heir.presence === "here") ?? heirs[0] ?? seat).id;
}
