import { GAMES, type GameName } from "../../shared/games.ts";
import type { Game } from "../../shared/match/game.ts";
import type { Controls, Input } from "../../shared/protocol/input.ts";
import { FAREWELLS } from "../../shared/protocol/refusal.ts";
import type { Command, Destination } from "../../shared/protocol/request.ts";
import type { MatchState, SeatState } from "../../shared/protocol/state.ts";
import type { Moment } from "../games/art.ts";
import type { Host } from "../host.ts";
import { enterRoom, type MatchRoom } from "./entry.ts";
import { Timeline } from "./timeline.ts";

const PING_EVERY_MS = 2000;

/** One visit to a game, as a player or a spectator. */
export class Session {
  readonly id: string;
  readonly gameName: GameName;
  readonly game: Game;
  /** Called after each patch. */
  onChange = (): void => {};
  /** Called if the visit ends against the player's will. */
  onEnd = (_sentence: string): void => {};
  private readonly host: Host;
  private readonly room: MatchRoom;
  private readonly timeline: Timeline;
  private pingedAt = Number.NEGATIVE_INFINITY;

  static async open(host: Host, destination: Destination, initials: string): Promise<Session> {
    return new Session(host, await enterRoom(host, destination, initials));
  }

  private constructor(host: Host, room: MatchRoom) {
    this.host = host;
    this.room = room;
    this.id = room.roomId;
    this.gameName = room.name as GameName;
    this.game = GAMES[this.gameName];
    this.timeline = new Timeline(this.game, room.input<Input>());
    room.onStateChange(() => this.receive());
    room.onLeave((code) => {
      const farewell = Object.values(FAREWELLS).find((farewell) => farewell.code === code);
      this.onEnd(farewell?.sentence ?? "The connection to the server was lost.");
    });
    this.receive();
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

  get ping(): number {
    return this.timeline.clock.ping;
  }

  /** Nothing, before the first round. */
  moment(): Moment | undefined {
    return this.timeline.momentAt(this.host.now(), this.ownSeat?.id);
  }

  /** Call it when keys change, and with every frame. */
  hold(controls: Controls): void {
    if (this.ownSeat) this.timeline.hold(controls, this.host.now());
  }

  send(command: Command): void {
    this.room.send(command);
  }

  leave(): void {
    this.onChange = () => {};
    this.onEnd = () => {};
    if (this.room.connection.isOpen) void this.room.leave();
  }

  private receive(): void {
    const now = this.host.now();
    this.timeline.receive(this.state, now);
    if (now - this.pingedAt >= PING_EVERY_MS) {
      this.pingedAt = now;
      this.room.ping((roundTripMs) => this.timeline.clock.pinged(roundTripMs));
    }
    this.onChange();
  }
}
