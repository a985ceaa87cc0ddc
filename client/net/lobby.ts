import type { Controls } from "../../shared/protocol/input.ts";
import type { Choice, Command } from "../../shared/protocol/request.ts";
import type { MatchState, SeatState } from "../../shared/protocol/state.ts";
import type { GameSource } from "../render/game-source.ts";
import type { RequestError } from "./api.ts";

/** A match on a server, as the waiting room, the results and the in-game menu see it. */
export interface Lobby extends GameSource {
  readonly id: string;
  readonly inviteLink: string;
  readonly state: MatchState;
  readonly seats: readonly SeatState[];
  /** Undefined for a spectator. */
  readonly ownSeat: SeatState | undefined;
  readonly isHost: boolean;
  /** Whether the own seat only watches this round, and plays the next. */
  readonly isUpNext: boolean;
  readonly status: "connected" | "reconnecting" | "over";
  /** While reconnecting: whether the server said that it would be back. */
  readonly isRestarting: boolean;
  /** Whether patches have stopped in mid-play, on a socket that may yet recover. */
  readonly isStalled: boolean;
  send(command: Command, choice?: Choice | readonly number[]): void;
  /** Names a spectator who is about to sit, or the result of a solo game. */
  rename(initials: string): void;
}

/** What the scene that owns the match needs besides. */
export interface LiveMatch extends Lobby {
  readonly ping: number;
  /** Called after each patch, and when the status changes. */
  onChange(): void;
  /** Called if the player is disconnected for good, other than by `leave`. */
  onEnd(reason: RequestError): void;
  /** Says which keys are held. Call it in every update, since the server drops keys that are not repeated. */
  hold(controls: Controls): void;
  leave(): void;
}
