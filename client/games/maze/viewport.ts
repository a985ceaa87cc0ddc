import { type Cell, cellAt, colsTo, ROW_COLS, rowsTo, shifted, wrap, xOf, yOf } from "../../../shared/grid/grid.ts";
import { isWall, type Maze } from "../../../shared/grid/maze.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";
import { fgOf, glyphOf, tileOf } from "../../screen/screen.ts";
import { jointAt } from "./walls.ts";

/** An area of the screen as a window onto an endless maze. */
export class Viewport {
  private readonly screen: Screen;
  private readonly area: Area;
  readonly maze: Maze;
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

  /** Fills the area with the packed screen cell that `tileAt` gives for each cell of the maze, unless that is 0. */
  drawTiles(tileAt: (cell: Cell) => number): void {
    const { maze, area, screen } = this;
    const left = wrap(xOf(maze, this.centre) - this.middle.col, maze.width);
    const top = yOf(maze, this.centre) - this.middle.row;
    for (let row = 0; row < area.rows; row++) {
      const rowStart = cellAt(maze, 0, top + row);
      for (let col = 0; col < area.cols; col++) {
        const tile = tileAt(rowStart + ((left + col) % maze.width));
        if (tile) screen.put(area.col + col, area.row + row, glyphOf(tile), fgOf(tile));
      }
    }
  }

  drawWalls(fg: Colour = Colour.brightBlue): void {
    this.drawTiles((cell) => (isWall(this.maze, cell) ? tileOf(jointAt(this.maze, cell), fg) : 0));
  }

  /** Whether a cell is in the area, or within `margin` columns of it. */
  shows(cell: Cell, margin = 0): boolean {
    const { col, row } = this.toScreen(cell);
    const { area } = this;
    return (
      Math.max(area.col - col, col + 1 - area.col - area.cols) <= margin &&
      ROW_COLS * Math.max(area.row - row, row + 1 - area.row - area.rows) <= margin
    );
  }

  /** Where a cell is on the screen. */
  toScreen(cell: Cell): { col: number; row: number } {
    const { maze, area, middle, centre } = this;
    return {
      col: area.col + middle.col + colsTo(maze, centre, cell),
      row: area.row + middle.row + rowsTo(maze, centre, cell),
    };
  }

  /** Recolours the wall at an offset from a cell, if there is one. */
  lightWall(cell: Cell, fg: Colour, dx: number, dy: number): void {
    const wall = shifted(this.maze, cell, dx, dy);
    if (!isWall(this.maze, wall) || !this.shows(wall)) return;
    const { col, row } = this.toScreen(wall);
    this.screen.recolour({ col, row, cols: 1, rows: 1 }, fg, Colour.black);
  }

  /** Unlike a sprite, words cover walls. */
  write(cell: Cell, words: string, fg: Colour, dx: number, dy: number): void {
    const start = shifted(this.maze, cell, dx, dy);
    for (let i = 0; i < words.length; i++) {
      const at = shifted(this.maze, start, i, 0);
      const { col, row } = this.toScreen(at);
      if (this.shows(at)) this.screen.put(col, row, words.charCodeAt(i), fg);
    }
  }

  /** Draws a sprite of several rows. */
  drawRows(cell: Cell, rows: readonly string[], fg: Colour): void {
    for (const [row, glyphs] of rows.entries()) this.draw(cell, glyphs, fg, 0, row);
  }

  /** Draws glyphs at an offset from a cell. They never cover a wall. A maze that is smaller than the area repeats. */
  draw(cell: Cell, glyphs: string, fg: Colour, dx = 0, dy = 0, bg?: Colour): void {
    const { maze, area } = this;
    const top = wrap(this.middle.row + rowsTo(maze, this.centre, cell) + dy, maze.height);
    const first = this.middle.col + colsTo(maze, this.centre, cell) + dx;
    for (let row = top; row < area.rows; row += maze.height) {
      for (let i = 0; i < glyphs.length; i++) {
        for (let col = wrap(first + i, maze.width); col < area.cols; col += maze.width) {
          if (!isWall(maze, shifted(maze, cell, dx + i, dy)))
            this.screen.put(area.col + col, area.row + row, glyphs.charCodeAt(i), fg, bg);
        }
      }
    }
  }
}
