import type { Replay } from "../net/replay.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { minutesAndSeconds } from "../screen/text.ts";
import type { Playback } from "./playback.ts";

/** Where two fall in one cell, the later in this list shows. */
const MARKS = new Map([
  ["death", { glyph: "x", fg: Colour.brightRed }],
  ["level", { glyph: "║", fg: Colour.brightGreen }],
  ["queen", { glyph: "Q", fg: Colour.brightMagenta }],
]);

const SPEED_NAMES: Record<number, string> = { 0.25: "¼", 0.5: "½" };

export interface Mark {
  kind: string;
  position: number;
}

export function marksOf({ index, starts, levels }: Replay): Mark[] {
  const events = index.chunks.flatMap(({ marks }, place) =>
    marks.map(([kind, tick]) => ({ kind, position: (starts[place] ?? 0) + tick })),
  );
  const marks = [...events, ...levels.slice(1).map(({ position }) => ({ kind: "level", position }))];
  return [...MARKS.keys()].flatMap((kind) => marks.filter((mark) => mark.kind === kind));
}

/** The time, and a bar that seeks where it is pressed. It is drawn on the area's last row. */
export function drawTimeline(screen: Screen, area: Area, playback: Playback, marks: readonly Mark[]): void {
  const { position, speed, isPaused, hasEnded, tickRate, replay } = playback;
  const timeAt = (ticks: number) => minutesAndSeconds(Math.floor(ticks / tickRate));
  const row = area.row + area.rows - 1;
  const total = timeAt(replay.ticks - 1);
  const pace = hasEnded ? "■  " : isPaused ? "▌▌ " : `►${speed === 1 ? "  " : `×${SPEED_NAMES[speed] ?? speed}`}`;
  screen.fill(area, Colour.blue);
  const left = screen.text(
    area.col,
    row,
    ` ${pace} ${timeAt(position).padStart(total.length)} `,
    Colour.white,
    Colour.blue,
  );
  const cols = area.col + area.cols - left - total.length - 2;
  screen.text(left + cols + 1, row, total, Colour.grey, Colour.blue);
  const colOf = (ticks: number) => Math.round(((cols - 1) * ticks) / Math.max(1, replay.ticks - 1));
  const played = colOf(position);
  for (let col = 0; col < cols; col++) {
    screen.text(
      left + col,
      row,
      col <= played ? "━" : "─",
      col <= played ? Colour.brightCyan : Colour.grey,
      Colour.blue,
    );
    screen.slider({ ...area, col: left + col, cols: 1 }, () => playback.seek((col * (replay.ticks - 1)) / (cols - 1)));
  }
  for (const mark of marks) {
    const { glyph = "", fg = Colour.white } = MARKS.get(mark.kind) ?? {};
    screen.text(left + Math.min(cols - 1, colOf(mark.position)), row, glyph, fg, Colour.blue);
  }
  screen.text(left + played, row, "█", Colour.white, Colour.blue);
}
