import { DoubleTapGuard } from "../controls/double-tap-guard.ts";
import type { Display } from "../screen/display.ts";
import type { Area, Screen } from "../screen/screen.ts";

/** The cell at a pointer, on a screen that `grid` covers exactly. */
export function cellUnder({ clientX, clientY }: MouseEvent, grid: HTMLElement, { cols, rows }: Screen): Area {
  const { left, top, width, height } = grid.getBoundingClientRect();
  const [col, row] = [((clientX - left) / width) * cols, ((clientY - top) / height) * rows];
  return { col: Math.floor(col), row: Math.floor(row), cols: 1, rows: 1 };
}

/** Lets a mouse or a pen press the buttons on the screen. */
export function listenToPointer(display: Display, grid: HTMLElement, isPlaying: () => boolean): void {
  const guard = new DoubleTapGuard();
  const buttonUnder = (event: MouseEvent) => {
    const { col, row } = cellUnder(event, grid, display.screen);
    return display.screen.buttonAt(col, row);
  };
  const showCursor = (event: MouseEvent) => {
    document.body.style.cursor = buttonUnder(event) ? "pointer" : "";
  };

  const slide = (event: MouseEvent) => {
    const button = event.buttons === 1 ? buttonUnder(event) : undefined;
    if (button?.isSlider) button.press();
    showCursor(event);
  };
  for (const type of ["pointerdown", "pointermove"] as const) document.body.addEventListener(type, slide);
  // A knock on the mouse must not open a menu over the game, or go back a page.
  for (const type of ["contextmenu", "mouseup"])
    addEventListener(type, (event) => isPlaying() && event.preventDefault());
  document.body.addEventListener("click", (event) => {
    if (event.target !== document.body) return;
    guard.press(buttonUnder(event), display.screen, event);
    display.paint();
    showCursor(event);
  });
}
