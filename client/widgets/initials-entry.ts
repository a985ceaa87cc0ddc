import type { Key } from "../platform/platform.ts";
import type { Action } from "./actions.ts";
import type { Dialog, Line } from "./dialog.ts";
import { typingField } from "./fields.ts";

const CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** Two characters, accepted on the second. */
export class InitialsEntry {
  private readonly accept: (initials: string) => void;
  private typed = "";

  constructor(accept: (initials: string) => void) {
    this.accept = accept;
  }

  dialog(title: string, lines: readonly Line[], kept: string, cancel: Action, now: number): Dialog {
    return {
      title,
      lines: [...lines, "", typingField(this.typed, 2, now)],
      keypad: { characters: CHARACTERS, press: (key) => this.press(key) },
      actions: [{ key: "Enter", label: `Keep ${kept}`, run: () => this.accept(kept) }, cancel],
    };
  }

  press(key: Key): boolean {
    if (key.key === "Backspace") this.typed = "";
    else if (!/^[a-z0-9]$/i.test(key.key)) return false;
    else if (!key.repeat) this.typed += key.key.toUpperCase();
    if (this.typed.length === 2) this.accept(this.typed);
    return true;
  }
}

export const INITIALS_PROMPT = ["Type two letters or digits.", "They name your player."];
