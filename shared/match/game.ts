import type { GameEvent } from "../protocol/event.ts";
import type { Controls, Input } from "../protocol/input.ts";
import type { Strength } from "../protocol/request.ts";
import type { ScoreEntry } from "../protocol/scores.ts";
import type { MatchState, Mode } from "../protocol/state.ts";

/** What the host chose for the game itself. */
export interface Rules {
  mode: Mode;
  level: number;
  /** The game's own choices, by the names in its `options`. */
  options?: Record<string, number>;
}

/** A choice of a whole number. */
export interface Option {
  least: number;
  most: number;
  usual: number;
}

/** How a game gathers its players. */
export interface Format {
  mostSeats?: number;
  /** Bots make the players up to this many. */
  company?: number;
  /** Players may come and go while it runs. */
  isOpen?: boolean;
  /** It starts once it is full and everyone has said ready, and never by the clock. */
  needsReady?: boolean;
}

/** What anyone may know of a game at one tick. */
export interface View {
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
  tallies: Record<string, number>;
}

/** One player's keys as far as the server has taken them, and those still on their way. */
export interface Intent {
  seat: number;
  taken: Input;
  pending: readonly Input[];
}

export interface Forecast<V extends View> {
  view: V;
  /** What is expected to happen on the way. */
  events: GameEvent[];
}

/** All that a room and a client need from a game. A world is plain data: its view plus the server's secrets. */
export interface Game<V extends View = View, World extends V = V, State extends MatchState = MatchState> {
  readonly name: string;
  readonly tickRate: number;
  readonly State: new () => State;
  readonly bot: Bot<V>;
  readonly options: Record<string, Option>;
  /** The rules of its public game, which anyone can drop into. */
  readonly publicRules: Rules;
  /** Its high-score tables. */
  readonly tables: readonly string[];

  format(rules: Rules): Format;
  tableFor(rules: Rules, players: number): string;
  /** Tables rank by `earned`, highest first. A game that packs another order into it says here what it stands for. */
  unpackScore?(earned: number): Partial<ScoreEntry>;

  create(rules: Rules, seats: readonly number[], seed: number): World;
  apply(world: World, seat: number, input: Input): void;
  advance(world: World): GameEvent[];
  /** Adds a player to a running game. `record` is what `retire` returned when the same person left it. */
  enter(world: World, seat: number, record?: unknown): void;
  retire(world: World, seat: number): unknown;
  setAway(world: World, seat: number, isAway: boolean): void;
  isOver(world: World): boolean;
  standings(view: V): Standing[];

  /** Whether ticks may be played and sent in pairs, because nobody is aiming at anybody. */
  isRelaxed?(world: World): boolean;
  publish(world: World, state: State): void;
  /** `previous` lends what need not be sent again: the maze, and where players have just been. */
  read(state: State, previous?: V): V;
  /** Plays one player's own keys forward to `tick`, leaving `view` as it was. */
  foresee(view: V, intent: Intent, tick: number): Forecast<V>;
}

/** Plays a seat with the keys that a person has. A mind is plain data, so it is saved and restored with its match. */
export interface Bot<V extends View = View, Mind = unknown> {
  wake(strength: Strength, seed: number): Mind;
  /** The keys to hold for the tick after the view's. It changes the mind and never the view. */
  think(view: V, seat: number, mind: Mind): Controls;
}
