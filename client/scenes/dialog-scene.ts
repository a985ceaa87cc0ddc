import type { Key } from "../platform/platform.ts";
import type { Screen } from "../screen/screen.ts";
import { type Action, runAction } from "../widgets/actions.ts";
import { type Dialog, drawDialog } from "../widgets/dialog.ts";
import type { AppContext, Scene } from "./scene.ts";

/** A scene that is one box of text, with actions under it. */
export abstract class DialogScene implements Scene {
  protected readonly app: AppContext;

  constructor(app: AppContext) {
    this.app = app;
  }

  protected abstract dialog(now: number): Dialog;

  protected back(label = "Back"): Action {
    return { key: "Esc", label, run: () => this.app.showTitle() };
  }

  draw(screen: Screen, now: number): void {
    this.app.demo.drawBehindMenu(screen);
    drawDialog(screen, this.dialog(screen.isCalm ? 0 : now));
  }

  press(key: Key): boolean {
    return runAction(this.dialog(this.app.platform.now()).actions, key);
  }
}
