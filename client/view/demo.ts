import { GAMES } from "../../shared/games/index.ts";
import { seatBot } from "../../shared/match/bots.ts";
import type { Game, Snapshot } from "../../shared/match/game.ts";
import { createMatch, LIMITS } from "../../shared/match/match.ts";
import { startRound } from "../../shared/match/phases.ts";
import { MatchRunner } from "../../shared/match/runner.ts";
import { CLIENT_GAMES } from "../games/index.ts";
import type { CameraTarget } from "../render/client-game.ts";
import { type GameSource, nameOf, type RenderFrame, type SeatInfo, stillRecent } from "../render/game-source.ts";
import type { Screen } from "../screen/screen.ts";

/** The Foundry, where there is most to blow up. */
const SETTINGS = { ...GAMES.snipes.setup.publicSettings, game: "snipes", level: 6, capacity: 4 } as const;
/** It opens with the wipe over and the first snipes out. */
const HEAD_START_TICKS = 100;
const MENU_COLS = 44;
const LONGEST_CATCH_UP_TICKS = 5;

/** A game between bots, played in this process with no server. */
export class Demo implements GameSource {
  readonly gameName = SETTINGS.game;
  readonly game: Game = GAMES[SETTINGS.game];
  readonly seats: SeatInfo[];
  private readonly runner: MatchRunner;
  private readonly field = CLIENT_GAMES[SETTINGS.game].renderer.createField();
  private target: CameraTarget = { centre: 0, followed: 0 };
  private latest: RenderFrame | undefined;
  private tickedAt = Number.NEGATIVE_INFINITY;

  constructor() {
    const match = createMatch(GAMES, { ...SETTINGS, access: "unlisted" }, LIMITS, Math.random() * 2 ** 32, 0);
    for (let seats = 0; seats < SETTINGS.capacity; seats++) seatBot(match, "fair", 0);
    this.seats = match.seats.map(({ id, name, colour, presence }) => ({
      id,
      name,
      colour,
      presence,
      bot: true,
      secondsHeld: 0,
      hasWon: false,
    }));
    this.runner = new MatchRunner(match);
  }

  update(now: number): void {
    const { runner } = this;
    // A match starts rounds by itself only for people.
    if (runner.match.phase !== "playing") {
      startRound(runner.match, now);
      runner.run(HEAD_START_TICKS, now);
    }
    const tickMs = 1000 / this.game.tickRate;
    const dueTicks = Math.min(LONGEST_CATCH_UP_TICKS, (now - this.tickedAt) / tickMs);
    const fraction = dueTicks % 1;
    this.tickedAt = now - fraction * tickMs;
    const fresh = runner.run(Math.floor(dueTicks), now).map((event) => ({ ...event, at: now }));
    const events = [...stillRecent(this.latest?.events ?? [], now), ...fresh];
    const snapshot = runner.match.world as Snapshot;
    const tick = snapshot.tick + fraction;
    this.latest = { snapshot, predicted: snapshot, interpolatedTick: tick, predictedTick: tick, now, events };
    const followed = this.game.standings(snapshot).find(({ out }) => !out)?.seat ?? 0;
    this.target = { followed, centre: CLIENT_GAMES[this.gameName].camera.locate(this.latest, followed) };
    this.field.update?.(this.latest, fresh, this.target);
  }

  frame(): RenderFrame | undefined {
    return this.latest;
  }

  /** With the action to one side and the middle dimmed, so that a menu stays easy to read. */
  drawBehindMenu(screen: Screen): void {
    const frame = this.latest;
    if (!frame) return;
    const { camera } = CLIENT_GAMES[this.gameName];
    const { followed, centre: cell } = this.target;
    const centre = camera.pan?.(frame.snapshot, cell, Math.round(screen.cols / 3), -(screen.rows >> 2)) ?? cell;
    this.field.draw(screen, frame, {
      area: screen.area,
      centre,
      followed,
      seats: this.seats,
      nameOf: (seat) => nameOf(this, seat),
    });
    screen.dim((screen.cols - MENU_COLS) >> 1, (screen.cols + MENU_COLS) >> 1);
  }
}
