import { App } from "../app.ts";
import type { Client } from "../host.ts";
import { Display } from "../screen/display.ts";
import { beep, wakeAudioOnGesture } from "./audio.ts";
import { useDevicePixels } from "./device-pixels.ts";
import { fit } from "./fit.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { fillRightMargin } from "./margin.ts";
import { copy, showAddress, showTitle } from "./page.ts";
import { listenToPointer } from "./pointer.ts";
import { deviceToken, loadSettings, saveSettings, tabToken } from "./storage.ts";
import { stretch } from "./stretch.ts";
import { openTerminal, resizeTerminal, writeAtOnce } from "./terminal.ts";
import { preferWebgl } from "./webgl.ts";

declare const RELEASE: string;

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
  beep,
  reportsReleases: true,
  drawsGlyphs: true,
  prefersCalm: matchMedia("(prefers-reduced-motion: reduce)").matches,
  applyLook() {},
  reload: () => location.reload(),
});
app.setHidden(document.hidden);
app.open(location.pathname + location.search);
addEventListener("popstate", () => app.open(location.pathname));

const monitor = document.body.appendChild(document.createElement("main"));
// xterm.js only displays. With the focus it would swallow keys and raise a phone's keyboard.
monitor.inert = true;

const terminal = await openTerminal(monitor);
const display = new Display(
  terminal.cols,
  terminal.rows,
  (ansi, done) => writeAtOnce(terminal, ansi, done),
  (screen) => app.draw(screen),
);
const refit = useDevicePixels(monitor, (width, height) => {
  const grid = stretch(terminal, app.grid, width, height) ?? fit(width, height);
  resizeTerminal(terminal, grid);
  display.resize(grid.cols, grid.rows);
});
if (new URLSearchParams(location.search).get("renderer") !== "dom") preferWebgl(terminal);
fillRightMargin(terminal, monitor);
wakeAudioOnGesture();
listenToKeyboard(app, () => display.paint());
listenToPointer(display, terminal.element ?? monitor);

let shownGrid = app.grid;
requestAnimationFrame(function everyFrame() {
  requestAnimationFrame(everyFrame);
  if (app.grid !== shownGrid) refit();
  shownGrid = app.grid;
  display.paint();
});
