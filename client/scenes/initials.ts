import type { Key } from "../host.ts";
import type { Dialog } from "../widgets/dialog.ts";
import { typingField } from "../widgets/fields.ts";
import { DialogScene } from "./dialog-scene.ts";

export class InitialsScene extends DialogScene {
  private typed = "";

  protected dialog(now: number): Dialog {
    return {
      title: "Initials",
      lines: ["Type two letters or digits.", "", typingField(this.typed, 2, now), "", `Now: ${this.stage.initials}`],
      actions: [this.back("Cancel")],
    };
  }

  override press(key: Key): boolean {
    if (key.key === "Backspace") this.typed = "";
    else if (!/^[a-z0-9]$/i.test(key.key)) return super.press(key);
    else if (!key.repeat) this.typed += key.key.toUpperCase();

    if (this.typed.length === 2) {
      this.stage.remember({ initials: this.typed });
      this.stage.showTitle();
    }
    return true;
  }
}
