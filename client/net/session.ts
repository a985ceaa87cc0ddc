import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Game } from "../../shared/match/game.ts";
import { LIMITS } from "../../shared/match/match.ts";
import type { Controls, Input } from "../../shared/protocol/input.ts";
import { CLOSE_REASONS, REFUSALS, RESTARTING } from "../../shared/protocol/refusal.ts";
import { CHOICES, type Choice, type Command, type Destination } from "../../shared/protocol/request.ts";
import type { MatchState, SeatState } from "../../shared/protocol/state.ts";
import type { Platform } from "../platform/platform.ts";
import type { RenderFrame } from "../render/client-game.ts";
import type { GameSource } from "../render/game-source.ts";
import { type Entry, EntryError, enterRoom, type MatchRoom } from "./entry.ts";
import { Predictor } from "./predictor.ts";

/** Even an idle room sends a patch every second, so a socket this quiet is dead, whatever it says. */
const SILENCE_MS = 5000;
const RETRY = { firstMs: 200, longestMs: 2000, forMs: 600_000 };
/** What killed the socket may have killed a kept-alive HTTP connection too, so the first tries are soon given up. */
const answerMsAfter = (waitMs: number): number => 1500 + 3 * waitMs;

/** One visit to a game, as a player or a spectator. It outlasts dropped sockets. */
export class Session implements GameSource {
  readonly id: string;
  readonly gameName: GameName;
  readonly game: Game;
  readonly inviteLink: string;
  status: "connected" | "reconnecting" | "over" = "connected";
  /** While reconnecting: whether the server said that it would be back. */
  isRestarting = false;
  /** Called after each patch, and when the status changes. */
  onChange = (): void => {};
  /** Called if the visit ends against the player's will. */
  onEnd = (_reason: EntryError): void => {};
  private readonly platform: Platform;
  private readonly initials: string;
  private readonly watchdog: ReturnType<typeof setInterval>;
  private room!: MatchRoom;
  private predictor!: Predictor;
  private heardAt = 0;

  static async open(platform: Platform, destination: Destination, initials: string): Promise<Session> {
    return new Session(platform, initials, await enterRoom(platform, destination, initials));
  }

  private constructor(platform: Platform, initials: string, entry: Entry) {
    const { room, lanOrigin } = entry;
    this.platform = platform;
    this.initials = initials;
    this.id = room.roomId;
    this.gameName = room.name as GameName;
    this.game = GAMES[this.gameName];
    this.inviteLink = `${lanOrigin ?? platform.server}/join/${this.id}`;
    this.watchdog = setInterval(() => platform.now() - this.heardAt > SILENCE_MS && this.reconnect(), SILENCE_MS / 10);
    this.attach(entry);
  }

  get state(): MatchState {
    return this.room.state;
  }

  get seats(): SeatState[] {
    return [...this.state.seats.values()].sort((a, b) => a.id - b.id);
  }

  /** Nothing, for a spectator. */
  get ownSeat(): SeatState | undefined {
    return this.seats.find((seat) => seat.session === this.room.sessionId && seat.presence === "here");
  }

  get isHost(): boolean {
    return this.ownSeat?.id === this.state.host && this.state.access !== "dropIn";
  }

  /** Whether this spectator has a seat in the next round. */
  get isUpNext(): boolean {
    return this.state.upNext.includes(this.room.sessionId);
  }

  get ping(): number {
    return this.predictor.clock.ping;
  }

  /** Nothing, before the first round. */
  frame(): RenderFrame | undefined {
    return this.predictor.frameAt(this.platform.now(), this.ownSeat?.id);
  }

  /** Call it when keys change, and with every frame. */
  hold(controls: Controls): void {
    if (this.status === "connected" && this.ownSeat) this.predictor.hold(controls, this.platform.now());
  }

  send(command: Command, choice?: Choice): void {
    if (this.status === "connected") this.room.sendBytes(command, Uint8Array.of(CHOICES.indexOf(choice)));
  }

  leave(): void {
    this.room.removeAllListeners();
    if (this.room.connection.isOpen) void this.room.leave();
    this.status = "over";
    clearInterval(this.watchdog);
  }

  private attach({ room, roundTripMs }: Entry): void {
    this.room = room;
    this.status = "connected";
    this.predictor = new Predictor(this.game, room.input<Input>());
    this.predictor.clock.onPing(roundTripMs);
    room.onStateChange(() => this.receive());
    room.onLeave((code) => {
      const reason = Object.values(CLOSE_REASONS).find((reason) => reason.code === code);
      if (reason) this.end(new EntryError(reason.message, code));
      else void this.reconnect(code === RESTARTING);
    });
    this.receive();
  }

  private receive(): void {
    const { predictor } = this;
    this.heardAt = this.platform.now();
    predictor.receive(this.state, this.heardAt);
    if (this.state.phase === "playing" && predictor.clock.wantsPing(this.heardAt)) {
      this.room.ping((roundTripMs) => predictor.clock.onPing(roundTripMs));
    }
    this.onChange();
  }

  private end(reason: EntryError): void {
    this.leave();
    this.onEnd(reason);
  }

  /** Enters again with the same token. The SDK's own reconnection survives neither a reload nor an early drop. */
  private async reconnect(isRestarting = false): Promise<void> {
    if (this.status !== "connected") return;
    const destination = { to: this.ownSeat ? "join" : "watch", id: this.id } as const;
    const wasUpNext = this.isUpNext;
    this.room.removeAllListeners();
    this.room.connection.close();
    this.status = "reconnecting";
    this.isRestarting = isRestarting;
    this.onChange();

    const isWanted = () => this.status === "reconnecting";
    const giveUpAt = this.platform.now() + (isRestarting ? LIMITS.restartMs : RETRY.forMs);
    for (let waitMs = RETRY.firstMs; isWanted(); waitMs = Math.min(waitMs * 2, RETRY.longestMs)) {
      const entry = await enterRoom(this.platform, destination, this.initials, answerMsAfter(waitMs)).catch(
        (error: EntryError) => error,
      );
      if (!(entry instanceof EntryError)) {
        if (isWanted()) this.attach(entry);
        else void entry.room.leave();
        if (wasUpNext) this.send("sit");
      } else if (entry.isTemporary && this.platform.now() < giveUpAt) {
        await new Promise((wake) => setTimeout(wake, waitMs));
      } else if (isWanted()) {
        this.end(afterAbsence(entry));
      }
    }
  }
}

/** The usual sentences are for strangers. */
function afterAbsence(refusal: EntryError): EntryError {
  const { code } = refusal;
  if (code === REFUSALS.unknown.code)
    return new EntryError("The game ended while you were away.", CLOSE_REASONS.ended.code);
  const isSeatGone = code === REFUSALS.full.code || code === REFUSALS.started.code;
  return isSeatGone ? new EntryError("You were away too long to keep your seat.", code) : refusal;
}
