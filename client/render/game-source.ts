import type { GameName } from "../../shared/games/index.ts";
import type { Game } from "../../shared/match/game.ts";
import type { SeatState } from "../../shared/protocol/state.ts";
import type { RenderFrame } from "./client-game.ts";

export type SeatInfo = Pick<SeatState, "id" | "name" | "bot" | "presence">;

/** A game that can be looked at: one on a server, or the demo. */
export interface GameSource {
  readonly gameName: GameName;
  readonly game: Game;
  readonly seats: readonly SeatInfo[];
  frame(): RenderFrame | undefined;
}

export const nameOf = ({ seats }: GameSource, seat: number): string =>
  seats.find(({ id }) => id === seat)?.name ?? "??";

/** What sets a seat apart, in a word. */
export const seatLabel = ({ bot, presence }: SeatInfo): string => (presence !== "here" ? presence : bot ? "bot" : "");
