import { sizeOfProp } from "../../../shared/games/snipes/rules/props.ts";
import { EventKind, type PropKind } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, cellsOf, ONE_CELL, type Size, shifted, xOf, yOf } from "../../../shared/grid/grid.ts";
import { inRoom, isWall, type Maze } from "../../../shared/grid/maze.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { Colour } from "../../screen/palette.ts";
import { glyphOf, tileOf } from "../../screen/screen.ts";
import { jointAt } from "../maze/walls.ts";
import { BLASTS } from "./effects.ts";
import { forDisc, noise } from "./shapes.ts";
import type { ZoneStyle } from "./zones.ts";

const SPECK_SHARE = 0.006;
const ACCENT_SHARE = 0.14;
const PATCH = { roomShare: 0.45, cols: 7 };
/** Its middle, and its rim. */
const SCORCH = "▒░";
const DEBRIS = ",.`";

/** A level's walls and floor, with the marks that the fight has left. */
export class Scenery {
  readonly maze: Maze;
  /** A packed screen cell for each cell of the maze, or 0. */
  readonly tiles: Uint32Array;

  constructor(maze: Maze, styleAt: (cell: Cell) => ZoneStyle) {
    this.maze = maze;
    this.tiles = Uint32Array.from(maze.walls, (wall, cell) => {
      const { joints, accents = "", fg, floor, floorFg, isRuled } = styleAt(cell);
      const chance = noise(maze.seed + cell);
      if (wall) {
        const accent = chance < ACCENT_SHARE && accents["═║".indexOf(jointAt(maze, cell))];
        return tileOf(this.isThick(cell) ? "▓" : accent || jointAt(maze, cell, joints), fg);
      }
      if (!isRuled) return chance < SPECK_SHARE ? tileOf("·", Colour.darkGrey) : 0;
      return xOf(maze, cell) % 8 === 4 && (yOf(maze, cell) % maze.roomSize.rows) % 3 === 2 ? tileOf(floor, floorFg) : 0;
    });
    for (const room of maze.doors.keys()) {
      const along = (length: number, salt: number) => Math.floor(noise(maze.seed - 4 * room - salt) * length);
      const cell = inRoom(maze, room, along(maze.roomSize.cols, 1), along(maze.roomSize.rows, 2));
      const { floor, floorFg, isRuled } = styleAt(cell);
      if (!isRuled && along(100, 3) < 100 * PATCH.roomShare) this.scatter(cell, ONE_CELL, PATCH.cols, floor, floorFg);
    }
  }

  /** Whether a wall is part of a block of four: a pillar or a boulder. */
  private isThick(cell: Cell): boolean {
    const at = (dx: number, dy: number) => isWall(this.maze, shifted(this.maze, cell, dx, dy));
    return [-1, 1].some((dx) => [-1, 1].some((dy) => at(dx, 0) && at(0, dy) && at(dx, dy)));
  }

  /** Nothing covers a wall or a scorch mark, unless it is another scorch mark. */
  private mark(cell: Cell, glyphs: string, fg: Colour = Colour.darkGrey): void {
    const isScorched = SCORCH.includes(String.fromCharCode(glyphOf(this.tiles[cell] ?? 0)));
    if (!isWall(this.maze, cell) && (!isScorched || SCORCH.includes(glyphs)))
      this.tiles[cell] = tileOf(glyphs.charAt(noise(~cell) * glyphs.length), fg);
  }

  /** They thin out from the middle. */
  private scatter(cell: Cell, size: Size, radius: number, glyphs: string, fg?: Colour): void {
    forDisc(size, radius, (dx, dy, out) => {
      const at = shifted(this.maze, cell, dx, dy);
      if (noise(cell ^ (at << 15)) > 0.25 + 0.7 * out) this.mark(at, glyphs, fg);
    });
  }

  record({ kind, cell, detail }: GameEvent): void {
    const { maze } = this;
    if (kind === EventKind.wallBroken) {
      for (const rubble of cellsOf(maze, cell, sizeOfProp(maze, detail as PropKind))) this.mark(rubble, `${DEBRIS}  `);
    }
    const blast = BLASTS[kind];
    if (!blast) return;
    const { size, scorchCols } = blast;
    this.mark(cell, DEBRIS);
    if (scorchCols === 0) return;
    this.scatter(cell, size, 1.8 * scorchCols, `${DEBRIS}   `);
    forDisc(size, scorchCols, (dx, dy, out) =>
      this.mark(shifted(maze, cell, dx, dy), SCORCH.charAt(out < 0.45 ? 0 : 1)),
    );
  }
}
