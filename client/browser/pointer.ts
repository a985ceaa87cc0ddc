import type { Display } from "../screen/display.ts";

/** Lets a mouse or a finger press the buttons on the screen, which `grid` covers exactly. */
export function listenToPointer(display: Display, grid: HTMLElement): void {
  const buttonUnder = ({ clientX, clientY }: MouseEvent) => {
    const { screen } = display;
    const { left, top, width, height } = grid.getBoundingClientRect();
    return screen.buttonAt(
      Math.floor(((clientX - left) / width) * screen.cols),
      Math.floor(((clientY - top) / height) * screen.rows),
    );
  };
  const showCursor = (event: MouseEvent) => {
    document.body.style.cursor = buttonUnder(event) ? "pointer" : "";
  };

  document.body.addEventListener("pointermove", showCursor);
  document.body.addEventListener("click", (event) => {
    buttonUnder(event)?.();
    display.paint();
    showCursor(event);
  });
}
