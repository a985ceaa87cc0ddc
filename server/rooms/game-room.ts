import { randomInt } from "node:crypto";
import { type Client, Room, type RoomException, ServerError } from "@colyseus/core";
import { obey } from "../../shared/match/commands.ts";
import { createMatch, gameOf, type Match, type Patience, type Settings } from "../../shared/match/match.ts";
import { playTick, settle, takeInput } from "../../shared/match/phases.ts";
import { publishEvents, publishMatch } from "../../shared/match/publish.ts";
import { admitPlayer, admitSpectator, isDeserted, leave } from "../../shared/match/seating.ts";
import { INPUT_RANGES, InputState, isDue } from "../../shared/protocol/input.ts";
import { FAREWELLS, type Farewell, REFUSALS } from "../../shared/protocol/refusal.ts";
import { COMMANDS } from "../../shared/protocol/request.ts";
import type { MatchState } from "../../shared/protocol/state.ts";
import { log } from "../log.ts";
import { claimGameId, releaseGameId } from "./game-ids.ts";

export interface RoomOptions {
  settings: Settings;
  patience: Patience;
}

export interface Ticket {
  role: "player" | "spectator";
  token: string;
  initials: string;
}

const IDLE_BEAT_MS = 1000;
/** After a longer hiccup than this the game slips, rather than racing to catch up. */
const MOST_TICKS_OWED = 5;

/** Joins sockets and a clock to a match. */
export class GameRoom extends Room<{ state: MatchState; input: InstanceType<typeof InputState> }> {
  override inputs = this.defineInput(InputState, { sanitize: INPUT_RANGES });
  match!: Match;
  /** When the next tick is due, while there is play. */
  private tickDue: number | undefined;

  override async onCreate({ settings, patience }: RoomOptions): Promise<void> {
    this.roomId = await claimGameId(this.presence);
    this.match = createMatch(settings, patience, randomInt(2 ** 32), Date.now());
    this.state = new (gameOf(this.match).State)();
    for (const command of COMMANDS) {
      this.onMessage(command, (client) => {
        obey(this.match, client.sessionId, command, Date.now());
        this.sync();
      });
    }
    this.sync();
    // Patches go out from the beat. Before the beat is set, this line would start a timer of its own.
    this.patchRate = null;
  }

  override onJoin(client: Client, { role, ...visitor }: Ticket): void {
    const admit = role === "player" ? admitPlayer : admitSpectator;
    const refusal = admit(this.match, { ...visitor, session: client.sessionId });
    if (refusal) throw new ServerError(REFUSALS[refusal].code, REFUSALS[refusal].sentence);
    this.sync();
  }

  override onLeave(client: Client): void {
    leave(this.match, client.sessionId);
    if (isDeserted(this.match)) this.close("ended");
    else this.sync();
  }

  override onDispose(): Promise<void> {
    return releaseGameId(this.presence, this.roomId);
  }

  override onUncaughtException(error: RoomException): void {
    if (error.cause instanceof ServerError) return;
    log.error({ err: error.cause }, "A game ended with an error.");
    this.close("crashed");
  }

  private close(farewell: Farewell): void {
    void this.disconnect(FAREWELLS[farewell].code);
  }

  /** Shows a change at once, unless a tick is about to. */
  private sync(): void {
    if (this.tickDue === undefined || this.match.phase !== "playing") this.beat();
    else publishMatch(this.match, this.state, Date.now());
  }

  private beat(): void {
    settle(this.match, Date.now());
    if (this.match.phase === "playing" && this.tickDue !== undefined) this.tick();
    else for (const client of this.clients) this.inputs.get(client.sessionId).clear();
    publishMatch(this.match, this.state, Date.now());
    this.broadcastPatch();
    this.setTimestep(() => this.beat(), this.planNextBeat());
  }

  private tick(): void {
    const next = (this.match.world?.tick ?? 0) + 1;
    for (const seat of this.match.seats) {
      const queue = this.inputs.get(seat.session);
      if (queue.size === 0) continue;
      for (const input of queue.peek()) {
        if (!isDue(input, next)) break;
        takeInput(this.match, seat, input);
        queue.next();
      }
    }
    publishEvents(playTick(this.match), this.state);
  }

  /** Aims at fixed moments: a plain interval drifts, and then runs two ticks at once. */
  private planNextBeat(): number {
    if (this.match.phase !== "playing") {
      this.tickDue = undefined;
      // On the second, so that a countdown never skips a number.
      const untilDeadline = this.match.deadline - Date.now();
      return untilDeadline > 0 ? (untilDeadline % IDLE_BEAT_MS) + 1 : IDLE_BEAT_MS;
    }
    const now = performance.now();
    const tickMs = 1000 / gameOf(this.match).tickRate;
    this.tickDue = Math.max((this.tickDue ?? now) + tickMs, now - MOST_TICKS_OWED * tickMs);
    return Math.max(1, Math.round(this.tickDue - now));
  }
}
