import type { Command } from "../protocol/request.ts";
import { STRENGTHS } from "../protocol/request.ts";
import { askForSeat } from "./admission.ts";
import { releaseKeys } from "./inputs.ts";
import {
  isBot,
  isHost,
  isUnderway,
  lobbyOf,
  type Match,
  NEVER,
  people,
  type Seat,
  seatOf,
  takenSeats,
  unpause,
} from "./match.ts";
import { startRound } from "./phases.ts";
import { seatBot, vacate } from "./seats.ts";

const EXTENSION_MS = 60_000;
const LONGEST_WAIT_MS = 600_000;

const hostsTheWait = (match: Match, seat: Seat): boolean => match.phase === "waiting" && isHost(match, seat);

const FROM_A_SEAT: Record<Exclude<Command, "sit">, (match: Match, seat: Seat, now: number, choice: unknown) => void> = {
  start(match, seat, now) {
    if (hostsTheWait(match, seat) && !lobbyOf(match).needsReady) startRound(match, now);
  },
  extend(match, seat, now) {
    if (hostsTheWait(match, seat) && match.deadline !== NEVER)
      match.deadline = Math.min(match.deadline + EXTENSION_MS, now + LONGEST_WAIT_MS);
  },
  addBot(match, seat, now, choice) {
    const strength = STRENGTHS.find((strength) => strength === choice);
    if (strength && hostsTheWait(match, seat)) seatBot(match, strength, now);
  },
  remove(match, seat, _now, id) {
    const removed = takenSeats(match).find((other) => other.id === id && other !== seat);
    if (!removed || !isHost(match, seat)) return;
    vacate(match, removed);
    if (isBot(removed)) return;
    match.banned.push(removed.device);
    for (const spectator of match.spectators) if (spectator.device === removed.device) spectator.wantsSeat = false;
    match.toDisconnect.push({ session: removed.session, reason: "removed" });
  },
  list(match, seat, _now, isListed) {
    if (isHost(match, seat)) match.settings.access = isListed === true ? "listed" : "unlisted";
  },
  pause(match, seat) {
    if (!isUnderway(match) || people(match).length > 1) return;
    if (match.interruption) match.interruption.resumesPlay = false;
    match.phase = "paused";
    releaseKeys(match, seat);
  },
  resume: unpause,
  ready(match, seat) {
    if (!isUnderway(match)) seat.ready = true;
  },
};

/** A command that is not the sender's to give, or not now, does nothing. `choice` is unchecked. */
export function handleCommand(match: Match, session: string, command: Command, now: number, choice?: unknown): void {
  const seat = seatOf(match, session);
  if (command === "sit") askForSeat(match, session, now);
  else if (seat) FROM_A_SEAT[command](match, seat, now, choice);
}
