import { shownPlayer } from "../../client/games/maze/camera.ts";
import { shownBullets, shownTracers } from "../../client/games/snipes/bullets.ts";
import type { Session } from "../../client/net/session.ts";
import type { RecentEvent, RenderFrame } from "../../client/render/game-source.ts";
import { playerAt } from "../../shared/games/maze/player.ts";
import { bodyAt } from "../../shared/games/maze/rewind.ts";
import { bulletAfter, speedOf } from "../../shared/games/snipes/rules/bullet.ts";
import { isShielded } from "../../shared/games/snipes/rules/player.ts";
import { PLAYER, SNIPE } from "../../shared/games/snipes/rules/tuning.ts";
import { type Arena, type Bullet, EventKind, type Snipe } from "../../shared/games/snipes/rules/world.ts";
import { type Cell, colsTo, distance, ONE_CELL, overlaps, rowsTo, shifted } from "../../shared/grid/grid.ts";
import { type GameEvent, unpackEvent } from "../../shared/protocol/packing.ts";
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
const HITS: number[] = [EventKind.snipeShot, EventKind.hiveHit, EventKind.hiveDestroyed];

const flownAt = (bullet: Bullet, tick: number) => Math.floor((tick - bullet.trajectory.start) * speedOf(bullet)) + 1;

const touchesSelf = (frame: RenderFrame<Arena>, cell: Cell): boolean =>
  overlaps(frame.predicted.maze, shownPlayer(frame, frame.seat!)!.cell, PLAYER.size, cell, ONE_CELL);

/** Compares what one player's screen shows, frame by frame, with what the server then says happened. */
export class Witness {
  private readonly session: Session;
  private readonly tally: Tally;
  private reportedTick = 0;
  private previous: RenderFrame<Arena> | undefined;
  private predictedHits: RecentEvent[] = [];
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
    if (kind === EventKind.playerShot && detail === previous.seat) {
      if (this.playerHitAt !== undefined) tally.playerHitsCounted++;
      this.playerHitAt = undefined;
      this.quietUntil = now + VERDICT_MS;
    }
    if (seat !== previous.seat) return;
    if (kind === EventKind.playerBitten) {
      tally.bites++;
      if (now - this.bittenOnScreenAt > VERDICT_MS) tally.bitesUnseen++;
    } else if (kind === EventKind.playerShot) {
      tally.shotDeaths++;
      this.isOwedContact = now - this.shotOnScreenAt > VERDICT_MS;
      if (this.isOwedContact) tally.shotDeathsUnwarned++;
    } else if (HITS.includes(kind)) {
      const index = this.predictedHits.findIndex((hit) => distance(previous.predicted.maze, hit.cell, cell) <= 2);
      if (index >= 0) tally.hitsCounted += this.predictedHits.splice(index, 1).length;
    }
  }

  /** Draws a frame, in effect. Returns what it showed. */
  look(): RenderFrame<Arena> | undefined {
    const frameStart = performance.now();
    const frame = this.session.frame() as RenderFrame<Arena> | undefined;
    if (!frame) return undefined;
    // The server's own events arrive between frames, so any that begin in this one are predicted.
    for (const event of frame.events.filter(({ at }) => at >= frameStart)) {
      if (HITS.includes(event.kind)) this.predictedHits.push(event);
    }
    const overdue = this.predictedHits.filter(({ at }) => frame.now - at > VERDICT_MS);
    this.tally.hitsDenied += overdue.length;
    this.predictedHits = this.predictedHits.filter((hit) => !overdue.includes(hit));
    if (this.playerHitAt !== undefined && frame.now - this.playerHitAt > VERDICT_MS) {
      this.tally.playerHitsDenied++;
      this.playerHitAt = undefined;
    }

    if (this.isOwedContact) {
      if (!shownTracers(frame).some((cell) => touchesSelf(frame, cell))) this.tally.shotDeathsUnseen++;
      this.isOwedContact = false;
    }

    if (this.previous?.predicted.maze === frame.predicted.maze) {
      this.watchSelf(this.previous, frame);
      this.watchOthers(this.previous, frame);
      this.watchBullets(this.previous, frame);
    }
    this.previous = frame;
    return frame;
  }

  private watchSelf(before: RenderFrame<Arena>, { predicted, snapshot, seat }: RenderFrame<Arena>): void {
    const [was, is] = [playerAt(before.predicted, seat!)!, playerAt(predicted, seat!)!];
    const isClear = predicted.players.every(
      (other) => other === is || distance(predicted.maze, other.body.cell, is.body.cell) > 24,
    );
    const reach = shifted(predicted.maze, is.body.cell, -1, -1);
    const isTouching = (snipe: Snipe) => overlaps(predicted.maze, reach, WITHIN_A_CELL, snipe.cell, SNIPE.size);
    if (is.onMaze && filled(predicted.snipes).some(isTouching)) this.bittenOnScreenAt = performance.now();
    // A contact in the very tick on show is drawn as its explosion.
    if (was.onMaze && !is.onMaze && is.since > before.predicted.tick) this.bittenOnScreenAt = performance.now();
    if (!was.onMaze || !is.onMaze || was.since !== is.since || !isClear || before.predicted.tick < snapshot.tick)
      return;
    if (was.body.cell !== is.body.cell) this.tally.ownSteps++;
    if (bodyAt(predicted, is, before.predicted.tick).cell !== was.body.cell) this.tally.corrections++;
  }

  private watchOthers(before: RenderFrame<Arena>, frame: RenderFrame<Arena>): void {
    const { maze, players } = frame.snapshot;
    for (const { seat } of players.filter(({ seat }) => seat !== frame.seat)) {
      const [was, is] = [shownPlayer(before, seat)!, shownPlayer(frame, seat)!];
      if (!was.player.onMaze || !is.player.onMaze || was.player.since !== is.player.since || was.cell === is.cell)
        continue;
      this.tally.otherSteps++;
      if (Math.max(Math.abs(colsTo(maze, was.cell, is.cell)), Math.abs(rowsTo(maze, was.cell, is.cell))) > 1)
        this.tally.jumps++;
    }
  }

  private watchBullets(before: RenderFrame<Arena>, frame: RenderFrame<Arena>): void {
    const { predicted, snapshot, seat, now } = frame;
    const crosses = (bullet: Bullet, from: number, to: number, body: Cell) => {
      for (let flown = Math.max(1, flownAt(bullet, from)); flown <= flownAt(bullet, to); flown++) {
        if (overlaps(predicted.maze, body, PLAYER.size, bulletAfter(predicted.maze, bullet, flown).cell, ONE_CELL))
          return true;
      }
      return false;
    };
    const rival = snapshot.mode === "versus" ? shownPlayer(frame, 1 - seat!) : undefined;
    const isOpenToHits = rival?.player.onMaze && !isShielded(rival.player, snapshot.tick) && now > this.quietUntil;
    for (const bullet of filled(predicted.bullets).filter((bullet) => bullet.owner === seat)) {
      this.tally.bulletFrames++;
      if (flownAt(bullet, before.predictedTick) !== flownAt(bullet, frame.predictedTick))
        this.tally.bulletFramesMoved++;
      if (isOpenToHits && crosses(bullet, before.predictedTick, frame.predictedTick, rival.cell))
        this.playerHitAt ??= now;
    }
    for (const bullet of shownBullets(frame).filter((bullet) => bullet.owner !== seat)) {
      const earlier = shownBullets(before).find(
        ({ slot, trajectory }) => slot === bullet.slot && trajectory.start === bullet.trajectory.start,
      );
      // One that has just appeared shows its way so far as a line.
      const swept = bullet.path.slice(0, earlier ? Math.max(0, bullet.flown - earlier.flown - 1) : bullet.trailCells);
      if ([bullet, ...swept].some(({ cell }) => touchesSelf(frame, cell))) this.shotOnScreenAt = now;
    }
  }
}
