import {
  actionOf,
  KEY_ACTIONS,
  type KeyAction,
  type Keymap,
  labelsFor,
  nameOfAction,
  PRESETS,
  presetOf,
  rebound,
} from "../../controls/keymap.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { inMenu, isKey, SELECTED_STYLE } from "../../widgets/actions.ts";
import type { Dialog, Span } from "../../widgets/dialog.ts";
import { DialogScene } from "../dialog-scene.ts";
import type { AppContext } from "../scene.ts";

const SHOWN = 11;
/** These lead somewhere on every screen, or only change another key. */
const RESERVED = /^(Escape|ContextMenu|Enter|Tab|Shift|CapsLock|NumLock|Dead|Unidentified)$/;

/** Keys that were rebound are put by, so that Options can bring them back. */
export function useKeymap(app: AppContext, keymap: Keymap): void {
  const old = app.settings.keymap;
  app.updateSettings({ keymap, ...(!presetOf(old) && { ownKeymap: old }) });
}

export class RebindScene extends DialogScene {
  private readonly done: () => void;
  private selected = 0;
  private isListening = false;
  private problem = "";

  constructor(app: AppContext, done: () => void) {
    super(app);
    this.done = done;
  }

  private get action(): KeyAction {
    return KEY_ACTIONS[this.selected] as KeyAction;
  }

  protected dialog(): Dialog {
    const first = Math.max(0, Math.min(this.selected - (SHOWN >> 1), KEY_ACTIONS.length - SHOWN));
    const rows = KEY_ACTIONS.map((action, index) => this.row(action, index)).slice(first, first + SHOWN);
    const prompt = this.isListening
      ? `Press a key: ${nameOfAction(this.action)}`
      : `${this.selected + 1} of ${KEY_ACTIONS.length}`;
    const actions = [
      { key: "↑↓", label: "More", run: () => (this.selected = (this.selected + (SHOWN >> 1)) % KEY_ACTIONS.length) },
      { key: "Enter", label: "Change", run: () => this.listen(true) },
      { key: "R", label: "Reset all", run: () => useKeymap(this.app, PRESETS.Standard) },
      { key: "Esc", label: "Back", run: this.done },
    ];
    return {
      title: "Keys",
      lines: [...rows, "", [{ text: this.problem || prompt, fg: this.isListening ? Colour.yellow : Colour.grey }]],
      actions: this.isListening ? [{ key: "Esc", label: "Cancel", run: () => this.listen(false) }] : actions,
    };
  }

  private row(action: KeyAction, index: number): Span[] {
    const keys = labelsFor(this.app.keymap, action).join("  ");
    const press = () => {
      this.selected = index;
      this.listen(true);
    };
    const style = index === this.selected && SELECTED_STYLE;
    return [{ text: ` ${nameOfAction(action).padEnd(18)}${keys.padEnd(16).slice(0, 16)}`, press, ...style }];
  }

  private listen(isListening: boolean): void {
    this.isListening = isListening;
    this.problem = "";
  }

  override press(key: Key): boolean {
    const count = KEY_ACTIONS.length;
    if (this.isListening && !RESERVED.test(key.key)) this.bind(key);
    else if (isKey(inMenu(key), "ArrowDown")) this.selected = (this.selected + 1) % count;
    else if (isKey(inMenu(key), "ArrowUp")) this.selected = (this.selected + count - 1) % count;
    else return super.press(key);
    return true;
  }

  private bind(key: Key): void {
    const { keymap } = this.app.settings;
    const rival = actionOf(keymap, key);
    if (rival && rival !== this.action) {
      this.problem = `That key is for: ${nameOfAction(rival)}`;
      return;
    }
    this.app.updateSettings({ keymap: rebound(keymap, this.action, key) });
    this.listen(false);
  }
}
