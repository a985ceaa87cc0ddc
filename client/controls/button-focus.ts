import { ROW_COLS } from "../../shared/grid/grid.ts";
import { dxOf, dyOf, type Heading } from "../../shared/grid/heading.ts";
import { minBy } from "../../shared/min-by.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Button, Screen } from "../screen/screen.ts";

const gapBetween = (start: number, length: number, otherStart: number, otherLength: number): number =>
  Math.max(0, start - otherStart - otherLength + 1, otherStart - start - length + 1);

/** In columns: 0 if they overlap, 1 if they are side by side. */
export const distanceBetween = (a: Area, b: Area): number =>
  Math.hypot(gapBetween(a.col, a.cols, b.col, b.cols), ROW_COLS * gapBetween(a.row, a.rows, b.row, b.rows));

/** Highlights one button. It lets a gamepad work any menu, and shows what a finger is on. */
export class ButtonFocus {
  current: Button | undefined;
  /** Whether a finger or the page's own focus is holding it. A gamepad always does. */
  private isHeld = false;
  private heading = "";
  private buttons: Button[] = [];

  hold(button: Button | undefined): void {
    this.isHeld = button !== undefined;
    this.current = button;
    if (button?.isSlider) button.press();
  }

  /** Call it after the scene has drawn. */
  draw(screen: Screen): void {
    const previous = screen.heading === this.heading ? this.current : undefined;
    this.heading = screen.heading;
    this.buttons = screen.buttons;
    this.current = previous ? this.successorOf(previous) : this.buttons[0];
    if (this.current && (screen.device === "gamepad" || (this.isHeld && previous))) {
      screen.recolour(this.current.area, Colour.white, Colour.magenta);
    }
  }

  /** Each frame has new buttons, and one may have moved or changed its name. */
  private successorOf({ label, area }: Button): Button | undefined {
    const namesakes = this.buttons.filter((button) => button.label === label);
    return minBy(namesakes.length > 0 ? namesakes : this.buttons, (other) => distanceBetween(area, other.area));
  }

  /** Up and down go row by row, and round. Left and right keep to the row. */
  move(heading: Heading): void {
    const from = this.current?.area;
    if (!from) return;
    const [dx, dy] = [dxOf(heading), dyOf(heading)];
    const lap = 1000;
    const rowsOn = ({ row }: Area) => ((row - from.row) * dy + lap) % lap;
    const ahead = this.buttons.filter(({ area }) =>
      dy === 0 ? area.row === from.row && (area.col - from.col) * dx > 0 : area.row !== from.row,
    );
    const across = (area: Area) => gapBetween(area.col, area.cols, from.col, from.cols);
    this.current = minBy(ahead, ({ area }) => rowsOn(area) * lap + across(area)) ?? this.current;
    if (dy === 0 && this.current?.isSlider) this.current.press();
  }
}
