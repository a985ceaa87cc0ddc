import type { Key } from "../platform/platform.ts";
import type { Dialog } from "../widgets/dialog.ts";
import { DialogScene } from "./dialog-scene.ts";

/** Stands in for a scene whose code is still on its way, and keeps what is typed for it. */
export class LoadingScene extends DialogScene {
  readonly typed: Key[] = [];
  hasFailed = false;

  protected dialog(): Dialog {
    const reload = { key: "R", label: "Reload", run: () => this.app.platform.reload() };
    const [line, actions] = this.hasFailed ? ["Part of the game did not load.", [reload]] : ["Loading...", []];
    return { title: "NSnipes", lines: [line], actions: [...actions, this.back()] };
  }

  override press(key: Key): boolean {
    if (!super.press(key) && !key.repeat) this.typed.push(key);
    return true;
  }
}
