import type { GameName } from "../../shared/games/index.ts";
import type { Game, Snapshot } from "../../shared/match/game.ts";
import type { Replay } from "../net/replay.ts";
import {
  type GameSource,
  type RecentEvent,
  type RenderFrame,
  type SeatInfo,
  stillRecent,
} from "../render/game-source.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** After a longer gap between frames, as in a hidden tab, it goes on from where it was. */
const LONGEST_FRAME_MS = 250;
/** A jump forward by more than this is a seek, and skips the events on the way. */
const LONGEST_STEP_TICKS = 60;

/** Plays a replay: at any speed, or a tick at a time. */
export class Playback implements GameSource {
  readonly replay: Replay;
  readonly gameName: GameName;
  readonly game: Game;
  seats: SeatInfo[] = [];
  speed = 1;
  isPaused = false;
  /** In ticks, with a fraction. */
  position = 0;
  /** Whether the chunk at the position has yet to arrive. */
  isLoading = true;
  private shown: { position: number; snapshot: Snapshot } | undefined;
  private events: (RecentEvent & { position: number })[] = [];
  private updatedAt: number | undefined;

  constructor(replay: Replay) {
    this.replay = replay;
    this.gameName = replay.gameName;
    this.game = replay.game;
  }

  get tickRate(): number {
    return this.replay.index.round.tickRate;
  }

  get hasEnded(): boolean {
    return this.position >= this.replay.ticks - 1;
  }

  seek(position: number): void {
    this.position = Math.max(0, Math.min(this.replay.ticks - 1, position));
    this.isLoading = true;
  }

  update(now: number): void {
    const ms = Math.min(LONGEST_FRAME_MS, now - (this.updatedAt ?? now));
    this.updatedAt = now;
    if (!this.isPaused && !this.isLoading) this.seek(this.position + (ms * this.speed * this.tickRate) / 1000);
    this.isLoading = !this.show(Math.floor(this.position));
    // Explosions age with the replay, so they stand still in a pause. After the end they burn out.
    if (this.hasEnded) for (const event of this.events) event.position -= (ms * this.tickRate) / 1000;
    for (const event of this.events) event.at = now - ((this.position - event.position) * 1000) / this.tickRate;
    const recent = stillRecent(this.events, now);
    this.events = this.events.filter((event) => recent.includes(event));
  }

  frame(): RenderFrame | undefined {
    if (!this.shown) return undefined;
    const { snapshot } = this.shown;
    const { tick } = snapshot;
    return {
      snapshot,
      predicted: snapshot,
      interpolatedTick: tick,
      predictedTick: tick,
      now: this.updatedAt ?? 0,
      events: this.events,
    };
  }

  /** Returns whether its chunk is here. */
  private show(position: number): boolean {
    const { replay } = this;
    const found = replay.at(position);
    const last = this.shown?.position ?? Number.NEGATIVE_INFINITY;
    if (!found || position === last) return found !== undefined;
    const isSeek = position < last || position > last + LONGEST_STEP_TICKS;
    if (isSeek) {
      this.events = [];
      // The scorch marks on it belong to another time.
      replay.forgetMaze();
    }
    for (let at = isSeek ? position : last + 1; at <= position; at++) {
      const passed = replay.at(at);
      const fresh = passed?.chunk.eventsAt(passed.index) ?? [];
      this.events = [...this.events, ...fresh.map((event) => ({ ...event, position: at, at: 0 }))];
    }
    this.seats = found.chunk.seatsAt(found.index).map((seat) => ({ ...seat, secondsHeld: 0, hasWon: false }));
    this.shown = { position, snapshot: replay.snapshotOf(found.chunk, found.index) };
    return true;
  }
}
