import { type Client, CloseCode, Room, type RoomException, ServerError } from "@colyseus/core";
import { admitPlayer, admitSpectator, drop, isDeserted, isKnown, leave } from "../../shared/match/admission.ts";
import { handleCommand } from "../../shared/match/commands.ts";
import type { Identity, Match } from "../../shared/match/match.ts";
import { ticksPerPatch } from "../../shared/match/phases.ts";
import { MatchRunner } from "../../shared/match/runner.ts";
import { INPUT_RANGES, InputState } from "../../shared/protocol/input-state.ts";
import { CLOSE_REASONS, type CloseReason, REFUSALS, RESTARTING, type Refusal } from "../../shared/protocol/refusal.ts";
import { COMMANDS } from "../../shared/protocol/request.ts";
import { MatchState } from "../../shared/protocol/state.ts";
import { refusals } from "../common/counters.ts";
import { log } from "../common/log.ts";
import type { Load } from "../limits/load.ts";
import { MatchRecorder } from "../replays/match-recorder.ts";
import type { ReplayWriter } from "../replays/replay-writer.ts";
import type { GameStore } from "../saves/game-store.ts";
import { MatchSaver, type Storage } from "../saves/match-saver.ts";
import { dormantSave, exactSave, type Save } from "../saves/save.ts";
import { claimGameId, releaseGameId } from "./game-ids.ts";
import type { GuardedSocket } from "./guarded-socket.ts";
import { describe, type Listing } from "./listing.ts";
import { MatchLog } from "./match-log.ts";
import { TickScheduler } from "./tick-scheduler.ts";

export interface RoomOptions {
  /** A stored game's. A new game is given one. */
  id?: string;
  match: Match;
}

/** What the server gives every room. */
export interface RoomServices extends Storage {
  release: string;
  store: GameStore;
  replays: ReplayWriter;
  load: Load;
}

export interface JoinOptions extends Omit<Identity, "session"> {
  role: "player" | "spectator";
}

function refuse(reason: Refusal): never {
  refusals.inc({ reason });
  throw new ServerError(REFUSALS[reason].code, REFUSALS[reason].message);
}

/** Joins sockets and a clock to a match. */
export class GameRoom extends Room<{ state: MatchState; input: InstanceType<typeof InputState> }> {
  override inputs = this.defineInput(InputState, { sanitize: INPUT_RANGES });
  /** The match decides when the room closes, since a seat outlives its socket and spectators keep nothing open. */
  override autoDispose = false;
  match!: Match;
  /** Since when nobody has been connected. */
  emptySince = performance.now();
  private services!: RoomServices;
  private readonly scheduler = new TickScheduler();
  private runner!: MatchRunner;
  private saver!: MatchSaver;
  private recorder!: MatchRecorder;
  private matchLog!: MatchLog;
  private heartbeatAt = performance.now();
  private isPrivate = false;
  private isClosed = false;

  override async onCreate({ id, match, services }: RoomOptions & { services: RoomServices }): Promise<void> {
    this.match = match;
    this.services = services;
    this.roomId = id ?? (await claimGameId(this.presence, services.store));
    this.saver = new MatchSaver(this.roomId, this, services);
    this.recorder = new MatchRecorder(this.roomId, match, services.replays, () => this.sync());
    this.matchLog = new MatchLog(match, id !== undefined);
    this.state = new MatchState();
    this.runner = new MatchRunner(this.match, {
      state: this.state,
      inputsOf: (session) => this.inputs.get(session),
      linkOf: (session) => this.clients.get(session)?.ref as GuardedSocket | undefined,
      onTick: (events) => this.recorder.onTick(events),
      onUpdate: (now) => this.afterUpdate(now),
    });

    for (const command of COMMANDS) {
      this.onMessageBytes<Uint8Array>(command, (client, bytes) => {
        this.sync(() => handleCommand(this.match, client.sessionId, command, performance.now(), [...bytes]));
      });
    }
    this.sync();
    // The room sends its own patches. Setting this before there is a timestep would start a second timer.
    this.patchRate = null;
  }

  override onJoin(client: Client, { role, ...joinOptions }: JoinOptions): void {
    if (this.isClosed) refuse("stopping");
    const identity = { ...joinOptions, session: client.sessionId };
    const refusal =
      role === "player" ? admitPlayer(this.match, identity, performance.now()) : admitSpectator(this.match, identity);
    if (refusal) refuse(refusal);
    this.sync();
  }

  override onLeave(client: Client, code?: number): void {
    if (this.isClosed) return;
    this.emptySince = performance.now();
    if (code === CloseCode.CONSENTED) leave(this.match, client.sessionId, performance.now());
    else drop(this.match, client.sessionId, performance.now());
    this.sync();
  }

  override async onDispose(): Promise<void> {
    await releaseGameId(this.presence, this.roomId);
  }

  override onUncaughtException(error: RoomException): void {
    if (error.cause instanceof ServerError) return;
    log.error({ err: error.cause }, "A game ended with an error.");
    this.end("crashed");
  }

  override onBeforeShutdown(): void {
    this.end("shutdown");
  }

  /** Whether the game keeps a place for this person. Other processes call it through Redis. */
  knows(joinOptions: JoinOptions): boolean {
    return isKnown(this.match, joinOptions.role === "spectator", joinOptions);
  }

  /** Whether nobody is connected, or about to be. */
  get isEmpty(): boolean {
    return !this.isClosed && this.clients.length === 0 && Object.keys(Reflect.get(this, "_reservedSeats")).length === 0;
  }

  /** Stops the game and stores it exactly. Returns whether an earlier checkpoint stands, should that fail. */
  suspend(): boolean {
    if (this.isClosed) return false;
    this.isClosed = true;
    this.recorder.flush();
    return this.saver.close(exactSave(this.match, this.services.release, performance.now()));
  }

  /** Another process has taken the game over, so the players are sent there. */
  onLost(): void {
    this.isClosed = true;
    void this.disconnect(RESTARTING);
  }

  onRanked(): void {
    this.sync();
  }

  private end(reason: CloseReason, save?: Save): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.recorder.flush();
    this.saver.close(save);
    if (reason !== "crashed") this.matchLog.update();
    void this.disconnect(CLOSE_REASONS[reason].code);
  }

  /** Makes a change, and shows it at once, unless a tick is about to. Either step may start the first round. */
  private sync(change?: () => void): void {
    if (this.isClosed) return;
    const { match, services } = this;
    const isNew = match.round === 0;
    match.isHeldBack = isNew && !services.load.hasRoomToStart;
    change?.();
    this.runner.update(performance.now());
    if (isNew && match.round > 0) services.load.noteStart();
    if (!this.scheduler.isTicking || this.match.phase !== "playing") this.patch();
  }

  private tick(ticks: number): void {
    if (this.isClosed) return;
    const now = performance.now();
    this.services.load.noteTick(this.scheduler.lateMs(now));
    this.runner.run(ticks, now);
    this.patch();
  }

  private afterUpdate(now: number): void {
    const { match } = this;
    this.recorder.update();
    this.matchLog.update();
    this.heartbeat(now);
    for (const { session, reason } of match.toDisconnect.splice(0)) {
      this.clients.get(session)?.leave(CLOSE_REASONS[reason].code);
    }
    if (isDeserted(match, now)) {
      const save = dormantSave(match, this.services.release, now);
      this.end(save ? "stored" : "ended", save);
    } else {
      this.saver.update();
      this.list();
    }
  }

  private heartbeat(now: number): void {
    if (now - this.heartbeatAt < this.match.limits.heartbeatMs) return;
    this.heartbeatAt = now;
    for (const { ref } of this.clients) (ref as GuardedSocket).heartbeat();
  }

  private list(): void {
    const isPrivate = this.match.settings.access === "unlisted";
    if (isPrivate && this.isPrivate) return;
    this.isPrivate = isPrivate;
    const metadata: Listing = {
      game: describe(this.roomId, this.match),
      connected: this.clients.length,
      release: this.services.release,
    };
    void this.setMatchmaking({ private: isPrivate, metadata });
  }

  /** Sends what has changed, and sets the timer for the next tick or patch. */
  private patch(): void {
    if (this.isClosed) return;
    const { match, scheduler } = this;
    // Keys count only during play, and those sent before it must not count in it.
    if (!scheduler.isTicking) for (const client of this.clients) this.inputs.get(client.sessionId).clear();
    this.broadcastPatch();
    if (match.phase === "playing") {
      const ticks = ticksPerPatch(match);
      this.setTimestep(() => this.tick(ticks), scheduler.untilTicksPass(ticks, 1000 / match.game.tickRate));
    } else {
      const deadline = match.interruption?.until ?? match.deadline;
      this.setTimestep(() => this.sync(), scheduler.untilIdlePatch(deadline - performance.now()));
    }
  }
}
