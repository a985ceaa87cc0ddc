import { setTimeout as sleep } from "node:timers/promises";
import { RequestError } from "../../../client/net/api.ts";
import { Session } from "../../../client/net/session.ts";
import { GAME_NAMES, GAMES, type GameName } from "../../../shared/games/index.ts";
import { encodeChoice } from "../../../shared/match/choice.ts";
import type { Snapshot } from "../../../shared/match/game.ts";
import type { Controls } from "../../../shared/protocol/input.ts";
import { CLOSE_REASONS, REFUSALS } from "../../../shared/protocol/refusal.ts";
import { CHOICES, COMMANDS, type Destination, PHRASES, STRENGTHS } from "../../../shared/protocol/request.ts";
import { between, chance, nextSeed, pick, type Random, seeded } from "../../../shared/random.ts";
import { Relay } from "../../support/relay.ts";
import { barePlatform } from "../../support/server.ts";
import { scriptedKeys } from "../crowd.ts";
import { fingerprint } from "./fingerprint.ts";
import type { Journal, Kind } from "./journal.ts";

const { full, locked, unknown, removed, outdated } = REFUSALS;
const { ended, stored } = CLOSE_REASONS;
const FAIR_REASONS: number[] = [full, locked, unknown, removed, ended, stored, CLOSE_REASONS.removed].map(
  ({ code }) => code,
);

const REMOVALS: number[] = [removed.code, CLOSE_REASONS.removed.code];

export const anyOptions = (game: GameName, random: Random) =>
  Object.fromEntries(
    Object.entries(GAMES[game].setup.options).map(([name, { min, max }]) => [name, between(random, min, max)]),
  );

function anyChoice(random: Random): number[] {
  const game = pick(random, GAME_NAMES)!;
  const { modes } = GAMES[game].setup;
  return encodeChoice(GAMES, {
    game,
    mode: pick(random, Object.keys(modes))!,
    level: between(random, 1, 50),
    options: anyOptions(game, random),
    capacity: between(random, 2, 8),
    bots: between(random, 0, 2),
    strength: pick(random, STRENGTHS)!,
  });
}

/** The server, as far as its visitors know it. */
export interface Site {
  readonly url: string;
  readonly release: string;
}

/** One person with the real client's session, who plays, gives commands, and may be on a bad network. */
export class Visitor {
  private readonly site: Site;
  private readonly journal: Journal;
  private readonly random: Random;
  private readonly host = barePlatform("");
  private readonly initials: string;
  private visits = 0;
  private endedBy: RequestError | undefined;
  /** When the last patch arrived, and what it showed. */
  private connectedAt = 0;
  private isSeated = false;
  private isPlaying = false;

  constructor(site: Site, journal: Journal, seed: number) {
    this.site = site;
    this.journal = journal;
    this.random = seeded(seed);
    this.initials = between(this.random, 36, 1295).toString(36).toUpperCase();
  }

  /** Resolves once they have gone. Being refused or sent away for a fair reason is no error. */
  async visit(destination: Destination, until: number, onArrival = (_id: string) => {}): Promise<void> {
    const { random, journal } = this;
    const network = { roundTripMs: between(random, 40, 250), jitterMs: 30 };
    const relay = chance(random, 0.4) ? await Relay.to(this.site.url, network) : undefined;
    const open = (destination: Destination) => this.open(destination, relay?.url ?? this.site.url);
    try {
      let session = await open(destination);
      journal.note(session.ownSeat ? "joins" : "spectators");
      if (session.ownSeat && (session.frame()?.snapshot.tick ?? 0) > 25) journal.note("lateJoins");
      if (this.visits++ > 0) journal.note("comebacks");
      onArrival(session.id);

      while (Date.now() < until) {
        if (session.status === "over") {
          // On a bad network a seat can be lost fairly.
          const isOwedSeat = !relay && this.isPlaying && !journal.unwritten.has(session.id);
          session = await this.afterEnd(session, open).catch((error) => {
            if (isOwedSeat && journal.wasDownSince(this.connectedAt) && !REMOVALS.includes(error.code))
              journal.losses.push(
                `${session.id} (${session.state.access}, for ${session.state.capacity}), ${Date.now() - this.connectedAt} ms after its last patch: ${error}`,
              );
            throw error;
          });
        }
        if (session.status === "connected" && this.isPlaying && chance(random, 0.03))
          session = await this.leaveAndContinue(session, open);
        this.command(session);
        if (relay && session.status === "connected" && chance(random, 0.1)) this.disrupt(relay);
        await sleep(between(random, 300, 1700));
      }
      if (session.status === "over" && this.endedBy?.code !== outdated.code) throw this.endedBy;
      const vanishes = relay && chance(random, 0.4);
      if (session.status === "connected") journal.note(vanishes ? "vanishings" : "leaves");
      if (vanishes) relay.blackhole();
      session.leave();
      await sleep(500);
    } catch (error) {
      this.excuse(error);
    } finally {
      relay?.close();
    }
  }

  /** Tries again while the server is being replaced, as a person would. */
  private async open(destination: Destination, server: string): Promise<Session> {
    for (;;) {
      const askedAt = Date.now();
      try {
        const session = await Session.open(
          { ...this.host, server, release: this.site.release },
          destination,
          this.initials,
        );
        session.onEnd = (reason) => (this.endedBy = reason);
        this.follow(session);
        return session;
      } catch (error) {
        const mayPass = error instanceof RequestError && (error.isTemporary || error.code === outdated.code);
        if (!mayPass || !this.journal.wasDownSince(askedAt)) throw error;
        await sleep(300);
      }
    }
  }

  /** Reloads into the game after an upgrade, as the page does. Any other end is thrown. */
  private async afterEnd({ id }: Session, open: (destination: Destination) => Promise<Session>): Promise<Session> {
    if (this.endedBy?.code !== outdated.code) throw this.endedBy;
    const session = await this.reenter({ to: this.isSeated ? "join" : "watch", id }, open);
    this.journal.note("reloads");
    return session;
  }

  private async leaveAndContinue(
    session: Session,
    open: (destination: Destination) => Promise<Session>,
  ): Promise<Session> {
    const { id, state } = session;
    const { round } = state;
    session.leave();
    await sleep(between(this.random, 0, 3000));
    const next = await this.reenter({ to: "join", id }, open);
    if (round > 0 && next.state.round === round) this.journal.note("continues");
    return next;
  }

  /** On a bad network, the first try may go down a kept-alive connection that has been silenced. */
  private reenter(destination: Destination, open: (destination: Destination) => Promise<Session>): Promise<Session> {
    return open(destination).catch((error) => (error.code === 0 ? open(destination) : Promise.reject(error)));
  }

  private excuse(error: unknown): void {
    if (!(error instanceof RequestError && FAIR_REASONS.includes(error.code))) this.journal.errors.push(String(error));
  }

  private command(session: Session): void {
    const { random } = this;
    const { phase } = session.state;
    if (!session.ownSeat) {
      if (chance(random, 0.1)) session.send("sit");
    } else if (chance(random, 0.1)) session.send(pick(random, COMMANDS)!, pick(random, CHOICES));
    else if (chance(random, 0.08)) session.send("say", between(random, 0, PHRASES.length - 1));
    else if (session.isHost && session.state.capacity > 1 && phase === "playing" && chance(random, 0.06))
      session.send("end");
    else if (session.isHost && phase === "results" && chance(random, 0.7)) {
      session.send("choose", anyChoice(random));
      session.send("start");
    } else if (phase === "paused") session.send("resume");
    else if (phase === "waiting" && chance(random, 0.3)) session.send("addBot", pick(random, STRENGTHS));
    else if (phase !== "playing") session.send(chance(random, 0.2) ? "start" : "ready");
  }

  private disrupt(relay: Relay): void {
    const { random } = this;
    const mishaps = [
      () => relay.cut(),
      () => relay.blackhole(),
      () => relay.closeWith(1001),
      () => relay.stall(between(random, 200, 3000)),
    ];
    pick(random, mishaps)!();
  }

  /** Half play as well as a bot, and so score. The rest press keys blindly, and so end their games. */
  private chooseKeys(session: Session): (view: Snapshot, seat: number, round: number) => Controls {
    const seed = nextSeed(this.random);
    if (chance(this.random, 0.5)) return scriptedKeys(seed);
    const minds: Record<string, unknown> = {};
    return (view, seat, round) => {
      const { bot, name } = session.game;
      const key = `${name} ${round}`;
      minds[key] ??= bot.create("fair", seed);
      return bot.think(view, seat, minds[key]);
    };
  }

  private follow(session: Session): void {
    const { journal } = this;
    const keys = this.chooseKeys(session);
    let isNewSocket = true;
    let wasWatching = false;
    let wasUpNext = false;
    let lastGame = session.gameName;
    const onChange = () => {
      if (session.status !== "connected") {
        journal.note("drops");
        isNewSocket = true;
        return;
      }
      const { state, ownSeat } = session;
      const { round, phase, host, spectators } = state;
      const view = session.frame()?.snapshot;
      const events = isNewSocket ? undefined : [...state.events];
      journal.prints.push(
        fingerprint(session.id, { round, phase, host, spectators, seats: session.seats, events }, view),
      );
      this.connectedAt = Date.now();
      this.isSeated = ownSeat !== undefined;
      this.isPlaying = this.isSeated && phase !== "results";
      if (ownSeat && wasWatching) journal.note("seated");
      [isNewSocket, wasWatching] = [false, !ownSeat];
      if (ownSeat?.phrasesSaid) journal.note("phrases", `${ownSeat.session} ${ownSeat.phrasesSaid}`);
      if (!view || !ownSeat || phase !== "playing") return;
      if (wasUpNext && !session.isUpNext) journal.note("upNext");
      if (lastGame !== session.gameName) journal.note("gameChanges", `${session.id} ${round}`);
      [wasUpNext, lastGame] = [session.isUpNext, session.gameName];
      if (session.isUpNext) return;
      noteRound(journal, session);
      session.hold(keys(view, ownSeat.id, round));
    };
    onChange();
    session.onChange = () => {
      if (isNewSocket && session.status === "connected") journal.note("returns");
      onChange();
    };
  }
}

function noteRound(journal: Journal, { id, gameName, state, seats }: Session): void {
  const name = `${id} ${state.round}`;
  journal.note(gameName === "snipes" ? (state.mode as Kind) : gameName, name);
  if (state.access === "dropIn") journal.note("quick", name);
  else journal.note(state.capacity === 1 ? "solo" : "hosted", name);
  if (state.access !== "dropIn" && state.round > 1) journal.note("rematches", name);
  if (seats.some(({ bot }) => bot)) journal.note("bots", name);
}
