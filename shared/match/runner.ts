import { type Input, isDue } from "../protocol/input.ts";
import { type GameEvent, packEvent } from "../protocol/packing.ts";
import type { MatchState } from "../protocol/state.ts";
import { writeTick } from "../protocol/state.ts";
import { checkLink, type Link } from "./absence.ts";
import { takeInput } from "./inputs.ts";
import type { Match } from "./match.ts";
import { advancePhase, playTick } from "./phases.ts";
import { publishMatch } from "./publish.ts";

/** One connection's inputs, oldest first. */
export interface InputQueue {
  readonly size: number;
  peek(): Iterable<Input>;
  /** Removes the oldest. */
  next(): unknown;
}

/** What a runner is connected to. A match between bots that is drawn in the same process needs none of it. */
interface Connections {
  state?: MatchState;
  inputsOf?(session: string): InputQueue;
  linkOf?(session: string): Link | undefined;
  /** Called after each tick that is played, with what happened in it. */
  onTick?(events: readonly GameEvent[]): void;
  /** Called after each `update`. */
  onUpdate?(now: number): void;
}

/** During play, seats and deadlines are checked this often. */
const UPDATE_MS = 1000;

/** The game loop: takes inputs, steps a match and publishes it. The caller supplies the clock. */
export class MatchRunner {
  readonly match: Match;
  private readonly connections: Connections;
  private updatedAt = Number.NEGATIVE_INFINITY;

  constructor(match: Match, connections: Connections = {}) {
    this.match = match;
    this.connections = connections;
  }

  /** Plays so many ticks, and returns what happened in them. */
  run(ticks: number, now: number): GameEvent[] {
    const { match } = this;
    const { state } = this.connections;
    const events: GameEvent[] = [];
    const hasChanged = this.checkLinks((ticks * 1000) / match.game.tickRate, now);
    for (let played = 0; played < ticks; played++) {
      this.takeInputs(now);
      if (match.phase !== "playing") break;
      const happened = playTick(match, now);
      this.connections.onTick?.(happened);
      events.push(...happened);
    }
    if (state?.events.length) state.events.clear();
    for (const event of events) state?.events.push(packEvent(event));
    if (hasChanged || match.phase !== "playing" || now - this.updatedAt >= UPDATE_MS) this.update(now);
    else this.publishWorld();
    return events;
  }

  /** Does whatever has fallen due, and publishes everything. Call it after any change to the match. */
  update(now: number): void {
    const { state, onUpdate } = this.connections;
    this.updatedAt = now;
    if (this.match.phase !== "playing") this.checkLinks(0, now);
    advancePhase(this.match, now);
    if (state) publishMatch(this.match, state, now);
    this.publishWorld();
    onUpdate?.(now);
  }

  /** Returns whether anyone dropped out or came back. */
  private checkLinks(playedMs: number, now: number): boolean {
    let hasChanged = false;
    for (const seat of this.match.seats) {
      const link = seat.presence === "left" ? undefined : this.connections.linkOf?.(seat.session);
      if (link && checkLink(this.match, seat, link, playedMs, now)) hasChanged = true;
    }
    return hasChanged;
  }

  private publishWorld(): void {
    const { game, world } = this.match;
    const { state } = this.connections;
    if (!world || !state?.world) return;
    writeTick(state, world.tick);
    game.wire.publish(world, state.world);
  }

  private takeInputs(now: number): void {
    const { match } = this;
    const next = (match.world?.tick ?? 0) + 1;
    for (const seat of match.seats) {
      const queue = this.connections.inputsOf?.(seat.session);
      if (!queue?.size) continue;
      for (const input of queue.peek()) {
        if (!isDue(input, next)) break;
        takeInput(match, seat, input, now);
        queue.next();
      }
    }
  }
}
