import type { Key } from "../platform/platform.ts";
import type { Screen } from "../screen/screen.ts";
import { type Action, runAction } from "../widgets/actions.ts";
import { type Dialog, drawDialog, type Line } from "../widgets/dialog.ts";
import { type Field, Form } from "../widgets/form.ts";
import type { AppContext, Scene } from "./scene.ts";

const NARROW_COLS = 64;

/** A scene that is one box of text, with actions under it. */
export abstract class DialogScene implements Scene {
  hasBackdrop = true;
  protected readonly app: AppContext;

  constructor(app: AppContext) {
    this.app = app;
  }

  /** `isNarrow` may change the lines, but never the actions. */
  protected abstract dialog(now: number, isNarrow?: boolean): Dialog;

  protected back(label = "Back"): Action {
    return { key: "Esc", label, run: () => this.app.showTitle() };
  }

  draw(screen: Screen, now: number): void {
    drawDialog(screen, this.dialog(screen.isCalm ? 0 : now, screen.cols < NARROW_COLS));
  }

  press(key: Key): boolean {
    return runAction(this.dialog(this.app.platform.now()).actions, key);
  }
}

/** A scene that is one form. */
export abstract class FormScene extends DialogScene {
  private readonly form = new Form();

  protected abstract get fields(): Field[];

  protected get lines(): Line[] {
    return this.form.lines(this.fields);
  }

  override press(key: Key): boolean {
    return this.form.press(this.fields, key) || super.press(key);
  }
}
