import { shownPlayer, shownStreaks } from "../../client/games/snipes/interpolation.ts";
import type { Session } from "../../client/net/session.ts";
import type { Moment, RecentEvent } from "../../client/render/client-game.ts";
import { bodyAt, playerAt } from "../../shared/games/maze/rewind.ts";
import { bulletOn, ownerOf, speedOf } from "../../shared/games/snipes/rules/bullet.ts";
import { isShielded } from "../../shared/games/snipes/rules/player.ts";
import { PLAYER, SNIPE } from "../../shared/games/snipes/rules/tuning.ts";
import { type Arena, type Bullet, Happening, type Snipe } from "../../shared/games/snipes/rules/world.ts";
import { type Cell, colsTo, distance, ONE_CELL, overlaps, rowsTo, shifted } from "../../shared/grid/grid.ts";
import { type GameEvent, unpackEvent } from "../../shared/protocol/event.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { readTick } from "../../shared/protocol/state.ts";

export const newTally = () => ({
  ownSteps: 0,
  corrections: 0,
  hitsDenied: 0,
  hitsCounted: 0,
  playerHitsDenied: 0,
  playerHitsCounted: 0,
  bites: 0,
  bitesUnseen: 0,
  shotDeaths: 0,
  shotDeathsUnwarned: 0,
  shotDeathsUnseen: 0,
  otherSteps: 0,
  jumps: 0,
  bulletFrames: 0,
  bulletFramesMoved: 0,
});
export type Tally = ReturnType<typeof newTally>;

/** A report this long after a sight is not about that sight. */
const VERDICT_MS = 900;
const WITHIN_A_CELL = { cols: PLAYER.size.cols + 2, rows: PLAYER.size.rows + 2 };
const HITS: number[] = [Happening.snipeShot, Happening.hiveHit, Happening.hiveDestroyed];

const flownAt = ({ course }: Bullet, tick: number) => Math.floor((tick - course.start) * speedOf(course)) + 1;

/** Compares what one player's screen shows, frame by frame, with what the server then says happened. */
export class Witness {
  private readonly session: Session;
  private readonly tally: Tally;
  private reportedTick = 0;
  private previous: Moment<Arena> | undefined;
  private foreseenHits: RecentEvent[] = [];
  private bittenOnScreenAt = Number.NEGATIVE_INFINITY;
  private shotOnScreenAt = Number.NEGATIVE_INFINITY;
  private playerHitAt: number | undefined;
  private quietUntil = 0;
  /** The player was shot, and has yet to see how. */
  private isOwedContact = false;

  constructor(session: Session, tally: Tally) {
    this.session = session;
    this.tally = tally;
    session.onChange = () => {
      const { state } = session;
      if (readTick(state) > this.reportedTick) for (const packed of state.events) this.verdict(unpackEvent(packed));
      this.reportedTick = readTick(state);
    };
  }

  private verdict({ kind, cell, seat, detail }: GameEvent): void {
    const { tally, previous } = this;
    if (!previous) return;
    const now = performance.now();
    if (kind === Happening.playerShot && detail === previous.seat) {
      if (this.playerHitAt !== undefined) tally.playerHitsCounted++;
      this.playerHitAt = undefined;
      this.quietUntil = now + VERDICT_MS;
    }
    if (seat !== previous.seat) return;
    if (kind === Happening.playerBitten) {
      tally.bites++;
      if (now - this.bittenOnScreenAt > VERDICT_MS) tally.bitesUnseen++;
    } else if (kind === Happening.playerShot) {
      tally.shotDeaths++;
      this.isOwedContact = now - this.shotOnScreenAt > VERDICT_MS;
      if (this.isOwedContact) tally.shotDeathsUnwarned++;
    } else if (HITS.includes(kind)) {
      const index = this.foreseenHits.findIndex((hit) => distance(previous.view.maze, hit.cell, cell) <= 2);
      if (index >= 0) tally.hitsCounted += this.foreseenHits.splice(index, 1).length;
    }
  }

  /** Draws a frame, in effect. Returns what it showed. */
  look(): Moment<Arena> | undefined {
    const frameStart = performance.now();
    const moment = this.session.moment() as Moment<Arena> | undefined;
    if (!moment) return undefined;
    // The server's own events arrive between frames, so any that begin in this one are foreseen.
    for (const event of moment.events.filter(({ at }) => at >= frameStart)) {
      if (HITS.includes(event.kind)) this.foreseenHits.push(event);
    }
    const overdue = this.foreseenHits.filter(({ at }) => moment.now - at > VERDICT_MS);
    this.tally.hitsDenied += overdue.length;
    this.foreseenHits = this.foreseenHits.filter((hit) => !overdue.includes(hit));
    if (this.playerHitAt !== undefined && moment.now - this.playerHitAt > VERDICT_MS) {
      this.tally.playerHitsDenied++;
      this.playerHitAt = undefined;
    }

    if (this.isOwedContact) {
      const fallen = shownPlayer(moment, moment.seat!)!.cell;
      const touches = (cell: Cell) => overlaps(moment.view.maze, fallen, PLAYER.size, cell, ONE_CELL);
      if (!shownStreaks(moment).some(touches)) this.tally.shotDeathsUnseen++;
      this.isOwedContact = false;
    }

    if (this.previous?.view.maze === moment.view.maze) {
      this.watchSelf(this.previous, moment);
      this.watchOthers(this.previous, moment);
      this.watchBullets(this.previous, moment);
    }
    this.previous = moment;
    return moment;
  }

  private watchSelf(before: Moment<Arena>, { view, known, seat }: Moment<Arena>): void {
    const [was, is] = [playerAt(before.view, seat!)!, playerAt(view, seat!)!];
    const isClear = view.players.every(
      (other) => other === is || distance(view.maze, other.body.cell, is.body.cell) > 24,
    );
    const reach = shifted(view.maze, is.body.cell, -1, -1);
    const isTouching = (snipe: Snipe) => overlaps(view.maze, reach, WITHIN_A_CELL, snipe.cell, SNIPE.size);
    if (is.onMaze && filled(view.snipes).some(isTouching)) this.bittenOnScreenAt = performance.now();
    // A contact in the very tick on show is drawn as its explosion.
    if (was.onMaze && !is.onMaze && is.since > before.view.tick) this.bittenOnScreenAt = performance.now();
    if (!was.onMaze || !is.onMaze || was.since !== is.since || !isClear || before.view.tick < known.tick) return;
    if (was.body.cell !== is.body.cell) this.tally.ownSteps++;
    if (bodyAt(view, is, before.view.tick).cell !== was.body.cell) this.tally.corrections++;
  }

  private watchOthers(before: Moment<Arena>, moment: Moment<Arena>): void {
    const { maze, players } = moment.known;
    for (const { seat } of players.filter(({ seat }) => seat !== moment.seat)) {
      const [was, is] = [shownPlayer(before, seat)!, shownPlayer(moment, seat)!];
      if (!was.player.onMaze || !is.player.onMaze || was.player.since !== is.player.since || was.cell === is.cell)
        continue;
      this.tally.otherSteps++;
      if (Math.max(Math.abs(colsTo(maze, was.cell, is.cell)), Math.abs(rowsTo(maze, was.cell, is.cell))) > 1)
        this.tally.jumps++;
    }
  }

  private watchBullets(before: Moment<Arena>, moment: Moment<Arena>): void {
    const { view, known, seat, now } = moment;
    const crosses = (bullet: Bullet, from: number, to: number, body: Cell) => {
      for (let flown = Math.max(1, flownAt(bullet, from)); flown <= flownAt(bullet, to); flown++) {
        if (overlaps(view.maze, body, PLAYER.size, bulletOn(view.maze, 0, bullet.course, flown).cell, ONE_CELL))
          return true;
      }
      return false;
    };
    const rival = known.mode === "versus" ? shownPlayer(moment, 1 - seat!) : undefined;
    const isOpenToHits = rival?.player.onMaze && !isShielded(rival.player, known.tick) && now > this.quietUntil;
    for (const bullet of filled(view.bullets).filter((bullet) => ownerOf(bullet) === seat)) {
      this.tally.bulletFrames++;
      if (flownAt(bullet, before.ahead) !== flownAt(bullet, moment.ahead)) this.tally.bulletFramesMoved++;
      if (isOpenToHits && crosses(bullet, before.ahead, moment.ahead, rival.cell)) this.playerHitAt ??= now;
    }
    for (const bullet of filled(known.bullets).filter((bullet) => ownerOf(bullet) !== seat)) {
      if (crosses(bullet, before.seen, moment.seen, shownPlayer(moment, seat!)!.cell)) this.shotOnScreenAt = now;
    }
  }
}
