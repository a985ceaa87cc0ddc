// What a game gives the rest of the program. Each part is named for the code that reads it.
import type { Controls, Input } from "../protocol/input.ts";
import { isDue } from "../protocol/input.ts";
import type { GameEvent } from "../protocol/packing.ts";
import type { Strength } from "../protocol/request.ts";
import type { ScoreEntry } from "../protocol/scores.ts";
import type { WorldState } from "../protocol/state.ts";
import type { Recording } from "../replay/recording.ts";

export interface Game<S extends Snapshot = Snapshot, World extends S = S, State extends WorldState = WorldState> {
  readonly name: string;
  readonly tickRate: number;
  readonly setup: Setup;
  readonly rules: Rules<World>;
  readonly wire: Wire<S, World, State>;
  readonly recording: Recording<S>;
  readonly highScores: HighScores;
  readonly bot: Bot<S>;
  standings(snapshot: S): Standing[];
  /** Runs one player's inputs forward to `tick`, on a copy of the snapshot. */
  predict(snapshot: S, inputs: LocalInputs, tick: number): Prediction<S>;
  /** For a game in which an event's kind and seat are not enough to tell whether it is the one that was predicted. */
  isSameEvent?(predicted: GameEvent, actual: GameEvent): boolean;
}

/** The public state of a game at one tick. A world is a snapshot plus what only the server knows. Both are plain data. */
export interface Snapshot {
  tick: number;
  level: number;
}

/** What the host chose for the game itself. */
export interface GameSettings {
  /** A key of the game's `modes`. */
  mode: string;
  level: number;
  /** By the names in the game's `options`. */
  options?: Record<string, number>;
}

export interface Mode {
  name: string;
  description: string;
  /** It replaces the game's own. */
  aim?: string;
  /** What a newcomer must be told besides the game's aim. */
  briefing?: string;
  /** Whether players compete, so that the best score wins a round that the game itself does not decide. */
  isContest: boolean;
  hasLevels?: boolean;
  /** The names of its two sides, if it has them. */
  sides?: readonly [string, string];
}

/** What a host may choose, and how the game then gathers its players. */
export interface Setup {
  /** The first is the default. */
  readonly modes: Record<string, Mode>;
  readonly options: Record<string, { min: number; max: number; default: number }>;

  /** The settings of its Quick Play game. */
  readonly publicSettings: GameSettings;
  /** Further modes that have a public game. */
  readonly publicModes?: readonly string[];
  lobby(settings: GameSettings): LobbyRules;
  /** Options that suit a number of players, where the defaults would not. */
  suggest?(players: number): Record<string, number>;
}

export interface LobbyRules {
  /** Any further people in the room take turns. */
  maxSeats?: number;
  /** Bots fill the game up to this many players. */
  minPlayers?: number;
  /** The same for a public game. */
  publicPlayers?: number;
  /** Nobody can play it alone: it has at least two seats, and a bot takes over from a player who leaves. */
  needsRival?: boolean;
  /** Players may join while it runs. */
  isOpen?: boolean;
  /** It starts once it is full and everyone is ready, and never on a timer. */
  needsReady?: boolean;
}

/** How a match runs a world. */
export interface Rules<World> {
  /** With `level`, the round starts there, as if it had been played up to it. */
  create(settings: GameSettings, seats: readonly number[], seed: number, level?: number): World;
  applyInput(world: World, seat: number, input: Input): void;
  step(world: World): GameEvent[];
  addPlayer(world: World, seat: number): void;
  removePlayer(world: World, seat: number): void;
  recordOf(world: World, seat: number): PlayerRecord;
  /** Gives a player who has just been added what an earlier `recordOf` returned, perhaps in an earlier release. */
  applyRecord(world: World, seat: number, record: PlayerRecord): void;
  /** Tells a bot in a public game to stay with the people and leave them the best of the game. */
  makeEscort?(world: World, seat: number): void;
  /** The level to go on from if this world is lost, where that is not its own. */
  resumeLevel?(world: World): number;
  /** In a game that has lives. */
  readonly refunds?: Refunds<World>;
  setAway(world: World, seat: number, isAway: boolean): void;
  isOver(world: World): boolean;
  /** Whether ticks may run and be sent in pairs, which is safe while no player aims at another. */
  canBatchTicks?(world: World): boolean;
}

/** A player's score, lives and the like. Saved games hold these, so a name must never change its meaning. */
export type PlayerRecord = Partial<Record<string, number>>;

/** Giving back a life that was lost to a dead connection. */
export interface Refunds<World> {
  isAllowed(world: World): boolean;
  /** The tick of the seat's last death, or -1. */
  diedAt(world: World, seat: number): number;
  giveBackLife(world: World, seat: number): void;
}

/** How a world becomes schema state, and that state a snapshot. */
export interface Wire<S, World, State> {
  readonly State: new () => State;
  publish(world: World, state: State): void;
  /** `previous` supplies what is not sent again: the maze, and where players have just been. */
  read(state: State, tick: number, previous?: S): S;
}

export interface HighScores {
  readonly tables: readonly string[];
  /** Whether wins come first, ordered by time. */
  readonly ranksWins: boolean;
  /** Whether each table is kept twice: for lone players, and for groups. */
  readonly ranksGroupsApart?: boolean;
  tableFor(settings: GameSettings, players: number): string;
  /** Tables sort by `earned`, highest first. A game that packs more than points into it unpacks it here. */
  unpackScore?(earned: number): Partial<ScoreEntry>;
}

/** Plays a seat with the same keys as a person. Its state is plain data, so it is saved with the match. */
export interface Bot<S extends Snapshot = Snapshot, State = unknown> {
  create(strength: Strength, seed: number): State;
  /** The keys to hold for the next tick. It may change `state`, but never the snapshot. */
  think(snapshot: S, seat: number, state: State): Controls;
}

export interface Standing {
  seat: number;
  score: number;
  /** The part of the score that counts in the high scores. */
  earned: number;
  /** In a game that has them. */
  lives?: number;
  /** True while the player can only watch. */
  out: boolean;
  /** In a game that can be won. */
  hasWon?: boolean;
  /** Further columns of the results, by heading. */
  stats: Record<string, number>;
  /** By seat, how often this player has shot each other one. */
  victims?: readonly number[];
}

export interface LocalInputs {
  seat: number;
  /** The last input that the server has applied. */
  acknowledged: Input;
  /** Those sent since, oldest first. */
  pending: readonly Input[];
}

export interface Prediction<S extends Snapshot> {
  predicted: S;
  /** What is expected to happen on the way. */
  events: GameEvent[];
}

/** Steps `predicted` up to `tick`, applying each pending input at the tick when the server will. */
export function replayInputs<S extends Snapshot>(
  predicted: S,
  { pending }: LocalInputs,
  tick: number,
  applyInput: (input: Input) => void,
  step: (events: GameEvent[]) => void,
): Prediction<S> {
  const waiting = [...pending];
  const events: GameEvent[] = [];
  while (predicted.tick < tick) {
    while (waiting[0] && isDue(waiting[0], predicted.tick + 1)) applyInput(waiting.shift() as Input);
    step(events);
  }
  return { predicted, events };
}
