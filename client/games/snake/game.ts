import { segmentsOf } from "../../../shared/games/snake/segments.ts";
import { isMoving, isOver } from "../../../shared/games/snake/step.ts";
import {
  EventKind,
  FIELD,
  type Field,
  optionsOf,
  type Snake,
  snakeAt,
  TICK_RATE,
  ticksLeft,
} from "../../../shared/games/snake/world.ts";
import { type Cell, cellAt, type Grid, shifted, xOf, yOf } from "../../../shared/grid/grid.ts";
import type { Tune } from "../../platform/platform.ts";
import type { ClientGame, Viewpoint } from "../../render/client-game.ts";
import { SPEECH_MS } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { seatColour } from "../../render/game-source.ts";
import { drawCaption } from "../../render/wipe.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";
import { centredIn } from "../../screen/screen.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import { drawPixels } from "../../widgets/pixels.ts";

const FRUIT = { glyphs: "()", fg: Colour.brightRed };
const WALL_COLOUR = Colour.brightBlue;
const POINTING = "▲►▼◄";
const CRASH_MS = 800;

const TUNES: Record<number, Tune> = {
  [EventKind.ate]: { notes: [660, 990], noteMs: 35, rank: 2 },
  [EventKind.crashed]: { notes: [300, 220, 150, 100], noteMs: 70, rank: 4 },
};

const colourOf = ({ seats }: Viewpoint, seat: number): Colour =>
  seatColour(seats.find(({ id }) => id === seat) ?? { colour: seat });

/** A cell is a square of this many pixels. One row of wall may be cut off, rather than halve the field. */
const scaleFor = ({ cols, rows }: Area, { width, height }: Grid): number =>
  Math.max(1, Math.min(Math.floor(cols / width), Math.floor((2 * rows + 2) / height)));

function boxOf(area: Area, grid: Grid): Area {
  const scale = scaleFor(area, grid);
  return centredIn(area, grid.width * scale, Math.min(area.rows, Math.ceil((grid.height * scale) / 2)));
}

function drawField(screen: Screen, { predicted, events, now, seat }: RenderFrame<Field>, viewpoint: Viewpoint): void {
  const { area, nameOf } = viewpoint;
  const { grid } = predicted;
  const scale = scaleFor(area, grid);
  const box = boxOf(area, grid);
  const colours = Array.from<number, Colour>(predicted.walls, (wall) => (wall ? WALL_COLOUR : Colour.black));
  // Glyphs need a whole row to themselves, which only an even scale gives every cell.
  const label = (cell: Cell, text: string, fg: Colour, bg: Colour) =>
    screen.text(
      box.col + xOf(grid, cell) * scale + ((scale - text.length) >> 1),
      box.row + (((2 * yOf(grid, cell) + 1) * scale - 1) >> 2),
      text,
      fg,
      bg,
    );
  const fruit = predicted.fruit.filter((cell) => cell !== undefined);
  for (const cell of fruit) colours[cell] = FRUIT.fg;
  for (const snake of predicted.snakes) {
    for (const [index, cell] of snake.body.entries())
      colours[cell] = index === 0 && snake.seat === seat ? Colour.white : colourOf(viewpoint, snake.seat);
  }
  drawPixels(
    screen,
    box,
    (x, y) => colours[cellAt(grid, Math.floor(x / scale), Math.floor(y / scale))] ?? Colour.black,
  );

  const drawHead = ({ seat: owner, body: [head, neck] }: Snake) => {
    if (head === undefined || neck === undefined) return;
    // The arrow shows the last turn asked for, before the step that takes it.
    const arrow = POINTING.charAt((segmentsOf(predicted, owner).at(-1)?.heading ?? 0) / 2);
    label(head, arrow.repeat(2), Colour.black, colours[head] ?? Colour.black);
    label(neck, nameOf(owner), Colour.black, colourOf(viewpoint, owner));
  };
  if (scale > 1) {
    for (const cell of fruit) label(cell, FRUIT.glyphs, Colour.white, FRUIT.fg);
    predicted.snakes.forEach(drawHead);
  }
  for (const { kind, cell, at } of events) {
    if (kind === EventKind.crashed && now - at < CRASH_MS) label(cell, "XX".slice(0, scale), Colour.yellow, Colour.red);
  }
  const own = seat === undefined ? undefined : snakeAt(predicted, seat);
  const [head, neck] = own && !isMoving(predicted, own) ? own.body : [];
  if (head === undefined || neck === undefined) return;
  const isBelow = yOf(grid, neck) < yOf(grid, head) || yOf(grid, head) < 3;
  // At scale 1 two cells share a row.
  const apart = scale > 1 ? 1 : 2;
  label(shifted(grid, head, 0, isBelow ? apart : -apart), "You", Colour.white, Colour.black);
}

function caption({ snapshot, interpolatedTick, seat }: RenderFrame<Field>, { seats }: Viewpoint): string[] | undefined {
  if (snapshot.options.arena || isOver(snapshot)) return undefined;
  const absentee = seats.find(({ id }) => snakeAt(snapshot, id)?.isAway);
  if (absentee) {
    const wait = minutesAndSeconds(absentee.secondsHeld);
    return [
      `${absentee.name} dropped out`,
      seat === undefined ? `They have ${wait} to return` : `You win in ${wait}, unless they return`,
    ];
  }
  return interpolatedTick < snapshot.startsAt
    ? [String(Math.ceil((snapshot.startsAt - Math.max(0, interpolatedTick)) / TICK_RATE))]
    : undefined;
}

export const snakeClient: ClientGame<Field> = {
  info: {
    title: "Snake",
    aim: "Eat fruit. Hit nothing else.",
    legend: [
      { glyphs: "►►", fg: Colour.white, meaning: "Your head is the white one" },
      { ...FRUIT, meaning: "Fruit: you grow and score" },
      { glyphs: "██", fg: WALL_COLOUR, meaning: "Wall: deadly, as any snake is" },
    ],
    describe: (settings) => `Snake ${optionsOf(settings).arena ? "arena" : "duel"}, speed ${optionsOf(settings).speed}`,
  },
  controls: { verbs: { move: "Turn", fire: "Turn", onlyTurns: true } },
  layout: {
    minRows: FIELD.height + 2,
    minCols: 2 * FIELD.width,
    hasRoomForScores: (area, tableCols) => area.cols - tableCols >= FIELD.width * scaleFor(area, FIELD),
  },
  camera: { locate: ({ predicted }, seat) => snakeAt(predicted, seat)?.body[0] ?? 0 },
  renderer: {
    createField: () => ({
      draw(screen, frame, viewpoint) {
        drawField(screen, frame, viewpoint);
        const lines = caption(frame, viewpoint);
        if (lines) drawCaption(screen, viewpoint.area, lines);
      },
    }),
    drawPeople(screen, frame, viewpoint, remarks) {
      const { grid } = frame.predicted;
      const box = boxOf(viewpoint.area, grid);
      for (const { seat, text, at } of remarks) {
        const head = snakeAt(frame.predicted, seat)?.body[0];
        if (head === undefined || frame.now - at > SPEECH_MS) continue;
        const col = box.col + Math.floor((xOf(grid, head) * box.cols) / grid.width) - (text.length >> 1);
        const row = box.row + Math.max(0, ((yOf(grid, head) * scaleFor(viewpoint.area, grid)) >> 1) - 1);
        screen.text(Math.max(0, col), row, text, Colour.black, colourOf(viewpoint, seat));
      }
    },
  },
  hud: {
    status({ predicted }, { followed }) {
      const ticks = ticksLeft(predicted);
      const { fruit = 0, body = [] } = snakeAt(predicted, followed) ?? {};
      return [
        { text: `Score ${fruit * predicted.options.fruitPoints}` },
        { text: `Length ${body.length}` },
        ...(Number.isFinite(ticks)
          ? [{ text: minutesAndSeconds(Math.max(0, Math.ceil(ticks / TICK_RATE))), fg: Colour.yellow }]
          : []),
      ];
    },
    announce: ({ kind, seat }, nameOf) => (kind === EventKind.crashed ? `${nameOf(seat)} crashed` : undefined),
  },
  sounds: (_before, _frame, events, { followed }) =>
    events.flatMap(({ kind, seat }) =>
      TUNES[kind] ? [{ tune: TUNES[kind], loudness: seat === followed ? 1 : 0.3 }] : [],
    ),
};
