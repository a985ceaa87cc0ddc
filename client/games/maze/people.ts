import type { MazeMode } from "../../../shared/games/maze/mode.ts";
import type { MazeArena } from "../../../shared/games/maze/player.ts";
import { type Cell, colsTo, rowsTo } from "../../../shared/grid/grid.ts";
import { type GameRenderer, SPEECH_MS } from "../../render/client-game.ts";
import { seatColour } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import { glyphOf } from "../../screen/screen.ts";
import { shownPlayer } from "./camera.ts";

const MARK_MS = 8000;

interface PeopleStyle<Arena> {
  modeOf(arena: Arena): MazeMode;
  /** The rivals who are pointed out all the same. */
  revealed?(arena: Arena): readonly number[];
  /** The row of a player's sprite that has the initials. */
  nameRow: number;
}

/** Colours the initials, shows allies who are off screen at its edge, and draws quick chat. */
export function peopleRenderer<Arena extends MazeArena>(style: PeopleStyle<Arena>): GameRenderer<Arena>["drawPeople"] {
  return (screen, frame, { area, centre, followed, seats }, remarks) => {
    const { maze } = frame.snapshot;
    const [middleCol, middleRow] = [area.col + (area.cols >> 1) - 1, area.row + (area.rows >> 1)];

    /** Writes at a cell or, if that is off screen, at the edge with an arrow toward it. */
    const point = (cell: Cell, text: string, bg: Colour, rowOffset: number): void => {
      const [dx, dy] = [colsTo(maze, centre, cell), rowsTo(maze, centre, cell) + rowOffset];
      const [across, down] = [Math.abs(dx) / ((area.cols >> 1) - 1), Math.abs(dy) / ((area.rows - 1) >> 1)];
      const scale = Math.max(1, across, down);
      const arrow = scale === 1 ? "" : across >= down ? (dx < 0 ? "◄" : "►") : dy < 0 ? "▲" : "▼";
      const width = text.length + arrow.length;
      const col = Math.max(
        area.col,
        Math.min(area.col + area.cols - width, middleCol + Math.round(dx / scale) + 1 - (width >> 1)),
      );
      const row = middleRow + Math.round(dy / scale);
      screen.text(arrow === "►" ? col + text.length : col, row, arrow, bg);
      screen.text(arrow === "►" ? col : col + arrow.length, row, text, Colour.black, bg);
    };

    const revealed = style.revealed?.(frame.snapshot) ?? [];
    for (const seat of seats) {
      const shown = shownPlayer(frame, seat.id);
      if (!shown) continue;
      const bg = seatColour(seat);
      const remark = remarks.find((remark) => remark.seat === seat.id);
      const age = frame.now - (remark?.at ?? Number.NEGATIVE_INFINITY);
      const [col, row] = [
        middleCol + colsTo(maze, centre, shown.cell),
        middleRow + rowsTo(maze, centre, shown.cell) + style.nameRow,
      ];
      const isOnScreen =
        col >= area.col && col < area.col + area.cols - 1 && row >= area.row && row < area.row + area.rows;
      const isKnown = revealed.includes(seat.id) || !style.modeOf(frame.snapshot).isHostile(seat.id, followed);
      // The initials may be hidden, by a caption or by darkness.
      if (isOnScreen && glyphOf(screen.cells[row * screen.cols + col] ?? 0) === seat.name.charCodeAt(0))
        screen.text(col, row, seat.name, Colour.black, bg);
      else if (!isOnScreen && isKnown && shown.player.onMaze) point(shown.cell, seat.name, bg, style.nameRow);
      if (!remark) continue;
      const hasMovedOn = remark.cell !== undefined && (!isOnScreen || age >= SPEECH_MS || !shown.player.onMaze);
      if (hasMovedOn && age < MARK_MS) point(remark.cell as Cell, `${seat.name} ${remark.text}`, bg, -2);
      else if (isOnScreen && age < SPEECH_MS) point(shown.cell, remark.text, bg, -1);
    }
  };
}
