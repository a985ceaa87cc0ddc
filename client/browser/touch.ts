import { NONE } from "../../shared/grid/heading.ts";
import { minBy } from "../../shared/min-by.ts";
import type { Controls } from "../../shared/protocol/input.ts";
import { type ButtonFocus, distanceBetween } from "../controls/button-focus.ts";
import { DoubleTapGuard } from "../controls/double-tap-guard.ts";
import { Swipe } from "../controls/swipe.ts";
import type { Client, Verbs } from "../platform/platform.ts";
import type { Display } from "../screen/display.ts";
import type { Button } from "../screen/screen.ts";
import { cellUnder } from "./pointer.ts";
import { ThumbStick } from "./thumb-stick.ts";

/** How far, in columns, a finger may miss a button. */
const SLACK = 3;
const TREMBLE_PIXELS = 6;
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
  private readonly swipe = new Swipe();
  private readonly guard = new DoubleTapGuard();
  private buttonFinger: number | undefined;
  /** The button that the finger was last seen on. */
  private touched: Button | undefined;
  private touchedAt = { clientX: 0, clientY: 0 };
  private quietAt = 0;
  private names: Verbs | undefined;

  constructor(client: Client, display: Display, focus: ButtonFocus, grid: HTMLElement) {
    this.client = client;
    this.display = display;
    this.focus = focus;
    this.grid = grid;
    const on = (type: `pointer${"down" | "move" | "up" | "cancel"}`, handle: (event: PointerEvent) => void) =>
      addEventListener(type, (event) => {
        if (event.pointerType !== "touch") return;
        handle(event);
        client.setSticks(this.controls);
        display.paint();
      });
    on("pointerdown", (event) => this.land(event));
    on("pointermove", (event) => this.slide(event));
    on("pointerup", (event) => this.guard.press(this.lift(event), display.screen, event));
    on("pointercancel", (event) => this.lift(event));
    // Otherwise a click would follow each tap, and Safari would zoom or magnify.
    for (const type of ["touchstart", "touchend"]) {
      document.body.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
    }
  }

  private get controls(): Controls {
    const { move, fire, swipe } = this;
    const verbs = this.client.stickVerbs;
    if (verbs?.onlyTurns) return { move: swipe.direction, fire: NONE };
    if (!verbs) return { move: move.direction === NONE ? fire.direction : move.direction, fire: NONE };
    // A runner cannot fire, so a thumb that strays must not spoil a shot.
    return { move: move.direction, fire: fire.direction, run: move.isFar && fire.finger === undefined };
  }

  /** Call it for every frame. With no names, there are no sticks. */
  show(names: Verbs | undefined): void {
    // Swipes need no rings, which would only cover the field.
    const rings = names?.onlyTurns ? undefined : names;
    this.move.show(rings?.move);
    this.fire.show(rings?.fire);
    // A thumb that was already down starts to steer with the game.
    if (!names !== !this.names && (this.move.finger ?? this.fire.finger) !== undefined)
      this.client.setSticks(this.controls);
    this.names = names;
    if (names && (this.move.finger ?? this.fire.finger) !== undefined) this.quietAt = performance.now() + QUIET_MS;
  }

  private land(event: PointerEvent): void {
    const isSteering = this.client.stickVerbs !== undefined;
    if (this.buttonNear(event) && (isSteering || performance.now() >= this.quietAt)) {
      this.buttonFinger = event.pointerId;
      this.slide(event);
      return;
    }
    this.swipe.start(event);
    const stick = event.clientX > innerWidth / 2 ? this.fire : this.move;
    if (stick.finger === undefined) stick.grab(event);
  }

  private slide(event: PointerEvent): void {
    this.swipe.drag(event);
    this.stickUnder(event)?.drag(event);
    if (event.pointerId !== this.buttonFinger) return;
    const button = this.buttonNear(event);
    // A finger that only trembles has not chosen whatever has moved under it.
    if (
      event.type === "pointerdown" ||
      Math.hypot(event.clientX - this.touchedAt.clientX, event.clientY - this.touchedAt.clientY) > TREMBLE_PIXELS
    ) {
      this.touched = button;
      this.touchedAt = event;
      this.focus.hold(button);
    }
  }

  /** Returns the button that the finger had chosen. */
  private lift(event: PointerEvent): Button | undefined {
    this.stickUnder(event)?.letGo();
    this.swipe.end(event);
    if (event.pointerId !== this.buttonFinger) return undefined;
    this.buttonFinger = undefined;
    this.focus.hold(undefined);
    if (this.client.stickVerbs) this.quietAt = 0;
    return this.display.screen.buttons.find(
      ({ label, area }) => label === this.touched?.label && distanceBetween(area, this.touched.area) === 0,
    );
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
