import { type Cell, cellAt, colsTo, rowsTo, wrap, xOf, yOf } from "../../../shared/grid/grid.ts";
import { isWall, type Maze } from "../../../shared/grid/maze.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";

/** By which neighbours are walls: 1 above, 2 right, 4 below, 8 left. */
const JOINTS = "╬║═╚║║╔╠═╝═╩╗╣╦╬";

const wallGlyphs = new WeakMap<Maze, Uint16Array>();

function wallGlyphsOf(maze: Maze): Uint16Array {
  const cached = wallGlyphs.get(maze);
  if (cached) return cached;
  const glyphs = Uint16Array.from(maze.walls, (wall, cell) => {
    if (!wall) return 0;
    const at = (dx: number, dy: number) => maze.walls[cellAt(maze, xOf(maze, cell) + dx, yOf(maze, cell) + dy)] ?? 0;
    return JOINTS.charCodeAt(at(0, -1) + 2 * at(1, 0) + 4 * at(0, 1) + 8 * at(-1, 0));
  });
  wallGlyphs.set(maze, glyphs);
  return glyphs;
}

/** An area of the screen as a window onto an endless maze. */
export class Viewport {
  private readonly screen: Screen;
  private readonly area: Area;
  private readonly maze: Maze;
  private readonly centre: Cell;
  /** The centre's place within the area. A sprite is two cells wide, so it is left of the middle. */
  private readonly middle: { col: number; row: number };

  constructor(screen: Screen, area: Area, maze: Maze, centre: Cell) {
    this.screen = screen;
    this.area = area;
    this.maze = maze;
    this.centre = centre;
    this.middle = { col: (area.cols >> 1) - 1, row: area.rows >> 1 };
  }

  get isCalm(): boolean {
    return this.screen.isCalm;
  }

  drawWalls(fg: Colour = Colour.brightBlue): void {
    const { maze, area, screen } = this;
    const glyphs = wallGlyphsOf(maze);
    const left = wrap(xOf(maze, this.centre) - this.middle.col, maze.width);
    const top = yOf(maze, this.centre) - this.middle.row;
    for (let row = 0; row < area.rows; row++) {
      const rowStart = cellAt(maze, 0, top + row);
      for (let col = 0; col < area.cols; col++) {
        const glyph = glyphs[rowStart + ((left + col) % maze.width)];
        if (glyph) screen.put(area.col + col, area.row + row, glyph, fg);
      }
    }
  }

  /** Draws a sprite of several rows. */
  drawRows(cell: Cell, rows: readonly string[], fg: Colour): void {
    for (const [row, glyphs] of rows.entries()) this.draw(cell, glyphs, fg, 0, row);
  }

  /** Draws glyphs at an offset from a cell. They never cover a wall. */
  draw(cell: Cell, glyphs: string, fg: Colour, dx = 0, dy = 0): void {
    const { maze, area } = this;
    const row = this.middle.row + rowsTo(maze, this.centre, cell) + dy;
    if (row < 0 || row >= area.rows) return;
    const first = this.middle.col + colsTo(maze, this.centre, cell) + dx;
    for (let i = 0; i < glyphs.length; i++) {
      const col = first + i;
      if (col < 0 || col >= area.cols) continue;
      if (isWall(maze, cellAt(maze, xOf(maze, cell) + dx + i, yOf(maze, cell) + dy))) continue;
      this.screen.put(area.col + col, area.row + row, glyphs.charCodeAt(i), fg);
    }
  }
}
