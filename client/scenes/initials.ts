import type { Key } from "../platform/platform.ts";
import type { Dialog } from "../widgets/dialog.ts";
import { INITIALS_PROMPT, InitialsEntry } from "../widgets/initials-entry.ts";
import { DialogScene } from "./dialog-scene.ts";
import type { AppContext } from "./scene.ts";

export class InitialsScene extends DialogScene {
  private readonly entry: InitialsEntry;

  constructor(app: AppContext, done = () => app.showTitle()) {
    super(app);
    this.entry = new InitialsEntry((initials) => {
      app.updateSettings({ initials });
      done();
    });
  }

  protected dialog(now: number): Dialog {
    return this.entry.dialog("Initials", INITIALS_PROMPT, this.app.initials, this.back("Cancel"), now);
  }

  override press(key: Key): boolean {
    return this.entry.press(key) || super.press(key);
  }
}
