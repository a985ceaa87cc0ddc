import { WebglAddon } from "@xterm/addon-webgl";
import type { Terminal } from "@xterm/xterm";

/** Draws with WebGL for as long as there is any. Otherwise xterm.js draws with its DOM renderer. */
export function preferWebgl(terminal: Terminal): void {
  try {
    const webgl = new WebglAddon();
    terminal.loadAddon(webgl);
    // The addon's own event comes after 3 s of blank screen, which is long enough to lose a life.
    terminal.element?.addEventListener("webglcontextlost", () => webgl.dispose(), { capture: true, once: true });
  } catch {
    // This browser has no WebGL 2.
  }
}
