import { minBy } from "../../shared/min-by.ts";
import { type ButtonFocus, distanceBetween } from "../controls/button-focus.ts";
import type { Client, Verbs } from "../platform/platform.ts";
import type { Display } from "../screen/display.ts";
import type { Button } from "../screen/screen.ts";
import { cellUnder } from "./pointer.ts";
import { ThumbStick } from "./thumb-stick.ts";

/** How far, in columns, a finger may miss a button. */
const SLACK = 3;
/** A thumb that lands this soon after play has stopped was meant for a stick. */
const QUIET_MS = 500;

/**
 * A finger that lands on a button marks it, may slide to another, and presses it by lifting.
 * Anywhere else it works a stick: the left half moves and the right half fires. A spectator roams with either.
 */
export class TouchControls {
  private readonly client: Client;
  private readonly display: Display;
  private readonly focus: ButtonFocus;
  private readonly grid: HTMLElement;
  private readonly move = new ThumbStick("move");
  private readonly fire = new ThumbStick("fire");
  private buttonFinger: number | undefined;
  private quietAt = 0;

  constructor(client: Client, display: Display, focus: ButtonFocus, grid: HTMLElement) {
    this.client = client;
    this.display = display;
    this.focus = focus;
    this.grid = grid;
    const on = (type: `pointer${"down" | "move" | "up" | "cancel"}`, handle: (event: PointerEvent) => void) =>
      addEventListener(type, (event) => {
        if (event.pointerType !== "touch") return;
        handle(event);
        const { move, fire } = this;
        // A runner cannot fire, so a thumb that strays must not spoil a shot.
        client.setSticks({ move: move.direction, fire: fire.direction, run: move.isFar && fire.finger === undefined });
        display.paint();
      });
    on("pointerdown", (event) => this.land(event));
    on("pointermove", (event) => this.slide(event));
    on("pointerup", (event) => this.lift(event)?.press());
    on("pointercancel", (event) => this.lift(event));
    // Otherwise a click would follow each tap, and Safari would zoom or magnify.
    for (const type of ["touchstart", "touchend"]) {
      document.body.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
    }
  }

  /** Call it for every frame. With no names, there are no sticks. */
  show(names: Verbs | undefined): void {
    this.move.show(names?.move);
    this.fire.show(names?.fire);
    if (names && (this.move.finger ?? this.fire.finger) !== undefined) this.quietAt = performance.now() + QUIET_MS;
  }

  private land(event: PointerEvent): void {
    const isSteering = this.client.stickVerbs !== undefined;
    if (this.buttonNear(event) && (isSteering || performance.now() >= this.quietAt)) {
      this.buttonFinger = event.pointerId;
      this.slide(event);
      return;
    }
    const stick = isSteering && event.clientX > innerWidth / 2 ? this.fire : this.move;
    if (stick.finger === undefined) stick.grab(event);
  }

  private slide(event: PointerEvent): void {
    if (event.pointerId === this.buttonFinger) this.focus.hold(this.buttonNear(event));
    else this.stickUnder(event)?.drag(event);
  }

  /** Returns the button that the finger had chosen. */
  private lift(event: PointerEvent): Button | undefined {
    this.stickUnder(event)?.letGo();
    if (event.pointerId !== this.buttonFinger) return undefined;
    this.buttonFinger = undefined;
    this.focus.hold(undefined);
    if (this.client.stickVerbs) this.quietAt = 0;
    return this.buttonNear(event);
  }

  private stickUnder({ pointerId }: PointerEvent): ThumbStick | undefined {
    return [this.move, this.fire].find(({ finger }) => finger === pointerId);
  }

  private buttonNear(event: PointerEvent): Button | undefined {
    const { screen } = this.display;
    const cell = cellUnder(event, this.grid, screen);
    const near = screen.buttons.filter(({ area }) => distanceBetween(cell, area) <= SLACK);
    return minBy(near, ({ area }) => distanceBetween(cell, area));
  }
}
