import type { GameName } from "../../shared/games/index.ts";
import type { Game } from "../../shared/match/game.ts";
import type { SeatState } from "../../shared/protocol/state.ts";
import type { Moment } from "./client-game.ts";

export type Contestant = Pick<SeatState, "id" | "name" | "bot" | "presence">;

/** A game that can be looked at: one on a server, or the demo. */
export interface Show {
  readonly gameName: GameName;
  readonly game: Game;
  readonly seats: readonly Contestant[];
  moment(): Moment | undefined;
}

export const nameOf = ({ seats }: Show, seat: number): string => seats.find(({ id }) => id === seat)?.name ?? "??";

/** What sets a seat apart, in a word. */
export const remarkOn = ({ bot, presence }: Contestant): string => (presence !== "here" ? presence : bot ? "bot" : "");
