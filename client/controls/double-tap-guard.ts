import type { Button, Screen } from "../screen/screen.ts";

const DOUBLE_TAP = { ms: 400, pixels: 16 };

type Tap = Record<"clientX" | "clientY" | "timeStamp", number>;

/** Keeps the second half of a double tap off whatever has taken the place of the button that the first half pressed. */
export class DoubleTapGuard {
  private last: { button: Button; heading: string; x: number; y: number; at: number } | undefined;

  press(button: Button | undefined, { heading }: Screen, { clientX: x, clientY: y, timeStamp: at }: Tap): void {
    if (!button) return;
    const { last } = this;
    const isSame = last?.heading === heading && JSON.stringify(last.button.area) === JSON.stringify(button.area);
    if (last && at - last.at < DOUBLE_TAP.ms && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels && !isSame)
      return;
    this.last = { button, heading, x, y, at };
    button.press();
  }
}
