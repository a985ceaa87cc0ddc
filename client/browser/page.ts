// The parts of the browser around the screen: the address bar, the tab's title, the clipboard and gamepads.
import type { PadState } from "../controls/gamepad.ts";

export function showAddress(path: string): void {
  if (path === location.pathname) return;
  // Only leaving the title adds to the history, so Back always leads there and never into a finished game.
  const change = location.pathname === "/" ? "pushState" : "replaceState";
  const query = new URLSearchParams(location.search);
  // The time belongs to the replay that is being left.
  query.delete("t");
  history[change](null, "", query.size > 0 ? `${path}?${query}` : path);
}

export function showTitle(title: string): void {
  document.title = title;
}

/** The Clipboard API is missing over plain HTTP, which is how a LAN is played on; the old command works everywhere. */
export function copy(text: string): boolean {
  const field = document.body.appendChild(document.createElement("textarea"));
  field.readOnly = true;
  field.value = text;
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (!isCopied) prompt("Copy this:", text);
  return isCopied;
}

let hasConnected = false;
addEventListener("gamepadconnected", () => (hasConnected = true));

/** Asks only once a pad has shown itself: over plain HTTP, or in a frame, asking can throw. */
export const readGamepads = (): PadState[] =>
  hasConnected ? navigator.getGamepads().filter((pad) => pad !== null) : [];

/** Closing the sheet without choosing rejects, and is no failure. */
export const share =
  "share" in navigator
    ? (url: string) => void navigator.share({ title: "Join my game of NSnipes", url }).catch(() => {})
    : undefined;
