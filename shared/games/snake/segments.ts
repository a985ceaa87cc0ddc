import { type Cell, stepped } from "../../grid/grid.ts";
import { type Direction, directionOf, dxOf, dyOf, type Heading, NONE } from "../../grid/heading.ts";
import type { Controls } from "../../protocol/input.ts";
import { FIELD, type Field, type Leg, SNAKE, type Snake, snakeAt } from "./world.ts";

/** Oldest first, those still to come included. */
export const legsOf = (field: Field, seat: number): Leg[] =>
  field.legs.filter((leg): leg is Leg => leg?.seat === seat).sort((a, b) => a.start - b.start);

/** The leg on which a snake takes a step. Its first step is number 1. */
const legAt = (legs: readonly Leg[], step: number): Leg => legs.findLast(({ start }) => start < step) as Leg;

export function cellAtStep(legs: readonly Leg[], step: number): Cell {
  const { origin, heading, start } = legAt(legs, step);
  return stepped(FIELD, origin, heading, step - start);
}

export function bodyOf(field: Field, { seat, isAlive, steps, length }: Snake): Cell[] {
  const legs = legsOf(field, seat);
  return Array.from({ length: isAlive ? length : 0 }, (_, back) => cellAtStep(legs, steps - back));
}

/** A leg is needed until the tail is on the next one. */
function isPassed(field: Field, leg: Leg | undefined): boolean {
  const snake = leg && snakeAt(field, leg.seat);
  if (!leg || !snake?.isAlive) return true;
  return field.legs.some(
    (next) => next?.seat === leg.seat && next.start > leg.start && next.start <= snake.steps - snake.length,
  );
}

export function addLeg(field: Field, leg: Leg): void {
  const slot = field.legs.findIndex((other) => isPassed(field, other));
  field.legs[slot < 0 ? field.legs.length : slot] = leg;
}

/** The turn takes the next step that has none yet, so two quick turns both count. Reversing does nothing. */
function turn(field: Field, snake: Snake, heading: Heading): void {
  const legs = legsOf(field, snake.seat);
  const last = legs.at(-1) as Leg;
  const start = Math.max(snake.steps, last.start + 1);
  if (heading % 4 === last.heading % 4 || start >= snake.steps + SNAKE.mostPlanned) return;
  addLeg(field, { seat: snake.seat, origin: cellAtStep(legs, start), heading, start });
}

/** What is new in a direction, along each axis. */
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
