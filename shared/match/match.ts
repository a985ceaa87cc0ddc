import type { CloseReason } from "../protocol/refusal.ts";
import type { Strength } from "../protocol/request.ts";
import { isUpNext, MAX_PLAYERS, type Race } from "../protocol/request.ts";
import type { Ranks, Result } from "../protocol/scores.ts";
import { sideOf } from "../protocol/sides.ts";
import type { Access, Phase, Presence, ReplayStatus } from "../protocol/state.ts";
import { type Random, seeded } from "../random.ts";
import type { Game, GameSettings, LobbyRules, PlayerRecord, Snapshot, Standing } from "./game.ts";

export interface MatchSettings extends GameSettings {
  game: string;
  capacity: number;
  access: Access;
  /** For the daily challenge, the UTC day that decides its mazes. */
  day?: string;
  /** For a race against a replay's ghost, in its mazes. It is not ranked. */
  race?: Race;
}

export const LIMITS = {
  joinWindowMs: 60_000,
  /** During play, a connection that is silent for this long counts as dropped. */
  silenceMs: 1300,
  /** In any phase, how often sockets are checked for a peer that has vanished. */
  heartbeatMs: 2500,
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
  seats: MAX_PLAYERS,
  blockedInitials: [] as readonly string[],
  /** Quick chat allows so many phrases in so long. */
  phrases: 3,
  phrasesMs: 6000,
};
export type Limits = typeof LIMITS;

const HOUR_MS = 3_600_000;

/** How long a stored game is kept. */
export const keptMs = ({ access, capacity }: Pick<MatchSettings, "access" | "capacity">): number =>
  access === "dropIn" ? HOUR_MS : capacity === 1 ? 7 * 24 * HOUR_MS : 12 * HOUR_MS;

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
  isRenamed?: boolean;
  /** The initials that were given for its result are blocked. */
  isNameRefused?: boolean;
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
  colour: number;
  presence: Presence;
  /** Whether its page is out of sight. */
  isHidden: boolean;
  hasWon: boolean;
  /** By the host. */
  isRemoved: boolean;
  /** Its last phrase of quick chat, a count that is 0 only before the first, and when the last few were said. */
  chat: { phrase: number; count: number; times: number[] };
  ready: boolean;
  participation: Participation;
  /** Its state is made when it first plays in a round. */
  bot?: { strength: Strength; state?: unknown };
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

/** Someone who has had a seat in this room. A bot has no device. */
export interface Guest extends Pick<Seat, "device" | "initials" | "name" | "colour"> {
  wins: number;
}

/** Everything about a room but its sockets. Apart from its games it is plain data. Times are on the caller's clock, in ms. */
export interface Match {
  games: Record<string, Game>;
  game: Game;
  settings: MatchSettings;
  /** What the host has chosen to follow the round whose results are showing. */
  next?: MatchSettings;
  limits: Limits;
  phase: Phase;
  round: number;
  /** When the waiting, or a drop-in game's interval, ends. */
  deadline: number;
  /** After a restart, the wait for the players to come back. */
  interruption?: { until: number; resumesPlay: boolean };
  host: number;
  hasHadPlayers: boolean;
  /** In the order in which they were given their IDs. */
  seats: Seat[];
  spectators: Identity[];
  /** The tally of wins. A locked room still lets these in. */
  guests: Guest[];
  isLocked: boolean;
  /** Set by the room while the server has no time for another game, which then starts as soon as it has. */
  isHeldBack?: boolean;

  /** The name of the player whom the host has just removed. */
  removed: string;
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
  advancedAt: number;
  random: Random;
  /** What this round's world was created from. */
  seed: number;
  world?: Snapshot;
  /** This round's, which the room names and stores. */
  replay?: { id: string; status: ReplayStatus };
}

export function createMatch(
  games: Record<string, Game>,
  settings: MatchSettings,
  limits: Limits,
  seed: number,
  now: number,
  key = "local",
): Match {
  const game = games[settings.game] as Game;
  const { maxSeats = MAX_PLAYERS, needsReady, needsRival } = game.setup.lobby(settings);
  const capacity = Math.max(settings.capacity, needsRival ? 2 : 1);
  return {
    games,
    game,
    settings: { ...settings, capacity: Math.min(capacity, maxSeats, limits.seats) },
    limits,
    phase: "waiting",
    round: 0,
    deadline: needsReady ? NEVER : now + limits.joinWindowMs,
    host: 0,
    hasHadPlayers: false,
    seats: [],
    spectators: [],
    guests: [],
    isLocked: false,

    removed: "",
    departed: [],
    banned: [],
    toDisconnect: [],
    results: [],
    key,
    participations: 0,
    maxPlayers: 0,
    lastActiveAt: now,
    openedAt: now,
    advancedAt: now,
    random: seeded(seed),
    seed,
  };
}

export const isDropIn = (match: Match): boolean => match.settings.access === "dropIn";

/** The settings of the round under way, or else of the next. */
export const comingSettings = (match: Match): MatchSettings => match.next ?? match.settings;

export function lobbyOf(match: Match): LobbyRules {
  const settings = comingSettings(match);
  return (match.games[settings.game] as Game).setup.lobby(settings);
}

export const isContest = ({ game, settings }: Match): boolean => game.setup.modes[settings.mode]?.isContest === true;

export function hasSides(match: Match, { game, mode } = comingSettings(match)): boolean {
  return match.games[game]?.setup.modes[mode]?.sides !== undefined;
}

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
export const freeSeats = (match: Match): number => comingSettings(match).capacity - people(match).length;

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

/** A seat's colour, unless it has its side's. */
export const colourOf = (match: Match, seat: Seat): number =>
  hasSides(match, match.settings) && !isUpNext(seat) ? MAX_PLAYERS + sideOf(seat.id) : seat.colour;
