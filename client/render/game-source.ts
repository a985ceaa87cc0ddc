import type { GameName } from "../../shared/games/index.ts";
import type { Game, Snapshot } from "../../shared/match/game.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";
import type { SeatState } from "../../shared/protocol/state.ts";
import { Colour } from "../screen/palette.ts";

export type SeatInfo = Pick<SeatState, "id" | "name" | "colour" | "bot" | "presence" | "secondsHeld" | "hasWon">;

/** A game that can be shown: one on a server, or the demo. */
export interface GameSource {
  readonly gameName: GameName;
  readonly game: Game;
  readonly seats: readonly SeatInfo[];
  /** Advances a source that runs in this process. */
  update?(now: number): void;
  /** Undefined before the first round. */
  frame(): RenderFrame | undefined;
}

export const nameOf = ({ seats }: GameSource, seat: number): string =>
  seats.find(({ id }) => id === seat)?.name ?? "??";

export const SIDE_COLOURS = [Colour.brightRed, Colour.brightCyan] as const;

/** So that sides differ by more than colour. */
export const SIDE_GLYPHS = ["♦", "♣"] as const;

/** Each is bright enough for black letters. */
const SEAT_COLOURS = [
  Colour.brightGreen,
  Colour.brightMagenta,
  Colour.brightCyan,
  Colour.yellow,
  Colour.brown,
  Colour.cyan,
  Colour.green,
  Colour.grey,
  ...SIDE_COLOURS,
];

export const seatColour = ({ colour }: Pick<SeatInfo, "colour">): Colour => SEAT_COLOURS[colour] ?? Colour.grey;

/** Initials, as they look everywhere. */
export const nameTag = (seat: Pick<SeatInfo, "name" | "colour">) => ({
  text: seat.name,
  fg: Colour.black,
  bg: seatColour(seat),
});

/** "away", "left", "bot", or nothing. */
export const seatLabel = ({ bot, presence }: SeatInfo): string => (presence !== "here" ? presence : bot ? "bot" : "");

export interface RecentEvent extends GameEvent {
  /** When it was first shown, in milliseconds. */
  at: number;
}

const RECENT_MS = 1000;

export const stillRecent = (events: readonly RecentEvent[], now: number): RecentEvent[] =>
  events.filter((event) => now - event.at < RECENT_MS);

/** Everything that one frame of a game is drawn from. */
export interface RenderFrame<S extends Snapshot = Snapshot> {
  /** The latest state from the server. */
  snapshot: S;
  /** The snapshot, run forward with the viewer's own inputs. For a spectator it is the snapshot itself. */
  predicted: S;
  /** The fractional tick at which others are shown, a little before the snapshot's. */
  interpolatedTick: number;
  /** The fractional tick at which the viewer's own player is shown. */
  predictedTick: number;
  /** The viewer's own seat. */
  seat?: number;
  now: number;
  events: readonly RecentEvent[];
}
