import { type Direction, directionOf, NONE } from "../../shared/grid/heading.ts";

/** How far a finger goes before it counts, in CSS pixels. */
const LENGTH = 20;
/** To turn again without lifting, it must go this many times further along the new axis than along the old. */
const CLEAR_TURN = 2;

type Finger = Record<"pointerId" | "clientX" | "clientY", number>;

/** One turn for each swipe, along its main axis, wherever it starts. The latest finger counts. */
export class Swipe {
  direction: Direction = NONE;
  private from: Finger | undefined;

  start(finger: Finger): void {
    this.from = finger;
    this.direction = NONE;
  }

  drag(finger: Finger): void {
    if (finger.pointerId !== this.from?.pointerId) return;
    const [dx, dy] = [finger.clientX - this.from.clientX, finger.clientY - this.from.clientY];
    const [main, other] = [Math.max(Math.abs(dx), Math.abs(dy)), Math.min(Math.abs(dx), Math.abs(dy))];
    if (main < LENGTH) return;
    this.from = finger;
    if (this.direction === NONE || main > CLEAR_TURN * other) this.direction = alongMainAxis(dx, dy);
  }

  end({ pointerId }: Finger): void {
    if (pointerId !== this.from?.pointerId) return;
    this.from = undefined;
    this.direction = NONE;
  }
}

export const alongMainAxis = (dx: number, dy: number): Direction =>
  Math.abs(dx) > Math.abs(dy) ? directionOf(dx, 0) : directionOf(0, dy);
