import type { GameEvent } from "../protocol/packing.ts";
import { isUpNext, MAX_PLAYERS } from "../protocol/request.ts";
import { nextSeed, seeded } from "../random.ts";
import { isOwedLife } from "./absence.ts";
import { freeUnusedSeats } from "./admission.ts";
import { dealBots, fillWithBots } from "./bots.ts";
import { refreshKeys } from "./inputs.ts";
import { isWaitingToResume } from "./interruption.ts";
import {
  comingSettings,
  hasSides,
  isBot,
  isDropIn,
  isHost,
  isUnderway,
  lobbyOf,
  type Match,
  NEVER,
  newParticipation,
  people,
  type Seat,
  standingAt,
  takenSeats,
} from "./match.ts";
import { endRound } from "./outcome.ts";
import { lineUp, playersOf } from "./seats.ts";

export const dailySeed = (day: string): number => nextSeed(seeded(Number(day.replaceAll("-", ""))));

/** Goes back to the waiting screen, with whatever the host has chosen. */
export function gather(match: Match, now: number): void {
  const settings = comingSettings(match);
  Object.assign(match, {
    settings,
    game: match.games[settings.game],
    next: undefined,
    world: undefined,
    replay: undefined,
    phase: "waiting",
    departed: [],
  });
  match.seats = takenSeats(match);
  for (const seat of match.seats) Object.assign(seat, { ready: false, hasWon: false });
  match.deadline = lobbyOf(match).needsReady ? NEVER : now + match.limits.joinWindowMs;
}

/** Whether a bot takes over whenever the game is short of players. */
const keepsFull = (match: Match): boolean => isDropIn(match) || lobbyOf(match).needsRival === true;

/** Every round has a new world, so nothing carries over from the last. */
export function startRound(match: Match, now: number): void {
  if (match.isHeldBack) {
    match.deadline = now;
    return;
  }
  // After the results, a bot takes a leaver's place only if the host adds one.
  const addsBots = match.phase === "waiting" || keepsFull(match);
  gather(match, now);
  lineUp(match);
  dealBots(match);
  if (addsBots) fillWithBots(match, now);
  if (!addsBots && lobbyOf(match).needsReady && !isFull(match)) return;
  const { game, settings } = match;
  const players = playersOf(match);
  match.seed = settings.day ? dailySeed(settings.day) : (settings.race?.seed ?? nextSeed(match.random));
  const world = game.rules.create(
    settings,
    players.map(({ id }) => id),
    match.seed,
  );

  for (const seat of players) {
    const bot = seat.bot && { strength: seat.bot.strength };
    Object.assign(seat, {
      bot,

      participation: newParticipation(match, 0),
      keysLapseAt: NEVER,
      activeAt: now,
      heardAt: undefined,
    });
    if (seat.presence === "away") game.rules.setAway(world, seat.id, true);
  }
  Object.assign(match, {
    world,
    round: match.round + 1,
    phase: "playing",
    maxPlayers: players.length,
    deadline: NEVER,
  });
}

const isFull = (match: Match): boolean =>
  takenSeats(match).length >= Math.min(match.settings.capacity, lobbyOf(match).maxSeats ?? MAX_PLAYERS);

/** Sending the link means leaving the page, so the countdown waits for the host to come back. */
export const awaitsHost = (match: Match): boolean =>
  match.phase === "waiting" &&
  people(match).some((seat) => isHost(match, seat) && (seat.isHidden || seat.presence === "away"));

/** A full room with sides waits for its host or its clock, so that the last to come can choose too. */
const isGathered = (match: Match): boolean =>
  isFull(match) && !hasSides(match) && (!lobbyOf(match).needsReady || people(match).every(({ ready }) => ready));

function isReady(match: Match): boolean {
  if (match.phase === "waiting") return isDropIn(match) || isGathered(match);
  // After the results, one who is away or is only waiting for a turn holds nobody up.
  const present = people(match).filter(({ presence }) => presence === "here");
  const isAsked = (seat: Seat) => !isUpNext(seat) || isHost(match, seat);
  return present.some(({ ready }) => ready) && present.filter(isAsked).every(({ ready }) => ready);
}

/** Does whatever has fallen due. Call it after every change, and at least once a second. */
export function advancePhase(match: Match, now: number): void {
  const elapsed = now - match.advancedAt;
  match.advancedAt = now;
  freeUnusedSeats(match, now);
  if (isWaitingToResume(match, now)) return;
  if (match.deadline !== NEVER && awaitsHost(match)) match.deadline += elapsed;
  else if (match.phase === "playing" || match.deadline !== NEVER) match.lastActiveAt = now;
  if (people(match).every(({ presence }) => presence === "away")) return;
  if (isUnderway(match)) {
    if (keepsFull(match)) fillWithBots(match, now);
  } else if (isReady(match) || now >= match.deadline) startRound(match, now);
}

/** Waking a room and writing to its sockets cost more than its rules, so ticks run in pairs where the game allows. */
export const ticksPerPatch = (match: Match): number =>
  match.world && match.game.rules.canBatchTicks?.(match.world) ? 2 : 1;

export function playTick(match: Match, now: number): GameEvent[] {
  const { world } = match;
  if (!world || match.phase !== "playing") return [];
  refreshKeys(match);
  const events = match.game.rules.step(world);
  const isOver = match.game.rules.isOver(world) || onlyBotsPlayOn(match);
  // A last life may have been lost to a dead connection, so wait until the player is heard from or drops out.
  if (isOver && !match.seats.some((seat) => seat.presence === "here" && isOwedLife(match, seat))) {
    endRound(match);
    if (isDropIn(match)) match.deadline = now + match.limits.intervalMs;
  }
  return events;
}

/** Nobody should have to sit through a game that only bots are left in. */
function onlyBotsPlayOn(match: Match): boolean {
  if (!match.seats.some(isBot) || match.seats.every(isBot)) return false;
  return people(match).every((seat) => standingAt(match, seat)?.out ?? true);
}
