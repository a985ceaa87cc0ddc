import type { MazeMode } from "../../../shared/games/maze/mode.ts";
import type { MazeArena } from "../../../shared/games/maze/player.ts";
import { type Cell, cellAt, colsTo, rowsTo } from "../../../shared/grid/grid.ts";
import { inRoom, isWall, type Maze } from "../../../shared/grid/maze.ts";
import type { GameRenderer } from "../../render/client-game.ts";
import { seatColour } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";
import { centredIn } from "../../screen/screen.ts";
import { drawPixels } from "../../widgets/pixels.ts";

export interface Blip {
  cell: Cell;
  glyphs: string;
  fg: Colour;
}

/** What differs between the maze games' maps. */
interface MapStyle<Arena> {
  modeOf(arena: Arena): MazeMode;
  /** The colour of what stands across a doorway, or at a corner. By default, walls are blue. */
  wallColour?(arena: Arena, cell: Cell): Colour;
  /** Later blips cover earlier ones. */
  enemies(arena: Arena, isRadar: boolean, now: number): Blip[];
  /** The rivals who show on the radar all the same. */
  revealed?(arena: Arena): readonly number[];
  /** The radar's glyphs for players. */
  own: string;
  friend: string;
}

/** A spectator's overview has the walls and every player. A radar scrolls with its player, and hides rivals. */
export function mapRenderer<Arena extends MazeArena>(style: MapStyle<Arena>): GameRenderer<Arena>["drawMap"] {
  return (screen, { predicted, now }, { area, centre, followed, nameOf, seats }, isRadar) => {
    const { maze } = predicted;
    const isHidden = (seat: number) =>
      isRadar && style.modeOf(predicted).isHostile(seat, followed) && !style.revealed?.(predicted).includes(seat);
    const players = predicted.players
      .filter(({ onMaze, seat }) => onMaze && !isHidden(seat))
      .sort((a, b) => Number(a.seat === followed) - Number(b.seat === followed))
      .map(({ seat, body }) => {
        const colour = seatColour(seats.find(({ id }) => id === seat) ?? { colour: seat });
        const [glyph, fg] = seat === followed ? [style.own, Colour.white] : [style.friend, colour];
        return { cell: body.cell, glyphs: isRadar ? glyph : nameOf(seat), fg };
      });
    const colourAt = (cell: Cell) =>
      style.wallColour?.(predicted, cell) ?? (isWall(maze, cell) ? Colour.blue : Colour.black);
    const map = isRadar ? area : drawRooms(screen, area, maze, colourAt);
    const middle = isRadar ? centre : cellAt(maze, maze.width >> 1, maze.height >> 1);
    for (const { cell, glyphs, fg } of [...style.enemies(predicted, isRadar, screen.isCalm ? 0 : now), ...players]) {
      const col = Math.floor((colsTo(maze, middle, cell) / maze.width + 0.5) * map.cols);
      const row = Math.floor((rowsTo(maze, middle, cell) / maze.height + 0.5) * map.rows);
      screen.text(map.col + Math.min(col, map.cols - glyphs.length), map.row + row, glyphs, fg);
    }
  };
}

/** Every room gets the same whole number of pixels. Returns the part of the area that this fills. */
function drawRooms(screen: Screen, area: Area, maze: Maze, colourAt: (cell: Cell) => Colour): Area {
  const { rooms, roomSize } = maze;
  const across = Math.max(1, Math.floor(area.cols / rooms.width));
  const down = Math.max(1, Math.floor((area.rows * 2) / rooms.height));
  const [cols, rows] = [across * rooms.width, Math.ceil((down * rooms.height) / 2)];
  const map = centredIn(area, cols, rows);
  drawPixels(screen, map, (x, y) => {
    const room = cellAt(rooms, Math.floor(x / across), Math.floor(y / down));
    const [isTop, isLeft] = [y % down === 0, x % across === 0];
    return isTop || isLeft
      ? colourAt(inRoom(maze, room, isLeft ? 0 : roomSize.cols >> 1, isTop ? 0 : roomSize.rows >> 1))
      : Colour.black;
  });
  return map;
}
