import { type Cell, stepped } from "../../grid/grid.ts";
import { type Direction, directionOf, dxOf, dyOf, type Heading, NONE } from "../../grid/heading.ts";
import type { Controls } from "../../protocol/input.ts";
import { type Field, type Segment, SNAKE, type Snake, snakeAt } from "./world.ts";

/** Oldest first, including queued turns. */
export const segmentsOf = (field: Field, seat: number): Segment[] =>
  field.segments.filter((segment): segment is Segment => segment?.seat === seat).sort((a, b) => a.start - b.start);

/** The segment on which a snake takes a step. Its first step is number 1. */
const segmentAt = (segments: readonly Segment[], step: number): Segment =>
  segments.findLast(({ start }) => start < step) as Segment;

export function cellAtStep({ grid }: Field, segments: readonly Segment[], step: number): Cell {
  const { origin, heading, start } = segmentAt(segments, step);
  return stepped(grid, origin, heading, step - start);
}

export function bodyOf(field: Field, { seat, isAlive, steps, length }: Snake): Cell[] {
  const segments = segmentsOf(field, seat);
  return Array.from({ length: isAlive ? length : 0 }, (_, back) => cellAtStep(field, segments, steps - back));
}

/** A segment is needed until the tail is on the next one. */
function isPassed(field: Field, segment: Segment | undefined): boolean {
  const snake = segment && snakeAt(field, segment.seat);
  if (!segment || !snake?.isAlive) return true;
  return field.segments.some(
    (next) => next?.seat === segment.seat && next.start > segment.start && next.start <= snake.steps - snake.length,
  );
}

export function addSegment(field: Field, segment: Segment): void {
  const slot = field.segments.findIndex((other) => isPassed(field, other));
  field.segments[slot < 0 ? field.segments.length : slot] = segment;
}

/** Queues a turn for the first step that has none, so two quick turns both count. Reversing does nothing. */
function turn(field: Field, snake: Snake, heading: Heading): void {
  const segments = segmentsOf(field, snake.seat);
  const last = segments.at(-1) as Segment;
  const start = Math.max(snake.steps, last.start + 1);
  if (heading % 4 === last.heading % 4 || start >= snake.steps + SNAKE.maxQueuedTurns) return;
  addSegment(field, { seat: snake.seat, origin: cellAtStep(field, segments, start), heading, start });
}

/** The newly pressed part of a direction, on each axis. */
const justPressed = (was: Direction, is: Direction): Direction[] => [
  directionOf(dxOf(is) === dxOf(was) ? 0 : dxOf(is), 0),
  directionOf(0, dyOf(is) === dyOf(was) ? 0 : dyOf(is)),
];

/** Each key that has just gone down is a turn. The fire keys count too, which is what makes W, A, S and D work. */
export function pressKeys(field: Field, seat: number, { move, fire }: Controls): void {
  const snake = snakeAt(field, seat);
  if (!snake) return;
  const before = snake.keys;
  snake.keys = { move, fire };
  if (!snake.isAlive) return;
  for (const heading of [...justPressed(before.move, move), ...justPressed(before.fire, fire)])
    if (heading !== NONE) turn(field, snake, heading);
}
