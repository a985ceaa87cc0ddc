import type { CloseReason } from "../protocol/refusal.ts";
import type { Strength } from "../protocol/request.ts";
import type { Ranks, Result } from "../protocol/scores.ts";
import type { Access, Phase, Presence } from "../protocol/state.ts";
import { type Random, seeded } from "../random.ts";
import type { Game, GameSettings, LobbyRules, PlayerRecord, Snapshot, Standing } from "./game.ts";

export interface MatchSettings extends GameSettings {
  game: string;
  capacity: number;
  access: Access;
  /** For the daily challenge, the UTC day that decides its mazes. */
  day?: string;
}

export const LIMITS = {
  joinWindowMs: 60_000,
  /** During play, a connection that is silent for this long counts as dropped. */
  silenceMs: 1300,
  /** How long a seat waits for a dropped connection. */
  heldSeatMs: 60_000,
  /** How long a solo game's room stays open without its player. */
  heldSoloMs: 600_000,
  /** How long a seat waits after a restart, and a client for the server. */
  restartMs: 120_000,
  /** In a public game, how long a player may touch no key before giving up the seat. */
  idleMs: 120_000,
  /** How long a drop-in game shows its results before the next round. */
  intervalMs: 10_000,
  /** How long a room may stay paused, or on its results. */
  abandonedMs: 1_800_000,
  spectators: 100,
};
export type Limits = typeof LIMITS;

export const NEVER = Number.MAX_SAFE_INTEGER;

export interface Identity {
  /** Identifies the connection. It is public. */
  session: string;
  /** The tab's secret, which claims its seat. */
  token: string;
  /** The browser's secret, which outlives a closed tab. */
  device: string;
  initials: string;
}

/** One person's part in one round, which earns one result. */
export interface Participation {
  key: string;
  /** The tick at which it began. */
  since: number;
  /** The last level on which a life was given back. */
  refundedLevel?: number;
  /** Known once its result is saved. */
  ranks?: Ranks;
}

/** What a player who is no longer in the world has done in this round. */
export interface Progress {
  key: string;
  seconds: number;
  refundedLevel?: number;
  record: PlayerRecord;
}

export interface Seat extends Identity {
  id: number;
  /** The initials, changed if another seat has the same. */
  name: string;
  presence: Presence;
  ready: boolean;
  participation: Participation;
  bot?: { strength: Strength; state: unknown };
  /** The tick at which the last message came from its connection. */
  heardAt?: number;
  silentMs: number;
  /** When a player who is away loses the seat. */
  heldUntil: number;
  /** When the player last pressed a key, or was last unable to play. */
  activeAt: number;
  /** The tick after which held keys lapse, unless they are repeated. */
  keysLapseAt: number;
}

export interface Spectator extends Identity {
  wantsSeat: boolean;
}

/** Everything about a room but its sockets. Apart from `game` it is plain data. Times are on the caller's clock, in ms. */
export interface Match {
  game: Game;
  settings: MatchSettings;
  limits: Limits;
  phase: Phase;
  round: number;
  /** When the waiting, or a drop-in game's interval, ends. */
  deadline: number;
  /** After a restart, the wait for the players to come back. */
  interruption?: { until: number; resumesPlay: boolean };
  host: number;
  hasHadPlayers: boolean;
  seats: Seat[];
  spectators: Spectator[];
  /** What those who left this round had, should they come back. */
  departed: (Progress & { device: string })[];
  /** The devices of players whom the host removed. */
  banned: string[];
  /** Connections that the room has yet to close. */
  toDisconnect: { session: string; reason: CloseReason }[];
  /** Scores that the room has yet to save. */
  results: Omit<Result, "endedAt">[];
  /** The prefix of its results' keys. It is new each time the match is loaded, so a rolled-back count repeats no key. */
  key: string;
  participations: number;
  /** The most seats that were taken at once in this round. */
  maxPlayers: number;
  /** When it was last being played, or counting down to it. */
  lastActiveAt: number;
  openedAt: number;
  random: Random;
  /** What this round's world was created from. */
  seed: number;
  world?: Snapshot;
}

export function createMatch(
  game: Game,
  settings: MatchSettings,
  limits: Limits,
  seed: number,
  now: number,
  key = "local",
): Match {
  const { maxSeats = settings.capacity, needsReady } = game.setup.lobby(settings);
  return {
    game,
    settings: { ...settings, capacity: Math.min(settings.capacity, maxSeats) },
    limits,
    phase: "waiting",
    round: 0,
    deadline: needsReady ? NEVER : now + limits.joinWindowMs,
    host: 0,
    hasHadPlayers: false,
    seats: [],
    spectators: [],
    departed: [],
    banned: [],
    toDisconnect: [],
    results: [],
    key,
    participations: 0,
    maxPlayers: 0,
    lastActiveAt: now,
    openedAt: now,
    random: seeded(seed),
    seed,
  };
}

export const isDropIn = (match: Match): boolean => match.settings.access === "dropIn";

export const lobbyOf = (match: Match): LobbyRules => match.game.setup.lobby(match.settings);

export const isSolo = (match: Match): boolean => match.settings.capacity === 1;

export const isOpen = (match: Match): boolean => isDropIn(match) || lobbyOf(match).isOpen === true;

export const isBot = (seat: Seat): boolean => seat.bot !== undefined;

export const takenSeats = (match: Match): Seat[] => match.seats.filter((seat) => seat.presence !== "left");

/** Those who hold a seat and are not bots, whether connected or away. */
export const people = (match: Match): Seat[] => takenSeats(match).filter((seat) => !isBot(seat));

export const seatOf = (match: Match, session: string): Seat | undefined =>
  match.seats.find((seat) => seat.session === session && seat.presence !== "left");

export const standingAt = (match: Match, { id }: Seat): Standing | undefined =>
  match.world && match.game.standings(match.world).find(({ seat }) => seat === id);

export const isHost = (match: Match, seat: Seat): boolean => match.host === seat.id && !isDropIn(match);

/** Seats that a person could have, now or next round. A bot gives up its own. */
export const freeSeats = (match: Match): number =>
  match.settings.capacity - people(match).length - match.spectators.filter(({ wantsSeat }) => wantsSeat).length;

export const isUnderway = (match: Match): boolean => match.phase === "playing" || match.phase === "paused";

/** After a restart, play resumes only once the countdown has run. */
export function unpause(match: Match): void {
  if (match.phase !== "paused") return;
  if (match.interruption) match.interruption.resumesPlay = true;
  else match.phase = "playing";
}

export const newParticipation = (match: Match, since: number): Participation => ({
  key: `${match.key}-${++match.participations}`,
  since,
});
