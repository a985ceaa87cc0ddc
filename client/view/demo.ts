import { createMatch, gameOf, LIMITS, type Match } from "../../shared/match/match.ts";
import { playTick, startRound } from "../../shared/match/phases.ts";
import { seatBot } from "../../shared/match/seats.ts";
import { ARTS } from "../games/index.ts";
import type { Host } from "../platform/platform.ts";
import { type Moment, type RecentEvent, stillRecent } from "../render/client-game.ts";
import { nameOf, type Show } from "../render/game-source.ts";
import type { Screen } from "../screen/screen.ts";

const SETTINGS = { game: "snipes", mode: "coop", level: 3, capacity: 2, access: "unlisted" } as const;
/** It opens with the wipe over and the first snipes out. */
const HEAD_START_TICKS = 100;
const LONGEST_CATCH_UP_TICKS = 5;

/** A game between bots, played right here with no server. */
export class Demo implements Show {
  readonly gameName = SETTINGS.game;
  private readonly host: Host;
  private readonly match: Match;
  private events: RecentEvent[] = [];
  private tickedAt = Number.NEGATIVE_INFINITY;

  constructor(host: Host) {
    this.host = host;
    this.match = createMatch({ ...SETTINGS }, LIMITS, Math.random() * 2 ** 32, 0);
    for (let seats = 0; seats < SETTINGS.capacity; seats++) seatBot(this.match, "fair", 0);
  }

  get game() {
    return gameOf(this.match);
  }

  get seats() {
    return this.match.seats.map(({ id, name, presence }) => ({ id, name, presence, bot: true }));
  }

  moment(): Moment | undefined {
    const { match } = this;
    const now = this.host.now();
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
    const seen = world.tick + (now - this.tickedAt) / tickMs;
    return { known: world, view: world, seen, ahead: seen, seat: undefined, now, events: this.events };
  }

  /** Dimmed, and with the action to one side, so that a menu in the middle stays easy to read. */
  drawBehindMenu(screen: Screen): void {
    const moment = screen.isCalm ? undefined : this.moment();
    if (!moment) return;
    const art = ARTS[this.gameName];
    const followed = this.game.standings(moment.known).find(({ out }) => !out)?.seat ?? 0;
    const centre = art.pan(
      moment.known,
      art.locate(moment, followed),
      Math.round(screen.cols / 3),
      -(screen.rows >> 2),
    );
    art.draw(screen, moment, { area: screen.area, centre, followed, nameOf: (seat) => nameOf(this, seat) });
    screen.dim();
  }
}
