/**
 * Makes one CSS pixel inside `element`, which fills the window, one pixel of the device, and reports its size now and
 * at each resize or zoom.
 *
 * xterm.js measures its font in CSS pixels and rounds, so at a ratio such as 1.25 no font size gives a cell of exactly
 * 8 by 16. It has no option for the ratio: the zoom cancels the real one, and the page says it is 1 from then on.
 */
export function useDevicePixels(element: HTMLElement, resized: (width: number, height: number) => void): () => void {
  const realRatio: () => number = Object.getOwnPropertyDescriptor(window, "devicePixelRatio")?.get ?? (() => 1);
  Object.defineProperty(window, "devicePixelRatio", { value: 1 });

  const measure = () => {
    element.style.zoom = `${1 / realRatio.call(window)}`;
    resized(element.clientWidth, element.clientHeight);
  };
  // A move to another monitor changes the ratio with no resize event.
  const followRatio = () => {
    measure();
    matchMedia(`(resolution: ${realRatio.call(window)}dppx)`).addEventListener("change", followRatio, { once: true });
  };
  addEventListener("resize", measure);
  followRatio();
  return measure;
}
