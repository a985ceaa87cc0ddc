// The parts of the browser around the screen: the address bar, the tab's title, the clipboard and gamepads.
import type { PadState } from "../controls/gamepad.ts";
import { inStandardLayout } from "../controls/gamepad.ts";
import { unlessRefused } from "./storage.ts";

/** Where the game is on its site: "" or, for example, "/games/snipes". The script is in a folder directly under that. */
const BASE_PATH = new URL("..", import.meta.url).pathname.slice(0, -1);

export const serverAddress = location.origin + BASE_PATH;

const pathInGame = (): string =>
  (location.pathname.startsWith(BASE_PATH) ? location.pathname.slice(BASE_PATH.length) : location.pathname) || "/";
export const addressInGame = (): string => pathInGame() + location.search;

export function showAddress(path: string): void {
  if (path === pathInGame()) return;
  // Only leaving the title adds to the history, so Back always leads there and never into a finished game.
  // In a frame, the history is the other site's.
  const change = pathInGame() === "/" && top === self ? "pushState" : "replaceState";
  const query = new URLSearchParams(location.search);
  // The time belongs to the replay that is being left.
  query.delete("t");
  unlessRefused(() => history[change](null, "", BASE_PATH + (query.size > 0 ? `${path}?${query}` : path)));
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
  (hasConnected && unlessRefused(() => navigator.getGamepads().flatMap((pad) => (pad ? inStandardLayout(pad) : [])))) ||
  [];

/** Closing the sheet without choosing rejects, and is no failure. */
export const share =
  "share" in navigator
    ? (url: string) => void navigator.share({ title: "Join my game of NSnipes", url }).catch(() => {})
    : undefined;

/** A box of the browser's own is the one place where a phone can always paste. */
export const askForPaste = (): string => prompt("Paste the game's link or ID:") ?? "";

/** Calls it now, and whenever the window's size or its pixel ratio changes. */
export function onResize(resized: () => void): void {
  // A move to another monitor changes the ratio with no resize event.
  const followRatio = () => {
    resized();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
  };
  addEventListener("resize", resized);
  // A font that comes late changes the size of a cell.
  document.fonts.addEventListener("loadingdone", resized);
  followRatio();
}

let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;
// The browser lets go of the lock when the page is hidden.
document.addEventListener("visibilitychange", () => keepScreenAwake(false));

/** Call it for every frame. Over plain HTTP there is no such lock, and a low battery may refuse it. */
export function keepScreenAwake(isWanted: boolean): void {
  if (isWanted) wakeLock ??= navigator.wakeLock?.request().catch(() => undefined);
  else {
    void wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}
