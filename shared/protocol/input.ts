import { type Direction, NONE } from "../grid/heading.ts";

/** What the keys are doing. */
export interface Controls {
  move: Direction;
  fire: Direction;
  /** In a game that has running. */
  run?: boolean;
}

/** All that a player, person or bot, ever tells a game: from this tick on, these keys are held. */
export interface Input extends Controls {
  tick: number;
  /** How many ticks behind `tick` the sender's screen showed the other players. */
  lagTicks: number;
}

export const IDLE: Controls = { move: NONE, fire: NONE };

/** The most ticks that the server rewinds, for a late input or for lag compensation. */
export const REWIND_TICKS = 8;

/** Held keys are released unless repeated within this time, so a player whose connection stalls stops walking. */
export const HOLD_TICKS = 25;

/** No honest client is this far ahead. Such an input is applied at once, so that it cannot block the queue. */
const FARTHEST_AHEAD_TICKS = 50;

/** An early input waits for its tick, so that the server's step matches the client's prediction. */
export const isDue = (input: Input, tick: number): boolean =>
  input.tick <= tick || input.tick > tick + FARTHEST_AHEAD_TICKS;
