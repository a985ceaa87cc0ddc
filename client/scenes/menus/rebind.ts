import {
  labelsFor,
  nameOfPurpose,
  PRESETS,
  PURPOSES,
  type Purpose,
  purposeOf,
  rebound,
} from "../../controls/keymap.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { isKey } from "../../widgets/actions.ts";
import type { Dialog, Span } from "../../widgets/dialog.ts";
import { DialogScene } from "../dialog-scene.ts";
import type { Stage } from "../scene.ts";

const SHOWN = 11;
/** These lead somewhere on every screen, or only change another key. */
const RESERVED = /^(Escape|ContextMenu|Enter|Tab|Shift|CapsLock|NumLock|Dead|Unidentified)$/;

export class RebindScene extends DialogScene {
  private readonly done: () => void;
  private selected = 0;
  private isListening = false;
  private problem = "";

  constructor(stage: Stage, done: () => void) {
    super(stage);
    this.done = done;
  }

  private get purpose(): Purpose {
    return PURPOSES[this.selected] as Purpose;
  }

  protected dialog(): Dialog {
    const first = Math.max(0, Math.min(this.selected - (SHOWN >> 1), PURPOSES.length - SHOWN));
    const rows = PURPOSES.map((purpose, index) => this.row(purpose, index)).slice(first, first + SHOWN);
    const prompt = this.isListening
      ? `Press a key: ${nameOfPurpose(this.purpose)}`
      : `${this.selected + 1} of ${PURPOSES.length}`;
    const actions = [
      { key: "↑↓", label: "More", run: () => (this.selected = (this.selected + (SHOWN >> 1)) % PURPOSES.length) },
      { key: "Enter", label: "Change", run: () => this.listen(true) },
      { key: "R", label: "Reset all", run: () => this.stage.remember({ keymap: PRESETS.Standard }) },
      { key: "Esc", label: "Back", run: this.done },
    ];
    return {
      title: "Keys",
      lines: [...rows, "", [{ text: this.problem || prompt, ink: this.isListening ? Colour.yellow : Colour.grey }]],
      actions: this.isListening ? [{ key: "Esc", label: "Cancel", run: () => this.listen(false) }] : actions,
    };
  }

  private row(purpose: Purpose, index: number): Span[] {
    const keys = labelsFor(this.stage.settings.keymap, purpose).join("  ");
    const press = () => {
      this.selected = index;
      this.listen(true);
    };
    const style = index === this.selected && { ink: Colour.black, paper: Colour.brightCyan };
    return [{ text: ` ${nameOfPurpose(purpose).padEnd(18)}${keys.padEnd(16).slice(0, 16)}`, press, ...style }];
  }

  private listen(isListening: boolean): void {
    this.isListening = isListening;
    this.problem = "";
  }

  override press(key: Key): boolean {
    const count = PURPOSES.length;
    if (this.isListening && !RESERVED.test(key.key)) this.bind(key);
    else if (isKey(key, "ArrowDown")) this.selected = (this.selected + 1) % count;
    else if (isKey(key, "ArrowUp")) this.selected = (this.selected + count - 1) % count;
    else return super.press(key);
    return true;
  }

  private bind(key: Key): void {
    const { keymap } = this.stage.settings;
    const rival = purposeOf(keymap, key);
    if (rival && rival !== this.purpose) {
      this.problem = `That key is for: ${nameOfPurpose(rival)}`;
      return;
    }
    this.stage.remember({ keymap: rebound(keymap, this.purpose, key) });
    this.listen(false);
  }
}
