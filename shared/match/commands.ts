import type { Command } from "../protocol/request.ts";
import { type Match, type Seat, seatOf, takenSeats } from "./match.ts";
import { releaseKeys, startRound } from "./phases.ts";

const EXTENSION_MS = 60_000;
const LONGEST_WAIT_MS = 600_000;

const hostsTheWait = (match: Match, seat: Seat): boolean => match.phase === "waiting" && match.host === seat.id;

const OBEY: Record<Command, (match: Match, seat: Seat, now: number) => void> = {
  start(match, seat) {
    if (hostsTheWait(match, seat)) startRound(match);
  },
  extend(match, seat, now) {
    if (hostsTheWait(match, seat)) match.deadline = Math.min(match.deadline + EXTENSION_MS, now + LONGEST_WAIT_MS);
  },
  pause(match, seat) {
    if (match.phase !== "playing" || takenSeats(match).length > 1) return;
    match.phase = "paused";
    releaseKeys(match, seat);
  },
  resume(match) {
    if (match.phase === "paused") match.phase = "playing";
  },
  ready(match, seat) {
    if (match.phase === "results") seat.ready = true;
  },
};

/** A command that is not the sender's to give, or not now, does nothing. */
export function obey(match: Match, session: string, command: Command, now: number): void {
  const seat = seatOf(match, session);
  if (seat) OBEY[command](match, seat, now);
}
