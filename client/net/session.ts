import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Game } from "../../shared/match/game.ts";
import { LIMITS } from "../../shared/match/match.ts";
import type { Controls, Input } from "../../shared/protocol/input.ts";
import { CLOSE_REASONS, REFUSALS, RESTARTING } from "../../shared/protocol/refusal.ts";
import { bytesOf, type Choice, type Command, type Destination, isUpNext } from "../../shared/protocol/request.ts";
import type { MatchState, SeatState } from "../../shared/protocol/state.ts";
import type { Platform } from "../platform/platform.ts";
import type { RenderFrame } from "../render/game-source.ts";
import { RequestError } from "./api.ts";
import { type Entry, enterRoom, type MatchRoom } from "./entry.ts";
import type { InputChannel } from "./input-sender.ts";
import type { LiveMatch } from "./lobby.ts";
import { Predictor } from "./predictor.ts";

/** Even an idle room sends a patch every second, so a socket that is silent this long is dead, even if it looks open. */
const SILENCE_MS = 5000;
const WATCHDOG_MS = 250;
const RETRY = { firstMs: 200, longestMs: 2000, forMs: 600_000 };
/** A kept-alive HTTP connection may have died with the socket, so the first tries time out quickly. */
const answerMsAfter = (waitMs: number): number => 1500 + 3 * waitMs;

/** A player's or a spectator's connection to one game. It reconnects when its socket drops. */
export class Session implements LiveMatch {
  readonly id: string;

  readonly inviteLink: string;
  status: LiveMatch["status"] = "connected";
  isRestarting = false;
  isStalled = false;
  onChange = (): void => {};
  onEnd = (_reason: RequestError): void => {};
  private readonly platform: Platform;
  private initials: string;
  private readonly watchdog: ReturnType<typeof setInterval>;
  private room!: MatchRoom;
  private channel!: InputChannel;
  private predictor!: Predictor;
  private receivedAt = 0;

  static async open(platform: Platform, destination: Destination, initials: string): Promise<Session> {
    return new Session(platform, initials, await enterRoom(platform, destination, initials));
  }

  private constructor(platform: Platform, initials: string, entry: Entry) {
    const { room, lanOrigin } = entry;
    this.platform = platform;
    this.initials = initials;
    this.id = room.roomId;

    this.inviteLink = `${lanOrigin ?? platform.server}/join/${this.id}`;
    this.watchdog = setInterval(() => this.checkSilence(), WATCHDOG_MS);
    this.attach(entry);
  }

  get state(): MatchState {
    return this.room.state;
  }

  get gameName(): GameName {
    return (this.state.world ?? this.state).game as GameName;
  }

  get game(): Game {
    return GAMES[this.gameName];
  }

  get seats(): SeatState[] {
    return [...this.state.seats.values()].sort((a, b) => a.id - b.id);
  }

  get ownSeat(): SeatState | undefined {
    return this.seats.find((seat) => seat.session === this.room.sessionId && seat.presence !== "left");
  }

  get isHost(): boolean {
    return this.ownSeat?.id === this.state.host && this.state.access !== "dropIn";
  }

  get isUpNext(): boolean {
    return !!this.ownSeat && isUpNext(this.ownSeat);
  }

  get ping(): number {
    return this.predictor.clock.ping;
  }

  frame(): RenderFrame | undefined {
    return this.predictor.frameAt(this.platform.now(), this.isUpNext ? undefined : this.ownSeat?.id);
  }

  hold(controls: Controls): void {
    if (this.status === "connected" && this.ownSeat && !this.isUpNext)
      this.predictor.hold(controls, this.platform.now());
  }

  send(command: Command, choice?: Choice | readonly number[]): void {
    if (this.status === "connected") this.room.sendBytes(command, Uint8Array.from(bytesOf(choice)));
  }

  rename(initials: string): void {
    this.initials = initials;
    this.send(
      "rename",
      [...initials].map((character) => character.charCodeAt(0)),
    );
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
    this.channel = room.input<Input>();
    this.startPredicting(roundTripMs);
    room.onStateChange(() => this.receive());
    room.onLeave((code) => {
      const reason = Object.values(CLOSE_REASONS).find((reason) => reason.code === code);
      if (reason) this.end(new RequestError(reason.message, code));
      else void this.reconnect(code === RESTARTING);
    });
    this.receive();
  }

  private startPredicting(roundTripMs: number): void {
    this.predictor = new Predictor(this.game, this.channel);
    this.predictor.clock.onPing(roundTripMs);
  }

  private receive(): void {
    if (this.predictor.game !== this.game) this.startPredicting(this.ping);
    const { predictor } = this;
    this.receivedAt = this.platform.now();
    this.isStalled = false;
    predictor.receive(this.state, this.receivedAt);
    if (this.state.phase === "playing" && predictor.clock.wantsPing(this.receivedAt)) {
      this.room.ping((roundTripMs) => predictor.clock.onPing(roundTripMs));
    }
    this.onChange();
  }

  private checkSilence(): void {
    const silentMs = this.platform.now() - this.receivedAt;
    this.isStalled = this.state.phase === "playing" && silentMs > LIMITS.silenceMs;
    if (silentMs > SILENCE_MS) void this.reconnect();
  }

  private end(reason: RequestError): void {
    this.leave();
    this.onEnd(reason);
  }

  /** Enters again with the same token. The SDK's own reconnection survives neither a reload nor an early drop. */
  private async reconnect(isRestarting = false): Promise<void> {
    if (this.status !== "connected") return;
    const destination = { to: this.ownSeat ? "join" : "watch", id: this.id } as const;

    this.room.removeAllListeners();
    this.room.connection.close();
    this.status = "reconnecting";
    this.isRestarting = isRestarting;
    this.onChange();

    const isWanted = () => this.status === "reconnecting";
    const giveUpAt = this.platform.now() + (isRestarting ? LIMITS.restartMs : RETRY.forMs);
    for (let waitMs = RETRY.firstMs; isWanted(); waitMs = Math.min(waitMs * 2, RETRY.longestMs)) {
      const entry = await enterRoom(this.platform, destination, this.initials, answerMsAfter(waitMs)).catch(
        (error: RequestError) => error,
      );
      if (!(entry instanceof RequestError)) {
        if (isWanted()) this.attach(entry);
        else void entry.room.leave();
      } else if (entry.isTemporary && this.platform.now() < giveUpAt) {
        await new Promise((resolve) => setTimeout(resolve, waitMs));
      } else if (isWanted()) {
        this.end(afterAbsence(entry));
      }
    }
  }
}

/** Rewords a refusal for someone who was already in the game. */
function afterAbsence(refusal: RequestError): RequestError {
  const { code } = refusal;
  if (code === REFUSALS.unknown.code)
    return new RequestError("The game ended while you were away.", CLOSE_REASONS.ended.code);
  const isSeatGone = code === REFUSALS.full.code || code === REFUSALS.locked.code;
  return isSeatGone ? new RequestError("You were away too long to keep your seat.", code) : refusal;
}
