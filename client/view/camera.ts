import type { Cell } from "../../shared/grid/grid.ts";
import { type Direction, dxOf, dyOf, NONE } from "../../shared/grid/heading.ts";
import type { Standing } from "../../shared/match/game.ts";
import type { CameraTarget, GameCamera } from "../render/client-game.ts";
import type { RenderFrame } from "../render/game-source.ts";

/** The camera stays this long on a player who is out, or no longer leads, so that it does not jump about. */
const DWELL_MS = 1500;
const ROAM_MS_PER_ROW = 30;

/** Decides where to look: at your own player while you have lives, and otherwise where you say. */
export class Camera {
  mode: "player" | "leader" | "roam" = "player";
  showsOverview = false;
  private followed: number | undefined;
  private eligibleAt = 0;
  private candidates: number[] = [];
  private centre: Cell = 0;
  private roamedAt = 0;
  /** Keys that were held in the fight do not steer the camera, until they have been let go. */
  private isSteerable = true;

  next(): void {
    const seats = this.candidates.toSorted();
    this.followed = seats.find((seat) => seat > (this.followed ?? -1)) ?? seats[0] ?? this.followed;
    this.mode = "player";
  }

  /** `ranking` is best first, and `steering` is the arrow keys. */
  update(game: GameCamera, frame: RenderFrame, ranking: readonly Standing[], steering: Direction): CameraTarget {
    const { now, seat } = frame;
    this.candidates = ranking.filter(({ out }) => !out).map((standing) => standing.seat);
    const isPlaying = seat !== undefined && this.candidates.includes(seat);
    if (isPlaying) Object.assign(this, { followed: seat, mode: "player", showsOverview: false });

    const featured = game.featured?.(frame.snapshot);
    if (featured && this.followed === undefined) this.mode = "leader";
    const eligible = this.mode === "leader" ? (featured ?? this.candidates.slice(0, 1)) : this.candidates;
    if (eligible.some((candidate) => candidate === this.followed)) this.eligibleAt = now;
    else if (this.followed === undefined || now - this.eligibleAt > DWELL_MS)
      this.followed = eligible[0] ?? this.followed;
    const followed = this.followed ?? ranking[0]?.seat ?? 0;

    this.isSteerable = !isPlaying && (this.isSteerable || steering === NONE);
    if (steering === NONE || !this.isSteerable) this.roamedAt = now;
    else this.mode = "roam";
    const rows = Math.floor((now - this.roamedAt) / ROAM_MS_PER_ROW);
    this.roamedAt += rows * ROAM_MS_PER_ROW;
    this.centre =
      this.mode === "roam"
        ? (game.pan?.(frame.snapshot, this.centre, 2 * rows * dxOf(steering), rows * dyOf(steering)) ?? this.centre)
        : game.locate(frame, followed);
    return { followed, centre: this.centre };
  }

  followLeader(): void {
    this.mode = "leader";
    this.followed = this.candidates[0] ?? this.followed;
  }
}
