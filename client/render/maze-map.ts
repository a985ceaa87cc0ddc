import { type Cell, cellAt, colsTo, rowsTo } from "../../shared/grid/grid.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { inRoom, isOpen, type Maze } from "../../shared/grid/maze.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { drawPixels } from "../widgets/pixels.ts";

export interface Blip {
  cell: Cell;
  glyphs: string;
  fg: Colour;
}

/**
 * The whole maze, shrunk to an area, with later blips over earlier ones.
 * Given a centre it scrolls round that, and leaves out the walls.
 */
export function drawMazeMap(screen: Screen, area: Area, maze: Maze, blips: readonly Blip[], centre?: Cell): void {
  const map = centre === undefined ? drawRooms(screen, area, maze) : area;
  const middle = centre ?? cellAt(maze, maze.width >> 1, maze.height >> 1);
  for (const { cell, glyphs, fg } of blips) {
    const col = Math.floor((colsTo(maze, middle, cell) / maze.width + 0.5) * map.cols);
    const row = Math.floor((rowsTo(maze, middle, cell) / maze.height + 0.5) * map.rows);
    screen.text(map.col + Math.min(col, map.cols - glyphs.length), map.row + row, glyphs, fg);
  }
}

/** Every room gets the same whole number of pixels. Returns the part of the area that this fills. */
function drawRooms(screen: Screen, area: Area, maze: Maze): Area {
  const { rooms } = maze;
  const across = Math.max(1, Math.floor(area.cols / rooms.width));
  const down = Math.max(1, Math.floor((area.rows * 2) / rooms.height));
  const [cols, rows] = [across * rooms.width, Math.ceil((down * rooms.height) / 2)];
  const map = { col: area.col + ((area.cols - cols) >> 1), row: area.row + ((area.rows - rows) >> 1), cols, rows };
  drawPixels(screen, map, (x, y) => {
    const room = cellAt(rooms, Math.floor(x / across), Math.floor(y / down));
    const [isTop, isLeft] = [y % down === 0, x % across === 0];
    const isCorner = isTop && isLeft && maze.walls[inRoom(maze, room, 0, 0)] === 1;
    const isWall =
      isCorner || (isTop && !isOpen(maze, room, Heading.up)) || (isLeft && !isOpen(maze, room, Heading.left));
    return isWall ? Colour.blue : Colour.black;
  });
  return map;
}
