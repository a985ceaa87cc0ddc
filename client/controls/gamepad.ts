import { bearing, type Direction, directionOf, dxOf, dyOf, NONE } from "../../shared/grid/heading.ts";
import { type Controls, IDLE } from "../../shared/protocol/input.ts";
import type { Client } from "../platform/platform.ts";
import { MENU_KEY } from "../widgets/actions.ts";
import type { ButtonFocus } from "./button-focus.ts";
import { alongMainAxis } from "./swipe.ts";

/** A gamepad in the web's standard layout. */
export interface PadState {
  axes: readonly number[];
  buttons: readonly { pressed: boolean }[];
}

const BUTTONS = { a: 0, b: 1, x: 2, y: 3, shoulder: 5, start: 9, up: 12, down: 13, left: 14, right: 15 };
type ButtonName = keyof typeof BUTTONS;

const ESCAPE = { key: "Escape", code: "Escape", repeat: false };
const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 130;
/** A and B also fire, so a menu takes them only after this long without a shot or a mashed button. */
const QUIET_MS = 600;

/** Steers with a gamepad during play, and moves among the buttons at any other time. */
export class GamepadControls {
  private readonly client: Client;
  private readonly focus: ButtonFocus;
  private held: ButtonName[] = [];
  private sticks: Controls = IDLE;
  private pointed: Direction = NONE;
  private repeatsAt = 0;
  private quietAt = 0;

  constructor(client: Client, focus: ButtonFocus) {
    this.client = client;
    this.focus = focus;
  }

  /** Call it for every frame. All the pads act as one. Returns whether any is in use. */
  update(pads: readonly PadState[], now: number): boolean {
    const held = (Object.keys(BUTTONS) as ButtonName[]).filter((name) =>
      pads.some(({ buttons }) => buttons[BUTTONS[name]]?.pressed),
    );
    const pressed = held.filter((name) => !this.held.includes(name));
    this.held = held;
    const stick = (axis: number) =>
      pads
        .map(({ axes }) => stickDirection(axes[axis], axes[axis + 1], this.client.stickVerbs?.onlyTurns))
        .find((way) => way !== NONE);
    const move = stick(0) ?? this.cross("up", "right", "down", "left");
    const fire = stick(2) ?? this.cross("y", "b", "a", "x");

    if (this.client.stickVerbs) {
      this.setSticks({ move, fire, ...(held.includes("shoulder") && { run: true }) });
      this.pointed = move;
      this.repeatsAt = Number.POSITIVE_INFINITY;
      if (move !== NONE || fire !== NONE) this.quietAt = now + QUIET_MS;
    } else {
      // A spectator roams with the right stick.
      this.setSticks({ move: stick(2) ?? NONE, fire: NONE });
      this.point(move, now);
      this.choose(pressed, now);
    }
    if (pressed.includes("start")) this.start(now);
    return held.length > 0 || move !== NONE || fire !== NONE;
  }

  private cross(up: ButtonName, right: ButtonName, down: ButtonName, left: ButtonName): Direction {
    const is = (name: ButtonName) => Number(this.held.includes(name));
    return directionOf(is(right) - is(left), is(down) - is(up));
  }

  /** An idle pad says nothing, so that it does not overrule a thumb on the screen. */
  private setSticks(sticks: Controls): void {
    const directions = [sticks, this.sticks].flatMap(({ move, fire }) => [move, fire]);
    if (directions.some((direction) => direction !== NONE)) this.client.setSticks(sticks);
    this.sticks = sticks;
  }

  private point(direction: Direction, now: number): void {
    if (dxOf(direction) !== 0 && dyOf(direction) !== 0) return;
    const isNew = direction !== this.pointed;
    this.pointed = direction;
    if (direction === NONE || (!isNew && now < this.repeatsAt)) return;
    this.repeatsAt = now + (isNew ? FIRST_REPEAT_MS : REPEAT_MS);
    this.focus.move(direction);
  }

  private choose(pressed: ButtonName[], now: number): void {
    if (!pressed.includes("a") && !pressed.includes("b")) return;
    if (now < this.quietAt) this.quietAt = now + QUIET_MS;
    else if (pressed.includes("a")) this.focus.current?.press();
    // Esc would leave a running game, so there B goes to its menu.
    else if (!this.client.press(MENU_KEY)) this.client.press(ESCAPE);
  }

  private start(now: number): void {
    this.quietAt = now;
    if (!this.client.press(MENU_KEY)) this.focus.current?.press();
  }
}

const DEAD_ZONE = 0.35;

/** Where a stick points. Each axis runs from -1 to 1. */
export const stickDirection = (x = 0, y = 0, isFourWay = false): Direction =>
  Math.hypot(x, y) < DEAD_ZONE ? NONE : (isFourWay ? alongMainAxis : bearing)(x, y);

/** By pad, the axes of its right stick. */
const rightSticks = new Map<string, number[]>();

/** A pad that the browser does not know lists its triggers among its axes, where they rest at one end. */
export function inStandardLayout(pad: PadState & { id: string; mapping: string }): PadState {
  const { id, axes, buttons } = pad;
  if (pad.mapping === "standard") return pad;
  // On Linux, axes 2 and 5 are triggers, and read 0 until they are first pulled.
  const isStick = (axis: number) =>
    axis > 1 && Math.abs(axes[axis] ?? 1) < DEAD_ZONE && !(axes.length >= 6 && axes.length <= 8 && axis === 2);
  const right = rightSticks.get(id) ?? [...axes.keys()].filter(isStick).slice(0, 2);
  rightSticks.set(id, right);
  return { axes: [0, 1, ...right].map((axis) => axes[axis] ?? 0), buttons };
}
