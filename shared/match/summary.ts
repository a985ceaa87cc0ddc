import type { Strength } from "../protocol/request.ts";
import { isUpNext } from "../protocol/request.ts";
import {
  comingSettings,
  type Guest,
  isSolo,
  isUnderway,
  type Match,
  type MatchSettings,
  NEVER,
  type Progress,
  type Seat,
  takenSeats,
} from "./match.ts";
import { applyProgress, newSeat, progressOf } from "./seats.ts";

/**
 * Enough of a match to go on from the start of its level or round, whatever has become of the rules.
 * It is stored as JSON and every later release must read it: add fields as optional, and change none.
 */
export interface Summary {
  version: 1;
  settings: MatchSettings;
  host: number;
  banned: string[];
  guests?: Guest[];
  isLocked?: boolean;
  seats: SeatSummary[];
  /** A solo game that is on its end screen, and has nothing to go on to. */
  isFinished: boolean;
  /** Missing outside a round. */
  round?: {
    number: number;
    seed: number;
    level: number;
    isPaused: boolean;
    maxPlayers: number;
    departed: Match["departed"];
    replay?: string;
  };
}

export interface SeatSummary extends Pick<Seat, "id" | "name" | "initials" | "token" | "device"> {
  colour?: number;
  bot?: Strength;
  progress?: Progress;
}

export function summarize(match: Match): Summary {
  const { game, host, banned, guests, isLocked, seed, maxPlayers, departed } = match;
  const world = isUnderway(match) ? match.world : undefined;
  const seats = takenSeats(match).map((seat) => {
    const { id, name, colour, initials, token, device, bot } = seat;
    const progress = world && !isUpNext(seat) ? progressOf(match, world, seat) : undefined;
    return { id, name, colour, initials, token, device, bot: bot?.strength, progress };
  });
  const isPaused = match.phase === "paused" && !match.interruption?.resumesPlay;
  const level = world && (game.rules.resumeLevel?.(world) ?? world.level);
  const round = level
    ? { number: match.round, seed, level, isPaused, maxPlayers, departed, replay: match.replay?.id }
    : undefined;
  return {
    version: 1,
    settings: comingSettings(match),
    host,
    banned,
    guests,
    isLocked,
    seats,
    isFinished: isSolo(match) && match.phase === "results",
    round,
  };
}

/** Fills a new match, which was created from the summary's settings. */
export function applySummary(match: Match, summary: Summary, now: number): void {
  const { settings, host, banned, guests = [], isLocked = false, seats, round } = summary;
  Object.assign(match, { settings, host, banned, guests, isLocked, hasHadPlayers: seats.length > 0 });
  if (round) {
    const { number, seed, level, isPaused, maxPlayers, departed } = round;
    const world = match.game.rules.create(
      match.settings,
      seats.filter((seat) => !isUpNext(seat)).map(({ id }) => id),
      seed,
      level,
    );
    const phase = isPaused ? "paused" : "playing";
    Object.assign(match, { world, phase, round: number, seed, maxPlayers, departed, deadline: NEVER });
    if (round.replay) match.replay = { id: round.replay, status: "recording" };
  }
  for (const { id, name, colour = id, bot, progress, ...identity } of seats) {
    const seat = {
      ...newSeat(match, id, { ...identity, session: "" }, now),
      name,
      colour,
      bot: bot && { strength: bot },
    };
    match.seats.push(seat);
    if (match.world && progress) applyProgress(match, match.world, seat, progress);
  }
}
