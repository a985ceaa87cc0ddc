/** Who a score is compared with. Each game names its own tables. */
export type Table = string;

/** Games that began on a later level are ranked apart. */
export const STARTS = ["first", "later"] as const;
export type Start = (typeof STARTS)[number];

/** Some games rank those who played alone apart from those who had company, be it only bots. */
export const PARTIES = ["solo", "group"] as const;
export type Party = (typeof PARTIES)[number];

/** In UTC, and a week begins on Monday. */
export const PERIODS = ["today", "week", "all"] as const;
export type Period = (typeof PERIODS)[number];

/** One person's part in one game. */
export interface Result {
  /** Unique to that player and game. If they leave and return, their later result replaces this one. */
  key: string;
  game: string;
  table: Table;
  /** For the daily challenge, the UTC day whose maze it was, such as 2027-01-02. */
  day?: string;
  /** In the daily challenge, whose table holds each device's best. */
  device?: string;
  /** The ID of its round's replay, which may be gone. */
  replay?: string;
  mode: string;
  initials: string;
  score: number;
  level: number;
  startLevel: number;
  /** Bots included. */
  players: number;
  /** Time played, which only grows. It decides which of two results under one key is the later. */
  seconds: number;
  /** Milliseconds since 1970. */
  endedAt: number;
  /** Recorded during play. It stays so only if the game never reaches an end. */
  isUnfinished?: boolean;
}

/** A saved result's place on its table, from 1. */
export type Ranks = Record<Period, number>;

export interface ScoreEntry
  extends Pick<
    Result,
    "initials" | "score" | "level" | "startLevel" | "mode" | "players" | "seconds" | "isUnfinished"
  > {
  /** What an operator names in order to remove it. */
  id: number;
  rank: number;
  /** In a game whose tables put wins first, unless it is unfinished. */
  hasWon?: boolean;
  /** The ID of its replay, if that is still stored. */
  replay?: string;
  /** ISO 8601. */
  date: string;
}

/** The query of `GET /api/scores`. Pages count from 1. */
export interface TableQuery<Game = string> {
  game: Game;
  table: Table;
  start: Start;
  party: Party;
  period: Period;
  page: number;
  limit: number;
}

/** Its answer. */
export interface ScorePage {
  scores: ScoreEntry[];
  page: number;
  hasMore: boolean;
}
