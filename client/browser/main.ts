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
import { beep, wakeAudioOnGesture } from "./audio.ts";
import { useDevicePixels } from "./device-pixels.ts";
import { CELL, fit } from "./fit.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { copy, readGamepads, share, showAddress, showTitle } from "./page.ts";
import { listenToPointer } from "./pointer.ts";
import { deviceToken, loadSettings, saveSettings, tabToken } from "./storage.ts";
import {
  fillRightMargin,
  openTerminal,
  preferWebgl,
  resizeTerminal,
  squeeze,
  stretch,
  usePalette,
  writeAtOnce,
} from "./terminal.ts";
import { TouchControls } from "./touch.ts";

declare const RELEASE: string;

let appearance: Appearance = readSettings(loadSettings());
let showAppearance: (() => void) | undefined;

const app: Client = new App({
  server: location.origin,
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
  beep,
  reportsReleases: true,
  drawsGlyphs: true,
  prefersCalm: matchMedia("(prefers-reduced-motion: reduce)").matches,
  applyAppearance(chosen) {
    appearance = chosen;
    showAppearance?.();
  },
  reload: () => location.reload(),
});
app.setHidden(document.hidden);
app.open(location.pathname + location.search);
addEventListener("popstate", () => app.open(location.pathname + location.search));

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
const refit = useDevicePixels(monitor, (width, height, ratio) => {
  const stretched = stretch(terminal, app.screenRequest.grid, width, height);
  const grid = stretched ?? fit(width, height, ratio, appearance.textSize, app.screenRequest.minRows);
  squeeze(terminal, stretched ? 0 : grid.rows * CELL.height * grid.scale, height);
  monitor.style.setProperty("--scanline", `${Math.max(2, grid.scale)}px`);
  resizeTerminal(terminal, grid);
  display.resize(grid.cols, grid.rows);
});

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

if (new URLSearchParams(location.search).get("renderer") !== "dom") preferWebgl(terminal);
fillRightMargin(terminal, monitor, () => PALETTES[appearance.palette]);
wakeAudioOnGesture();
listenToKeyboard(app, () => display.paint());
const grid = terminal.element ?? monitor;
listenToPointer(display, grid);
const touch = new TouchControls(app, display, focus, grid);
const gamepad = new GamepadControls(app, focus);
const accessibilityTree = new AccessibilityTree(display, focus);

let fitted = app.screenRequest;
requestAnimationFrame(function everyFrame(now) {
  requestAnimationFrame(everyFrame);
  if (gamepad.update(readGamepads(), now)) device = "gamepad";
  app.update();
  const wanted = app.screenRequest;
  if (wanted.grid !== fitted.grid || wanted.minRows !== fitted.minRows) refit();
  fitted = wanted;
  display.paint();
  touch.show(device === "touch" ? app.stickVerbs : undefined);
  accessibilityTree.update(app.stickVerbs ? "Playing" : "NSnipes", now);
});
