import { GAMES, type GameName } from "../games.ts";
import type { Phase, Presence } from "../protocol/state.ts";
import { type Random, seeded } from "../random.ts";
import type { Game, Rules, View } from "./game.ts";

export interface Settings extends Rules {
  game: GameName;
  capacity: number;
}

/** How long a match waits for people, in milliseconds. */
export interface Patience {
  joinWindow: number;
}

export const PATIENCE: Patience = { joinWindow: 60_000 };

export interface Visitor {
  /** Names the connection, and is public. */
  session: string;
  /** Names the person, and is secret. */
  token: string;
  initials: string;
}

export interface Seat extends Visitor {
  id: number;
  presence: Presence;
  ready: boolean;
  /** The tick after which held keys lapse, unless they are repeated. */
  keysLapseAt: number;
}

/** Everything about a room but its sockets, as plain data. Times are milliseconds on the caller's clock. */
export interface Match {
  settings: Settings;
  patience: Patience;
  phase: Phase;
  round: number;
  /** When the waiting ends. */
  deadline: number;
  host: number;
  seats: Seat[];
  spectators: Visitor[];
  random: Random;
  world?: View;
}

export function createMatch(settings: Settings, patience: Patience, seed: number, now: number): Match {
  return {
    settings,
    patience,
    phase: "waiting",
    round: 0,
    deadline: now + patience.joinWindow,
    host: 0,
    seats: [],
    spectators: [],
    random: seeded(seed),
  };
}

export const gameOf = (match: Match): Game => GAMES[match.settings.game];

export const takenSeats = (match: Match): Seat[] => match.seats.filter((seat) => seat.presence !== "left");

export const seatOf = (match: Match, session: string): Seat | undefined =>
  match.seats.find((seat) => seat.session === session && seat.presence === "here");
