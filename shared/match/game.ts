import type { GameEvent } from "../protocol/event.ts";
import type { Controls, Input } from "../protocol/input.ts";
import type { Strength } from "../protocol/request.ts";
import type { ScoreEntry } from "../protocol/scores.ts";
import type { MatchState, Mode } from "../protocol/state.ts";

/** What the host chose for the game itself. */
export interface GameSettings {
  mode: Mode;
  level: number;
  /** The game's own choices, by the names in its `options`. */
  options?: Record<string, number>;
}

/** A choice of a whole number. */
export interface OptionRange {
  min: number;
  max: number;
  usual: number;
}

/** How a game gathers its players. */
export interface LobbyRules {
  maxSeats?: number;
  /** Bots make the players up to this many. */
  minPlayers?: number;
  /** Players may come and go while it runs. */
  isOpen?: boolean;
  /** It starts once it is full and everyone has said ready, and never by the clock. */
  needsReady?: boolean;
}

/** What anyone may know of a game at one tick. */
export interface Snapshot {
  tick: number;
  level: number;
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
}

/** One player's keys as far as the server has taken them, and those still on their way. */
export interface LocalInputs {
  seat: number;
  acknowledged: Input;
  pending: readonly Input[];
}

export interface Prediction<V extends Snapshot> {
  predicted: V;
  /** What is expected to happen on the way. */
  events: GameEvent[];
}

/** All that a room and a client need from a game. A world is plain data: its view plus the server's secrets. */
export interface Game<V extends Snapshot = Snapshot, World extends V = V, State extends MatchState = MatchState> {
  readonly name: string;
  readonly tickRate: number;
  readonly State: new () => State;
  readonly bot: Bot<V>;
  readonly options: Record<string, OptionRange>;
  /** The rules of its public game, which anyone can drop into. */
  readonly publicSettings: GameSettings;
  /** Its high-score tables. */
  readonly tables: readonly string[];

  lobby(rules: GameSettings): LobbyRules;
  tableFor(rules: GameSettings, players: number): string;
  /** Tables rank by `earned`, highest first. A game that packs another order into it says here what it stands for. */
  unpackScore?(earned: number): Partial<ScoreEntry>;

  create(rules: GameSettings, seats: readonly number[], seed: number): World;
  applyInput(world: World, seat: number, input: Input): void;
  step(world: World): GameEvent[];
  /** Adds a player to a running game. `record` is what `retire` returned when the same person left it. */
  addPlayer(world: World, seat: number, record?: unknown): void;
  removePlayer(world: World, seat: number): unknown;
  setAway(world: World, seat: number, isAway: boolean): void;
  isOver(world: World): boolean;
  standings(view: V): Standing[];

  /** Whether ticks may be played and sent in pairs, because nobody is aiming at anybody. */
  canBatchTicks?(world: World): boolean;
  publish(world: World, state: State): void;
  /** `previous` lends what need not be sent again: the maze, and where players have just been. */
  read(state: State, previous?: V): V;
  /** Plays one player's own keys forward to `tick`, leaving `view` as it was. */
  predict(view: V, inputs: LocalInputs, tick: number): Prediction<V>;
}

/** Plays a seat with the keys that a person has. A mind is plain data, so it is saved and restored with its match. */
export interface Bot<V extends Snapshot = Snapshot, BotState = unknown> {
  create(strength: Strength, seed: number): BotState;
  /** The keys to hold for the tick after the view's. It changes the mind and never the view. */
  think(view: V, seat: number, state: BotState): Controls;
}
