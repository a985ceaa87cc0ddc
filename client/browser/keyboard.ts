import type { Client } from "../platform/platform.ts";
import { learnKeyName } from "./key-names.ts";

const FUNCTION_KEY = /^F\d+$/;

/** The keys that work the screen reader's copy of the screen, once the focus is in it. */
const isForAccessibilityTree = ({ key, target }: KeyboardEvent): boolean =>
  key === "Tab" ? target !== document.body : target instanceof HTMLButtonElement && (key === "Enter" || key === " ");

const belongsToBrowser = (event: KeyboardEvent): boolean =>
  event.ctrlKey || event.altKey || event.metaKey || FUNCTION_KEY.test(event.key) || isForAccessibilityTree(event);

/** Paints straight from each event, so that a key shows in the very next frame. */
export function listenToKeyboard(client: Client, paint: () => void): void {
  const on = <Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void) => {
    const handleAndPaint = (event: WindowEventMap[Type]) => {
      handle(event);
      paint();
    };
    addEventListener(type, handleAndPaint, { capture: true });
  };

  on("keydown", (event) => {
    // macOS reports no releases while Cmd is down.
    if (event.key === "Meta") client.releaseAll();
    // Alt alone would open the browser's menu.
    if (event.key === "Alt" && client.stickVerbs) event.preventDefault();
    if (belongsToBrowser(event)) return;
    learnKeyName(event);
    const { code, key, repeat, target } = event;
    // Arrows move the scene's own selection, and Enter must then follow that.
    if (key.startsWith("Arrow") && target instanceof HTMLButtonElement) target.blur();
    // Any other key could start the browser's search, or scroll the page around a frame. Tab leads to the screen reader's buttons.
    if (client.press({ code, key, repeat }) || key !== "Tab" || client.stickVerbs) event.preventDefault();
  });
  on("keyup", (event) => {
    if (event.key === "Alt" && client.stickVerbs) event.preventDefault();
    client.release(event.code);
  });
  on("paste", (event) => client.paste(event.clipboardData?.getData("text") ?? ""));
  on("blur", () => client.releaseAll());
  document.addEventListener("visibilitychange", () => client.setHidden(document.hidden));
}
