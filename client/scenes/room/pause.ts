import type { Lobby } from "../../net/lobby.ts";
import type { Action } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";

/** A player's side of pausing. */
export class Pause {
  private readonly lobby: Lobby;
  /** What the player last asked for, which the server's state shows only a round trip later. */
  private wanted: boolean | undefined;
  /** Whether an open box paused the game, and so resumes it on closing. */
  isHeld = false;

  constructor(lobby: Lobby) {
    this.lobby = lobby;
  }

  get isAlone(): boolean {
    const { seats, ownSeat } = this.lobby;
    return !!ownSeat && seats.every((seat) => seat === ownSeat || seat.bot || seat.presence === "left");
  }

  get isAllowed(): boolean {
    return this.isAlone || this.lobby.isHost;
  }

  get isOn(): boolean {
    return this.wanted ?? this.lobby.state.phase === "paused";
  }

  set(isOn: boolean): void {
    this.wanted = isOn;
    this.lobby.send(isOn ? "pause" : "resume");
  }

  /** A lone player's game waits while a box is open. One that was paused already stays so afterwards. */
  holdForBox(isOpen: boolean): void {
    const isHeld = isOpen && this.isAlone && (this.isHeld || !this.isOn);
    if (isHeld !== this.isHeld) this.set(isHeld);
    this.isHeld = isHeld;
  }

  /** Forgets the wish once the server has caught up, or it is no longer the player's to make. */
  onMatchChange(): void {
    const { status, state } = this.lobby;
    const isSettled = this.wanted === (state.phase === "paused") && !this.isHeld;
    if (isSettled || status !== "connected" || state.phase === "results" || !this.isAllowed) this.wanted = undefined;
  }

  dialog(resumeKey: string, otherActions: readonly Action[]): Dialog {
    const { seats, state, ownSeat } = this.lobby;
    const host = state.access === "dropIn" ? undefined : seats.find(({ id }) => id === state.host);
    const isTheirs = host?.presence === "here" && host !== ownSeat;
    const resume = { key: resumeKey, label: "Resume", run: () => this.set(false) };
    return {
      title: "Paused",
      lines: [isTheirs && state.capacity > 1 ? `${host.name} has paused the game.` : "The game will wait."],
      actions: [...(ownSeat && !isTheirs ? [resume] : []), ...otherActions],
    };
  }
}
