import { App } from "../app.ts";
import { ButtonFocus } from "../controls/button-focus.ts";
import { GamepadControls } from "../controls/gamepad.ts";
import type { Client } from "../platform/platform.ts";
import { readSettings } from "../scenes/settings.ts";
import { type Appearance, PALETTES } from "../screen/appearance.ts";
import { Display } from "../screen/display.ts";
import { Colour } from "../screen/palette.ts";
import type { InputDevice } from "../screen/screen.ts";
import { AccessibilityTree } from "./accessibility-tree.ts";
import { beep, isSoundBlocked, wakeAudio, wakeAudioOnGesture } from "./audio.ts";
import { type Layout, layOut } from "./fit.ts";
import { keyNames } from "./key-names.ts";
import { listenToKeyboard } from "./keyboard.ts";
import {
  addressInGame,
  askForPaste,
  copy,
  keepScreenAwake,
  onResize,
  readGamepads,
  serverAddress,
  share,
  showAddress,
  showTitle,
} from "./page.ts";
import { listenToPointer } from "./pointer.ts";
import { deviceToken, loadSettings, saveSettings, tabToken } from "./storage.ts";
import { fillRightMargin, openTerminal, placeTerminal, preferWebgl, usePalette, writeAtOnce } from "./terminal.ts";
import { TouchControls } from "./touch.ts";

declare const RELEASE: string;

let appearance: Appearance = readSettings(loadSettings());
let showAppearance: (() => void) | undefined;

/** What the title does not need is fetched once that is showing. Any other address needs it at once. */
let onTitleShown = () => {};
const afterTitle = new Promise<void>((shown) => (onTitleShown = shown));
if (!/^\/(\?|$)/.test(addressInGame())) onTitleShown();

const app: Client = new App(
  {
    server: serverAddress,
    release: RELEASE,
    token: tabToken(),
    device: deviceToken(),
    now: () => performance.now(),
    loadSettings,
    saveSettings,
    showAddress,
    showTitle,
    copy,
    share,
    askForPaste,
    keyNames,
    get isSoundBlocked() {
      return isSoundBlocked();
    },
    beep,
    reportsReleases: true,
    changesText: (textSize) => layoutFor(textSize).scale !== layoutFor("normal").scale,
    prefersCalm: matchMedia("(prefers-reduced-motion: reduce)").matches,
    applyAppearance(chosen) {
      appearance = chosen;
      showAppearance?.();
    },
    reload: () => location.reload(),
  },
  afterTitle.then(() => import("../routes.ts")),
);
app.setHidden(document.hidden);
app.open(addressInGame());
addEventListener("popstate", () => app.open(addressInGame()));

const monitor = document.body.appendChild(document.createElement("main"));
// xterm.js only displays. With the focus it would swallow keys and raise a phone's keyboard.
monitor.inert = true;

let device: InputDevice = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
addEventListener("keydown", () => (device = "keyboard"), { capture: true });
addEventListener("pointerdown", ({ pointerType }) => (device = pointerType === "touch" ? "touch" : device), {
  capture: true,
});

const focus = new ButtonFocus();
const terminal = await openTerminal(monitor);
const display = new Display(
  terminal.cols,
  terminal.rows,
  (ansi, done) => writeAtOnce(terminal, ansi, done),
  (screen) => {
    screen.device = device;
    app.draw(screen);
    focus.draw(screen);
  },
);
let layout: Layout;
function layoutFor(textSize: Appearance["textSize"]): Layout {
  const { width, height } = monitor.getBoundingClientRect();
  return layOut(
    Math.round(width * devicePixelRatio),
    Math.round(height * devicePixelRatio),
    devicePixelRatio,
    textSize,
    app.screenRequest,
  );
}
function refit(): void {
  layout = layoutFor(appearance.textSize);
  monitor.style.setProperty("--pixel", `${1 / devicePixelRatio}px`);
  monitor.style.setProperty("--scanline", `${Math.max(2, layout.scale)}`);
  placeTerminal(terminal, layout, devicePixelRatio);
  display.resize(layout.cols, layout.rows);
}
let shownAppearance: Partial<Appearance> = { textSize: appearance.textSize };
showAppearance = () => {
  const shown = shownAppearance;
  shownAppearance = appearance;
  monitor.classList.toggle("scanlines", appearance.hasScanlines);
  document.body.style.color = PALETTES[appearance.palette][Colour.white] ?? "";
  if (appearance.palette !== shown.palette) usePalette(terminal, PALETTES[appearance.palette]);
  if (appearance.textSize !== shown.textSize) refit();
};
showAppearance();

if (new URLSearchParams(location.search).get("renderer") !== "dom") void afterTitle.then(() => preferWebgl(terminal));
onResize(refit);
document.querySelector("#trouble")?.remove();
setTimeout(onTitleShown);
fillRightMargin(
  terminal,
  monitor,
  () => PALETTES[appearance.palette],
  () => (app.screenRequest.grid ? undefined : layout),
);
wakeAudioOnGesture();
listenToKeyboard(app, () => display.paint());
const grid = terminal.element ?? monitor;
listenToPointer(display, grid, () => app.stickVerbs !== undefined);
const touch = new TouchControls(app, display, focus, grid);
const gamepad = new GamepadControls(app, focus);
const accessibilityTree = new AccessibilityTree(display, focus);

let fitted = JSON.stringify(app.screenRequest);
requestAnimationFrame(function everyFrame(now) {
  requestAnimationFrame(everyFrame);
  if (gamepad.update(readGamepads(), now)) {
    device = "gamepad";
    wakeAudio();
  }
  app.update();
  const wanted = JSON.stringify(app.screenRequest);
  if (wanted !== fitted) refit();
  fitted = wanted;
  display.paint();
  keepScreenAwake(app.showsGame);
  touch.show(device === "touch" ? app.stickVerbs : undefined);
  accessibilityTree.update(app.stickVerbs ? "Playing" : "NSnipes", now);
});
