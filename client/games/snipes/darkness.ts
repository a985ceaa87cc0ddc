import { type Arena, Gun } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, cellAt, ROW_COLS, xOf, yOf } from "../../../shared/grid/grid.ts";
import { isWall, type Maze } from "../../../shared/grid/maze.ts";
import type { CameraTarget } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import { glyphOf, tileOf } from "../../screen/screen.ts";
import { shownBullets } from "./bullets.ts";
import { BLASTS } from "./effects.ts";

/** How far the light of each thing reaches, in columns. */
const GLOW = { player: 12, hive: 8, bullet: 7, blast: 12 };
/** Within this many columns of a light, the floor is warm. */
const WARM_COLS = 14;

const Light = { none: 0, faint: 1, warm: 2 } as const;

/** What one viewer can see of a dark level, and what they remember of it. */
export class Darkness {
  private readonly maze: Maze;
  private readonly light: Uint8Array;
  private readonly seen: Uint8Array;

  constructor(maze: Maze) {
    this.maze = maze;
    this.light = new Uint8Array(maze.walls.length);
    this.seen = new Uint8Array(maze.walls.length);
  }

  isLit(cell: Cell): boolean {
    return this.light[cell] !== Light.none;
  }

  hasSeen(cell: Cell): boolean {
    return this.seen[cell] === 1;
  }

  update(frame: RenderFrame<Arena>, { centre }: CameraTarget): void {
    const { predicted, events, now } = frame;
    this.light.fill(Light.none);
    this.shine(centre, predicted.sightCols);
    for (const { onMaze, body } of predicted.players) if (onMaze) this.shine(body.cell, GLOW.player);
    for (const { cell } of predicted.hives) this.shine(cell, GLOW.hive);
    for (const { cell, gun } of shownBullets(frame)) if (gun !== Gun.dart) this.shine(cell, GLOW.bullet);
    for (const { kind, cell, at } of events) if (now - at < (BLASTS[kind]?.ms ?? 0)) this.shine(cell, GLOW.blast);
  }

  /** A cell's scenery as it shows in this light. Dots mark the floor that is lit. */
  shade(cell: Cell, tile: number): number {
    const { maze } = this;
    const light = this.light[cell];
    if (light === Light.none)
      return this.seen[cell] && isWall(maze, cell) ? tileOf(String.fromCharCode(glyphOf(tile)), Colour.blue) : 0;
    if (tile || (xOf(maze, cell) + yOf(maze, cell)) % 2) return tile;
    return tileOf("·", light === Light.warm ? Colour.brown : Colour.darkGrey);
  }

  /** Casts a ray to each cell at the edge of a box round the light. */
  private shine(from: Cell, cols: number): void {
    const rows = Math.ceil(cols / ROW_COLS);
    for (const side of [-1, 1]) {
      for (let dx = -cols; dx <= cols; dx++) this.cast(from, dx / rows, side, cols);
      for (let dy = -rows; dy <= rows; dy++) this.cast(from, side, dy / cols, cols);
    }
  }

  private cast(from: Cell, across: number, down: number, cols: number): void {
    const { maze, light } = this;
    const [x, y] = [xOf(maze, from), yOf(maze, from)];
    // No step is longer than a cell, so no wall is jumped.
    const scale = Math.max(1, Math.abs(across));
    const [dx, dy] = [across / scale, down / scale];
    const stepCols = Math.sqrt(dx ** 2 + (ROW_COLS * dy) ** 2);
    for (let step = 0; step * stepCols <= cols; step++) {
      const cell = cellAt(maze, x + Math.round(step * dx), y + Math.round(step * dy));
      if (isWall(maze, cell)) return;
      if (light[cell] === Light.none) this.reveal(cell);
      if (step * stepCols <= WARM_COLS) light[cell] = Light.warm;
    }
  }

  /** The walls round it too, which a grazing ray would miss. */
  private reveal(floor: Cell): void {
    const { maze, light, seen } = this;
    const [x, y] = [xOf(maze, floor), yOf(maze, floor)];
    for (let around = 0; around < 9; around++) {
      const cell = cellAt(maze, x + (around % 3) - 1, y + Math.floor(around / 3) - 1);
      if (cell !== floor && !isWall(maze, cell)) continue;
      light[cell] = Light.faint;
      seen[cell] = 1;
    }
  }
}
