import { Heading } from "../../shared/grid/heading.ts";

/** Keys by their place on the keyboard, so that a shape such as QWE/AD/ZXC holds in any layout. */
export type Pad = Readonly<Record<string, Heading>>;

export interface Bindings {
  move: Pad;
  fire: Pad;
}

export const ARROWS_AND_KEYPAD: Pad = {
  ArrowUp: Heading.up,
  ArrowRight: Heading.right,
  ArrowDown: Heading.down,
  ArrowLeft: Heading.left,
  Numpad8: Heading.up,
  Numpad9: Heading.upRight,
  Numpad6: Heading.right,
  Numpad3: Heading.downRight,
  Numpad2: Heading.down,
  Numpad1: Heading.downLeft,
  Numpad4: Heading.left,
  Numpad7: Heading.upLeft,
};

export const LETTER_SQUARE: Pad = {
  KeyW: Heading.up,
  KeyE: Heading.upRight,
  KeyD: Heading.right,
  KeyC: Heading.downRight,
  KeyX: Heading.down,
  KeyS: Heading.down,
  KeyZ: Heading.downLeft,
  KeyA: Heading.left,
  KeyQ: Heading.upLeft,
};
