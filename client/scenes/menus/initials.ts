import type { Key } from "../../platform/platform.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { typingField } from "../../widgets/fields.ts";
import { DialogScene } from "../dialog-scene.ts";
import type { AppContext } from "../scene.ts";

const CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export class InitialsScene extends DialogScene {
  private readonly done: () => void;
  private typed = "";

  constructor(app: AppContext, done = () => app.showTitle()) {
    super(app);
    this.done = done;
  }

  protected dialog(now: number): Dialog {
    const { initials } = this.app;
    return {
      title: "Initials",
      lines: ["Type two letters or digits.", "They name your player.", "", typingField(this.typed, 2, now)],
      keypad: { characters: CHARACTERS, press: (key) => this.press(key) },
      actions: [{ key: "Enter", label: `Keep ${initials}`, run: () => this.accept(initials) }, this.back("Cancel")],
    };
  }

  private accept(initials: string): void {
    this.app.updateSettings({ initials });
    this.done();
  }

  override press(key: Key): boolean {
    if (key.key === "Backspace") this.typed = "";
    else if (!/^[a-z0-9]$/i.test(key.key)) return super.press(key);
    else if (!key.repeat) this.typed += key.key.toUpperCase();

    if (this.typed.length === 2) this.accept(this.typed);
    return true;
  }
}
