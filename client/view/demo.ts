import { GAMES } from "../../shared/games/index.ts";
import { createMatch, LIMITS, type Match } from "../../shared/match/match.ts";
import { playTick, startRound } from "../../shared/match/phases.ts";
import { seatBot } from "../../shared/match/seats.ts";
import { CLIENT_GAMES } from "../games/index.ts";
import type { Platform } from "../platform/platform.ts";
import { type RecentEvent, type RenderFrame, stillRecent } from "../render/client-game.ts";
import { type GameSource, nameOf } from "../render/game-source.ts";
import type { Screen } from "../screen/screen.ts";

const SETTINGS = { game: "snipes", mode: "coop", level: 3, capacity: 2, access: "unlisted" } as const;
/** It opens with the wipe over and the first snipes out. */
const HEAD_START_TICKS = 100;
const LONGEST_CATCH_UP_TICKS = 5;

/** A game between bots, played right here with no server. */
export class Demo implements GameSource {
  readonly gameName = SETTINGS.game;
  private readonly platform: Platform;
  private readonly match: Match;
  private events: RecentEvent[] = [];
  private tickedAt = Number.NEGATIVE_INFINITY;

  constructor(platform: Platform) {
    this.platform = platform;
    this.match = createMatch(GAMES[SETTINGS.game], { ...SETTINGS }, LIMITS, Math.random() * 2 ** 32, 0);
    for (let seats = 0; seats < SETTINGS.capacity; seats++) seatBot(this.match, "fair", 0);
  }

  get game() {
    return this.match.game;
  }

  get seats() {
    return this.match.seats.map(({ id, name, presence }) => ({ id, name, presence, bot: true }));
  }

  frame(): RenderFrame | undefined {
    const { match } = this;
    const now = this.platform.now();
    if (match.phase !== "playing") {
      startRound(match, 0);
      for (let ticks = 0; ticks < HEAD_START_TICKS; ticks++) playTick(match, 0);
    }
    const tickMs = 1000 / this.game.tickRate;
    this.tickedAt = Math.max(this.tickedAt, now - LONGEST_CATCH_UP_TICKS * tickMs);
    for (; this.tickedAt + tickMs <= now; this.tickedAt += tickMs) {
      this.events = [...stillRecent(this.events, now), ...playTick(match, 0).map((event) => ({ ...event, at: now }))];
    }
    const { world } = match;
    if (!world) return undefined;
    const interpolatedTick = world.tick + (now - this.tickedAt) / tickMs;
    return {
      snapshot: world,
      predicted: world,
      interpolatedTick,
      predictedTick: interpolatedTick,
      seat: undefined,
      now,
      events: this.events,
    };
  }

  /** Dimmed, and with the action to one side, so that a menu in the middle stays easy to read. */
  drawBehindMenu(screen: Screen): void {
    const frame = screen.isCalm ? undefined : this.frame();
    if (!frame) return;
    const clientGame = CLIENT_GAMES[this.gameName];
    const followed = this.game.standings(frame.snapshot).find(({ out }) => !out)?.seat ?? 0;
    const centre = clientGame.pan(
      frame.snapshot,
      clientGame.locate(frame, followed),
      Math.round(screen.cols / 3),
      -(screen.rows >> 2),
    );
    clientGame.draw(screen, frame, { area: screen.area, centre, followed, nameOf: (seat) => nameOf(this, seat) });
    screen.dim();
  }
}
