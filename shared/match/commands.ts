import type { Command } from "../protocol/request.ts";
import { bytesOf, CHOICES, type Choice, INITIALS, PHRASES, STRENGTHS } from "../protocol/request.ts";
import { askForSeat } from "./admission.ts";
import { seatBot } from "./bots.ts";
import { choose, decodeChoice } from "./choice.ts";
import { releaseKeys } from "./inputs.ts";
import {
  comingSettings,
  isBot,
  isHost,
  isSolo,
  isUnderway,
  type Match,
  NEVER,
  people,
  type Seat,
  seatOf,
  takenSeats,
  unpause,
} from "./match.ts";
import { endRound } from "./outcome.ts";
import { startRound } from "./phases.ts";
import { noteResult } from "./results.ts";
import { vacate } from "./seats.ts";
import { changeSides, shuffleSides } from "./sides.ts";

const EXTENSION_MS = 60_000;
const LONGEST_WAIT_MS = 600_000;

interface Request {
  match: Match;
  seat: Seat;
  now: number;
  /** These two are unchecked. */
  choice: Choice;
  bytes: readonly number[];
}

type Handlers = Partial<Record<Command, (request: Request) => void>>;

const BETWEEN_ROUNDS: Handlers = {
  start: ({ match, now }) => startRound(match, now),

  extend({ match, now }) {
    if (match.deadline !== NEVER) match.deadline = Math.min(match.deadline + EXTENSION_MS, now + LONGEST_WAIT_MS);
  },

  addBot({ match, now, choice }) {
    const strength = STRENGTHS.find((strength) => strength === choice);
    if (strength) seatBot(match, strength, now);
  },

  choose({ match, now, bytes }) {
    const choice = decodeChoice(match.games, bytes);
    if (choice && !isSolo(match)) choose(match, choice, now);
  },
};

const FROM_THE_HOST: Handlers = {
  remove({ match, seat, choice }) {
    const removed = takenSeats(match).find((other) => other.id === choice && other !== seat);
    if (!removed) return;
    vacate(match, removed);
    removed.isRemoved = true;
    match.removed = removed.name;
    if (isBot(removed)) return;
    match.banned.push(removed.device);
    match.toDisconnect.push({ session: removed.session, reason: "removed" });
  },

  list({ match, choice }) {
    for (const settings of [match.settings, comingSettings(match)])
      settings.access = choice === true ? "listed" : "unlisted";
  },

  lock: ({ match, choice }) => (match.isLocked = choice === true),

  shuffle: ({ match }) => shuffleSides(match),

  end: ({ match }) => endRound(match),

  handOver({ match, choice }) {
    match.host = people(match).find(({ id, presence }) => id === choice && presence === "here")?.id ?? match.host;
  },
};

const FROM_ANY_SEAT: Handlers = {
  pause({ match, seat }) {
    if (!isUnderway(match) || !(isHost(match, seat) || people(match).length === 1)) return;
    if (match.interruption) match.interruption.resumesPlay = false;
    match.phase = "paused";
    for (const player of match.seats) releaseKeys(match, player);
  },

  /** The host's pause is the host's to end, for as long as the host is there. */
  resume({ match, seat }) {
    if (!people(match).some((other) => other !== seat && isHost(match, other) && other.presence === "here"))
      unpause(match);
  },

  ready({ match, seat }) {
    if (!isUnderway(match)) seat.ready = true;
  },

  changeSides: ({ match, seat }) => changeSides(match, seat),

  hide: ({ seat, choice }) => (seat.isHidden = choice === true),

  say({ match: { limits }, seat, now, choice }) {
    const times = seat.chat.times.filter((time) => time > now - limits.phrasesMs && time <= now);
    if (typeof choice !== "number" || !PHRASES[choice] || times.length >= limits.phrases) return;
    seat.chat = { phrase: choice, count: (seat.chat.count % 255) + 1, times: [...times, now] };
  },

  /** Names a solo game's result, once. */
  rename({ match, seat, bytes }) {
    const initials = initialsIn(bytes);
    if (!initials || !isSolo(match) || match.phase !== "results" || seat.participation.isRenamed) return;
    seat.participation.isNameRefused = match.limits.blockedInitials.includes(initials);
    if (seat.participation.isNameRefused) return;
    Object.assign(seat, { initials, name: initials });
    seat.participation.isRenamed = true;
    noteResult(match, seat);
  },
};

function initialsIn(bytes: readonly number[]): string | undefined {
  return INITIALS.exec(String.fromCharCode(...bytes))?.[0];
}

/** A command that is not the sender's to give, or not now, does nothing. */
export function handleCommand(
  match: Match,
  session: string,
  command: Command,
  now: number,
  argument?: Choice | readonly number[],
): void {
  const bytes = bytesOf(argument);
  const seat = seatOf(match, session);
  if (!seat) {
    const spectator = match.spectators.find((other) => other.session === session);
    const initials = command === "rename" && initialsIn(bytes);
    if (spectator && initials && !match.limits.blockedInitials.includes(initials)) spectator.initials = initials;
    if (command === "sit") askForSeat(match, session, now);
    return;
  }
  const asHost = FROM_THE_HOST[command] ?? (isUnderway(match) ? undefined : BETWEEN_ROUNDS[command]);
  const handler = FROM_ANY_SEAT[command] ?? (isHost(match, seat) ? asHost : undefined);
  handler?.({ match, seat, now, bytes, choice: CHOICES[bytes[0] ?? 0] });
}
