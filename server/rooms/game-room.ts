import { randomInt } from "node:crypto";
import { type Client, CloseCode, Room, type RoomException, ServerError } from "@colyseus/core";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import { admitPlayer, admitSpectator, drop, isDeserted, isKnown, leave } from "../../shared/match/admission.ts";
import { handleCommand } from "../../shared/match/commands.ts";
import { reopen } from "../../shared/match/interruption.ts";
import { createMatch, type Identity, type Limits, type Match, type MatchSettings } from "../../shared/match/match.ts";
import { ticksPerPatch } from "../../shared/match/phases.ts";
import { endRound } from "../../shared/match/results.ts";
import { MatchRunner } from "../../shared/match/runner.ts";
import { INPUT_RANGES, InputState } from "../../shared/protocol/input.ts";
import { CLOSE_REASONS, type CloseReason, REFUSALS, RESTARTING, type Refusal } from "../../shared/protocol/refusal.ts";
import { CHOICES, COMMANDS } from "../../shared/protocol/request.ts";
import type { Ranks, Result } from "../../shared/protocol/scores.ts";
import type { MatchState } from "../../shared/protocol/state.ts";
import { refusals } from "../common/counters.ts";
import { log } from "../common/log.ts";
import { type PackedMatch, pack } from "../saves/packing.ts";
import type { SavedGame } from "../saves/saved-games.ts";
import { claimGameId, releaseGameId } from "./game-ids.ts";
import { describe, type Listing } from "./listing.ts";
import { TickScheduler } from "./tick-scheduler.ts";

export interface RoomOptions {
  settings: MatchSettings;
  limits: Limits;
  /** The game to go on with, if it is not a new one. */
  saved?: SavedGame;
}

/** What the server gives every room. */
export interface RoomServices {
  release: string;
  /** Resolves once the result is safely stored, however long that takes. */
  record(result: Result): Promise<Ranks>;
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
  /** The match says when it is over: a seat outlives its socket, and spectators alone keep nothing open. */
  override autoDispose = false;
  match!: Match;
  private record!: RoomServices["record"];
  private release!: string;
  private scheduler!: TickScheduler;
  private runner!: MatchRunner;
  private isPrivate = false;
  private isClosed = false;
  private isSaved = false;

  override async onCreate({ settings, limits, saved, release, record }: RoomOptions & RoomServices): Promise<void> {
    this.record = record;
    this.release = release;
    this.roomId = await claimGameId(this.presence, saved?.id);
    this.match =
      saved?.match ?? createMatch(GAMES[settings.game as GameName], settings, limits, randomInt(2 ** 32), Date.now());
    if (saved) reopen(this.match, limits, saved.savedAt, Date.now());
    this.state = new this.match.game.wire.State();
    this.runner = new MatchRunner(this.match, {
      state: this.state,
      inputsOf: (session) => this.inputs.get(session),
      onUpdate: (now) => this.afterUpdate(now),
    });
    this.scheduler = new TickScheduler(this.match.game.tickRate);
    for (const command of COMMANDS) {
      this.onMessageBytes<Uint8Array>(command, (client, [place = 0]) => {
        handleCommand(this.match, client.sessionId, command, Date.now(), CHOICES[place]);
        this.sync();
      });
    }
    this.sync();
    // Patches go out from the beat. Before the beat is set, this line would start a timer of its own.
    this.patchRate = null;
  }

  override onJoin(client: Client, { role, ...joinOptions }: JoinOptions): void {
    if (this.isClosed) refuse("stopping");
    const identity = { ...joinOptions, session: client.sessionId };
    const refusal =
      role === "player" ? admitPlayer(this.match, identity, Date.now()) : admitSpectator(this.match, identity);
    if (refusal) refuse(refusal);
    this.sync();
  }

  override onLeave(client: Client, code?: number): void {
    if (this.isClosed) return;
    if (code === CloseCode.CONSENTED) leave(this.match, client.sessionId);
    else drop(this.match, client.sessionId, Date.now());
    this.sync();
  }

  override async onDispose(): Promise<void> {
    if (!this.isSaved) await releaseGameId(this.presence, this.roomId);
  }

  override onUncaughtException(error: RoomException): void {
    if (error.cause instanceof ServerError) return;
    log.error({ err: error.cause }, "A game ended with an error.");
    this.close("crashed");
  }

  override onBeforeShutdown(): void {
    this.close("shutdown");
  }

  /** Other processes ask this too. */
  knows(joinOptions: JoinOptions): boolean {
    return isKnown(this.match, joinOptions.role === "spectator", joinOptions);
  }

  /** Stops the game and returns it as it stands. Its scores are recorded too, in case it never goes on. */
  freeze(): (PackedMatch & { id: string }) | undefined {
    if (this.isClosed) return undefined;
    const packed = pack(this.match);
    this.setTimestep(() => {}, 1000);
    this.end();
    return { ...packed, id: this.roomId };
  }

  dismissAll(isSaved: boolean): void {
    this.isSaved = isSaved;
    void this.disconnect(isSaved ? RESTARTING : CLOSE_REASONS.shutdown.code);
  }

  private close(reason: CloseReason): void {
    if (this.isClosed) return;
    this.end();
    void this.disconnect(CLOSE_REASONS[reason].code);
  }

  private end(): void {
    this.isClosed = true;
    try {
      endRound(this.match);
    } catch (error) {
      log.error({ err: error }, "A broken game's scores could not be read.");
    }
    this.saveResults();
  }

  private saveResults(): void {
    for (const result of this.match.results.splice(0)) {
      void this.record({ ...result, endedAt: Date.now() }).then((ranks) => {
        const participation = this.match.seats.find(
          ({ participation }) => participation.key === result.key,
        )?.participation;
        if (participation && this.match.phase === "results") participation.ranks = ranks;
        this.sync();
      });
    }
  }

  /** Shows a change at once, unless a tick is about to. */
  private sync(): void {
    if (this.isClosed) return;
    this.runner.update(Date.now());
    if (!this.scheduler.isTicking || this.match.phase !== "playing") this.patch();
  }

  private tick(ticks: number): void {
    this.runner.run(ticks, Date.now());
    this.patch();
  }

  private afterUpdate(now: number): void {
    const { match } = this;
    this.saveResults();
    for (const { session, reason } of match.toDisconnect.splice(0)) {
      this.clients.get(session)?.leave(CLOSE_REASONS[reason].code);
    }
    if (isDeserted(match, now)) this.close("ended");
    else this.list();
  }

  private list(): void {
    const isPrivate = this.match.settings.access === "unlisted";
    if (isPrivate && this.isPrivate) return;
    this.isPrivate = isPrivate;
    const metadata: Listing = {
      game: describe(this.roomId, this.match),
      connected: this.clients.length,
      release: this.release,
    };
    void this.setMatchmaking({ private: isPrivate, metadata });
  }

  /** Sends what has changed, and sets the timer for the next beat. */
  private patch(): void {
    if (this.isClosed) return;
    const { match, scheduler } = this;
    // Keys count only during play, and those sent before it must not count in it.
    if (!scheduler.isTicking) for (const client of this.clients) this.inputs.get(client.sessionId).clear();
    this.broadcastPatch();
    if (match.phase === "playing") {
      const ticks = ticksPerPatch(match);
      this.setTimestep(() => this.tick(ticks), scheduler.untilTicksPass(ticks));
    } else {
      const deadline = match.interruption?.until ?? match.deadline;
      this.setTimestep(() => this.sync(), scheduler.untilIdlePatch(deadline - Date.now()));
    }
  }
}
